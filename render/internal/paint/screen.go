package paint

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Target is what a frame or a panel is drawn on: a [Screen], or an [ebiten.Image].
type Target interface {
	Bounds() image.Rectangle
	DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, texture *ebiten.Image, options *ebiten.DrawTrianglesOptions)
	DrawTrianglesShader32(vertices []ebiten.Vertex, indices []uint32, shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions)
}

// Screen draws a frame straight into the window. The engine would have it drawn into an
// image and then copied, which takes a software renderer longer than all the ground.
//
// A frame is recorded in the game's Draw and shown in its DrawFinalScreen. Drawing it all
// in the latter would not do, since Metal clears the window whenever drawing comes
// back to it from another image, such as a panel's.
type Screen struct {
	bounds   image.Rectangle
	calls    []call
	vertices []ebiten.Vertex
	indices  []uint32
}

// call is one recorded draw call, of the next so many vertices and indices.
type call struct {
	vertices, indices int
	texture           *ebiten.Image
	options           ebiten.DrawTrianglesOptions

	shader        *ebiten.Shader // if set, in place of those
	shaderOptions ebiten.DrawTrianglesShaderOptions
}

// Begin starts a frame, in place of the image that the engine gave to Draw.
func (s *Screen) Begin(unused *ebiten.Image) {
	s.bounds, s.calls, s.vertices, s.indices = unused.Bounds(), s.calls[:0], s.vertices[:0], s.indices[:0]
	// The engine stops showing frames if that image never changes.
	unused.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image).Clear()
}

// Bounds returns the window's, in pixels.
func (s *Screen) Bounds() image.Rectangle { return s.bounds }

// DrawTriangles32 records a draw call. The texture must stay as it is until [Screen.Show].
func (s *Screen) DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, texture *ebiten.Image, options *ebiten.DrawTrianglesOptions) {
	s.record(vertices, indices, call{texture: texture, options: *options})
}

// DrawTrianglesShader32 records a draw call with a shader of its own.
func (s *Screen) DrawTrianglesShader32(vertices []ebiten.Vertex, indices []uint32, shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) {
	s.record(vertices, indices, call{shader: shader, shaderOptions: *options})
}

func (s *Screen) record(vertices []ebiten.Vertex, indices []uint32, c call) {
	c.vertices, c.indices = len(vertices), len(indices)
	s.calls = append(s.calls, c)
	s.vertices, s.indices = append(s.vertices, vertices...), append(s.indices, indices...)
}

// Show draws the recorded frame.
func (s *Screen) Show(window Target) {
	vertices, indices := s.vertices, s.indices
	for i := range s.calls {
		c := &s.calls[i]
		if c.shader != nil {
			window.DrawTrianglesShader32(vertices[:c.vertices], indices[:c.indices], c.shader, &c.shaderOptions)
		} else {
			window.DrawTriangles32(vertices[:c.vertices], indices[:c.indices], c.texture, &c.options)
		}
		vertices, indices = vertices[c.vertices:], indices[c.indices:]
	}
}
