package paint

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// triangles is a Target that keeps the corners of what is drawn on it.
type triangles []ebiten.Vertex

func (*triangles) Bounds() image.Rectangle { return image.Rect(0, 0, 100, 100) }

func (t *triangles) DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, _ *ebiten.Image, _ *ebiten.DrawTrianglesOptions) {
	for _, i := range indices {
		*t = append(*t, vertices[i])
	}
}

func (t *triangles) DrawTrianglesShader32(vertices []ebiten.Vertex, indices []uint32, _ *ebiten.Shader, _ *ebiten.DrawTrianglesShaderOptions) {
	t.DrawTriangles32(vertices, indices, nil, nil)
}

func (t *triangles) area() (sum float64) {
	for c := range slices.Chunk(*t, 3) {
		sum += math.Abs(float64((c[1].DstX-c[0].DstX)*(c[2].DstY-c[0].DstY)-(c[1].DstY-c[0].DstY)*(c[2].DstX-c[0].DstX))) / 2
	}
	return sum
}

func TestClippingKeepsWhatIsInsideAsItWas(t *testing.T) {
	clip := pixel.Box(20, 30, 40, 50)
	for r, want := range map[pixel.Rect]float64{
		clip: 2000, pixel.Box(0, 0, 100, 100): 2000, pixel.Box(25, 35, 5, 5): 25, pixel.Box(50, 70, 30, 30): 100, pixel.Box(60, 30, 9, 9): 0,
	} {
		var b Batch
		var drawn triangles
		b.Clip(clip)
		b.Stretch(image.Rect(int(2*r.Min.X), int(2*r.Min.Y), int(2*r.Max.X), int(2*r.Max.Y)), r, even(palette.White))
		b.Flush(&drawn, Crisp)
		if got := drawn.area(); math.Abs(got-want) > 0.01 {
			t.Errorf("of %v, %v pixels are drawn, want %v", r, got, want)
		}
		for _, v := range drawn {
			at := pixel.Pt(float64(v.DstX), float64(v.DstY))
			if !clip.Grow(0.001).Contains(at) || at.Scale(2).Sub(pixel.Pt(float64(v.SrcX), float64(v.SrcY))).Len() > 0.001 || v.ColorA != 1 {
				t.Errorf("%v has the corner %+v", r, v)
			}
		}
	}
}

func TestAScreenShowsItsLastFrameAsItWasDrawn(t *testing.T) {
	b, frame := Batch{Atlas: &art.Atlas{}}, ebiten.NewImage(100, 100)
	draw := func(target Target) {
		b.Clip(pixel.Box(0, 0, 10, 10))
		b.Fill(pixel.Box(5, 5, 20, 20), palette.White)
		b.Flush(target, Flat)
		b.Unclip()
		b.Fill(pixel.Box(30, 30, 2, 3), palette.Black)
		b.Flush(target, Smooth)
	}
	var screen Screen
	for range 2 {
		screen.Begin(frame)
		draw(&screen)
	}
	var got, want triangles
	screen.Show(&got)
	if draw(&want); !slices.Equal(got, want) || math.Abs(got.area()-31) > 0.01 {
		t.Errorf("the screen shows %v, want %v", got, want)
	}
}
