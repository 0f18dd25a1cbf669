package paint

import (
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// Mode is how a batch is put on its target. A software renderer pays for every
// step of a shader at every pixel, so each mode leaves out what its quads do not need.
type Mode uint8

// The modes, roughly from the cheapest.
const (
	Flat    Mode = iota // blends colours, and reads no picture: for fills
	Ringed              // blends the rings of [Batch.Ring], and reads no picture
	Grey                // replaces what is under it with a grey picture, tinted
	Opaque              // replaces what is under it, and does not filter
	Stamped             // blends levels of an [art.Stamp], untinted
	Crisp               // blends, and does not filter: for edges that lie between pixels
	Smooth              // blends and filters: for whatever is turned or scaled
	Blocky              // blends, and filters only where texels meet: for cells that are enlarged
)

// ways is how to draw in each mode. Without a shader, it is by the engine's own.
var ways = sync.OnceValue(func() []way {
	return []way{
		Flat:    {shader: fragment(`return tint`)},
		Ringed:  {shader: fragment(ring)},
		Grey:    {shader: fragment(`return vec4(imageSrc0UnsafeAt(source).r*tint.rgb, 1)`), blend: ebiten.BlendCopy},
		Opaque:  {blend: ebiten.BlendCopy},
		Stamped: {shader: fragment(`return imageSrc0UnsafeAt(source)`)},
		Crisp:   {},
		Smooth:  {filter: ebiten.FilterLinear},
		Blocky:  {filter: ebiten.FilterPixelated},
	}
})

type way struct {
	shader *ebiten.Shader
	blend  ebiten.Blend
	filter ebiten.Filter
}

// ring is the shape of [art.Atlas.Selection]. Its source is in pixels from the centre.
const ring = `
	radius, out := custom.x, length(source)
	heavy := clamp(min(abs(source.x), abs(source.y))-0.35*radius+0.5, 0, 1)
	width := radius * mix(0.05, 0.1, heavy)
	covered := clamp((width+1.3)/2-abs(out-0.94*radius), 0, min(width, 1.3)) / 1.3
	return tint * covered * mix(0.45, 1, heavy)`

// fragment compiles the body of a shader that is part of the program, and so cannot be bad.
func fragment(body string) *ebiten.Shader {
	const kage = "//kage:unit pixels\npackage main\nfunc Fragment(_ vec4, source vec2, tint, custom vec4) vec4 {\n%s\n}\n"
	shader, err := ebiten.NewShader(fmt.Appendf(nil, kage, body))
	if err != nil {
		panic(err)
	}
	return shader
}

// painter makes draw calls. It keeps their options, so that passing them on allocates nothing.
type painter struct {
	plain  ebiten.DrawTrianglesOptions
	shaded ebiten.DrawTrianglesShaderOptions
}

func (p *painter) draw(on Target, vertices []ebiten.Vertex, indices []uint32, texture *ebiten.Image, mode Mode) {
	w := &ways()[mode]
	if w.shader != nil {
		p.shaded.Blend, p.shaded.Images[0] = w.blend, texture
		on.DrawTrianglesShader32(vertices, indices, w.shader, &p.shaded)
		return
	}
	p.plain = ebiten.DrawTrianglesOptions{
		Blend: w.blend, Filter: w.filter, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true,
	}
	on.DrawTriangles32(vertices, indices, texture, &p.plain)
}
