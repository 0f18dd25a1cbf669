// Package paint gathers quads from the atlas and draws them in one call.
package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Batch is quads waiting to be drawn, in order. It allocates nothing once warm.
type Batch struct {
	Atlas *art.Atlas
	Dry   bool // it draws nothing, for a test with no display

	texture, stamps *ebiten.Image
	vertices        []ebiten.Vertex
	indices         []uint32
	painter         painter

	edges []edge // of the clipping rectangle, if there is one
	spare []uint32
}

// NewBatch returns an empty batch.
func NewBatch(atlas *art.Atlas) *Batch {
	// Unmanaged, or the engine would copy this atlas into a larger one of its own.
	options := &ebiten.NewImageFromImageOptions{Unmanaged: true}
	return &Batch{
		Atlas: atlas, texture: ebiten.NewImageFromImageWithOptions(atlas.Image, options), stamps: ebiten.NewImageFromImageWithOptions(atlas.Stamps, options),
	}
}

// Flush draws the quads and empties the batch.
func (b *Batch) Flush(target Target, mode Mode) {
	texture := b.texture
	if mode == Stamped {
		texture = b.stamps
	}
	b.flush(target, texture, mode)
}

// Picture draws all of an image over a rectangle, at once. The batch must be empty.
func (b *Batch) Picture(target Target, picture *ebiten.Image, r pixel.Rect, tint palette.Color, mode Mode) {
	b.Stretch(picture.Bounds(), r, even(tint))
	b.flush(target, picture, mode)
}

func (b *Batch) flush(target Target, texture *ebiten.Image, mode Mode) {
	for _, e := range b.edges {
		b.cut(e)
	}
	if len(b.indices) > 0 && !b.Dry {
		b.painter.draw(target, b.vertices, b.indices, texture, mode)
	}
	b.vertices, b.indices = b.vertices[:0], b.indices[:0]
}

// Tints is a colour for each corner of a quad: top left, top right, bottom left, bottom right.
type Tints [4]palette.Color

func even(c palette.Color) Tints { return Tints{c, c, c, c} }

// Sprite adds a sprite centred on a point, at so many pixels to its unit of
// length, turned clockwise by an angle in radians.
func (b *Batch) Sprite(s *art.Sprite, at pixel.Point, size, angle float64, tint palette.Color) {
	b.Level(s.For(size), at, size, angle, tint)
}

// Level is [Batch.Sprite] for a level that has been chosen already.
func (b *Batch) Level(level *art.Level, at pixel.Point, size, angle float64, tint palette.Color) {
	sin, cos := math.Sincos(angle)
	right := pixel.Pt(cos, sin).Scale(size / level.Density)
	down := pixel.Pt(-right.Y, right.X)
	corner := at.Add(right.Scale(float64(level.Offset.X))).Add(down.Scale(float64(level.Offset.Y)))
	b.quad(corner, right.Scale(float64(level.Source.Dx())), down.Scale(float64(level.Source.Dy())), rect(level.Source), even(tint))
}

// Ring adds the ring that marks a selected unit, for the [Ringed] mode.
func (b *Batch) Ring(centre pixel.Point, radius float64, c palette.Color) {
	reach := radius + 0.25
	b.quad(centre.Sub(pixel.Pt(reach, reach)), pixel.Pt(2*reach, 0), pixel.Pt(0, 2*reach), pixel.Rect{}.Grow(reach), even(c))
	for i := len(b.vertices) - 4; i < len(b.vertices); i++ {
		b.vertices[i].Custom0 = float32(radius)
	}
}

// Stretch adds a part of the atlas, stretched over a rectangle.
func (b *Batch) Stretch(source image.Rectangle, r pixel.Rect, tints Tints) {
	size := r.Size()
	b.quad(r.Min, pixel.Pt(size.X, 0), pixel.Pt(0, size.Y), rect(source), tints)
}

// Cell adds the unit square at the centre of a sprite, stretched over a rectangle.
func (b *Batch) Cell(s *art.Sprite, r pixel.Rect, tints Tints) {
	size := r.Size()
	level := s.For(size.X - 2) // rounding makes neighbours differ by a pixel, which must not change the level
	centre := rect(level.Source.Sub(level.Offset)).Min
	// Trimming may have cut a clear part off the square; the rectangle loses the same part.
	square, kept := pixel.Rect{Min: centre, Max: centre}.Grow(level.Density/2), rect(level.Source).Grow(-0.5)
	kept.Min = pixel.Pt(max(kept.Min.X, square.Min.X), max(kept.Min.Y, square.Min.Y))
	kept.Max = pixel.Pt(min(kept.Max.X, square.Max.X), min(kept.Max.Y, square.Max.Y))
	skip, part := kept.Min.Sub(square.Min).Scale(1/level.Density), kept.Size().Scale(1/level.Density)
	b.quad(r.Min.Add(pixel.Pt(skip.X*size.X, skip.Y*size.Y)), pixel.Pt(part.X*size.X, 0), pixel.Pt(0, part.Y*size.Y), kept, tints)
}

// Arc adds part of a circle's rim, clockwise between two angles in radians.
func (b *Batch) Arc(centre pixel.Point, radius, from, to, width float64, c palette.Color) {
	steps := math.Ceil((to - from) / stride(radius))
	source := rect(b.Atlas.Stroke).Grow(-0.5)
	for i := 0.0; i <= steps && steps > 0; i++ {
		sin, cos := math.Sincos(from + (to-from)*i/steps)
		if n := uint32(len(b.vertices)); i > 0 {
			b.indices = append(b.indices, n-2, n, n-1, n, n+1, n-1)
		}
		b.vertices = append(b.vertices,
			vertex(centre.Add(pixel.Pt(cos, sin).Scale(radius-width)), source.Min.X, source.Min.Y, c),
			vertex(centre.Add(pixel.Pt(cos, sin).Scale(radius+width)), source.Min.X, source.Max.Y, c),
		)
	}
}

// stride returns the angle that one straight piece of a circle may cover, so as to
// stray by no more than a quarter of a pixel, unless it is very large.
func stride(radius float64) float64 { return max(math.Sqrt(2/max(radius, 4)), math.Pi/24) }

// Band adds the ring between two radii, with a colour at each. With an inner radius of zero it is a disc.
func (b *Batch) Band(centre pixel.Point, inner, outer float64, inside, outside palette.Color) {
	const sides = 48 // at any radius, so that one band meets the next
	white := rect(b.Atlas.Solid).Centre()
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		if n := uint32(len(b.vertices)); i > 0 {
			b.indices = append(b.indices, n-2, n, n-1, n, n+1, n-1)
		}
		b.vertices = append(b.vertices,
			vertex(centre.Add(pixel.Pt(cos, sin).Scale(inner)), white.X, white.Y, inside),
			vertex(centre.Add(pixel.Pt(cos, sin).Scale(outer)), white.X, white.Y, outside),
		)
	}
}

// Gradient adds a rectangle whose colour changes from corner to corner.
func (b *Batch) Gradient(r pixel.Rect, tints Tints) { b.Stretch(b.Atlas.Solid.Inset(1), r, tints) }

// Fill adds a rectangle of one colour.
func (b *Batch) Fill(r pixel.Rect, c palette.Color) { b.Gradient(r, even(c)) }

// Frame adds a border of the given width just outside a rectangle.
func (b *Batch) Frame(r pixel.Rect, width float64, c palette.Color) {
	outer, size := r.Grow(width), r.Size()
	b.Fill(pixel.Box(outer.Min.X, outer.Min.Y, size.X+2*width, width), c)
	b.Fill(pixel.Box(outer.Min.X, r.Max.Y, size.X+2*width, width), c)
	b.Fill(pixel.Box(outer.Min.X, r.Min.Y, width, size.Y), c)
	b.Fill(pixel.Box(r.Max.X, r.Min.Y, width, size.Y), c)
}

// Rounded adds a rectangle with round corners: a disc, cut in four and pulled apart.
func (b *Batch) Rounded(r pixel.Rect, radius float64, c palette.Color) {
	disc := b.Atlas.Disc.For(radius)
	centre := rect(disc.Source.Sub(disc.Offset)).Min
	xs := [...]float64{r.Min.X, r.Min.X + radius, r.Max.X - radius, r.Max.X}
	ys := [...]float64{r.Min.Y, r.Min.Y + radius, r.Max.Y - radius, r.Max.Y}
	cuts := [...]float64{-disc.Density, 0, 0, disc.Density}
	for j := range 3 {
		for i := range 3 {
			source := pixel.Rect{Min: centre.Add(pixel.Pt(cuts[i], cuts[j])), Max: centre.Add(pixel.Pt(cuts[i+1], cuts[j+1]))}
			b.quad(pixel.Pt(xs[i], ys[j]), pixel.Pt(xs[i+1]-xs[i], 0), pixel.Pt(0, ys[j+1]-ys[j]), source, even(c))
		}
	}
}

// Line adds a thin line whose colour changes along it. Its edges are soft only
// in the [Smooth] mode.
func (b *Batch) Line(from, to pixel.Point, width float64, start, end palette.Color) {
	along := to.Sub(from)
	length := along.Len()
	if length == 0 {
		return
	}
	// Filtering fades the stroke from its middle row to the clear ones, so the quad is twice as wide.
	across := pixel.Pt(-along.Y, along.X).Scale(width / length)
	b.quad(from.Sub(across), along, across.Scale(2), rect(b.Atlas.Stroke).Grow(-0.5), Tints{start, end, start, end})
}

// quad adds the parallelogram with the given corner and sides.
func (b *Batch) quad(corner, right, down pixel.Point, source pixel.Rect, tints Tints) {
	n := uint32(len(b.vertices))
	b.indices = append(b.indices, n, n+1, n+2, n+1, n+3, n+2)
	b.vertices = append(b.vertices,
		vertex(corner, source.Min.X, source.Min.Y, tints[0]),
		vertex(corner.Add(right), source.Max.X, source.Min.Y, tints[1]),
		vertex(corner.Add(down), source.Min.X, source.Max.Y, tints[2]),
		vertex(corner.Add(right).Add(down), source.Max.X, source.Max.Y, tints[3]),
	)
}

func vertex(at pixel.Point, u, v float64, c palette.Color) ebiten.Vertex {
	return ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(u), SrcY: float32(v),
		ColorR: c.R, ColorG: c.G, ColorB: c.B, ColorA: c.A,
	}
}

func rect(r image.Rectangle) pixel.Rect {
	return pixel.Box(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}
