package field

import (
	"image"
	"math"

	"example.com/headstart/predict"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// plateTiles is the side of the plates that the ground is laid in. It divides [art.GroundTiles].
const plateTiles = 4

// The ground drifts between two tints, so that one part of the map differs from the next.
var coolGround, greenGround = palette.Hex(0x394e72), palette.Hex(0x325368)

// Seeds for what varies from plate to plate.
const (
	toneSeed = iota
	decalSeed
	decalXSeed
	decalYSeed
	decalTurnSeed
)

// plate is a square of ground that is on screen. The map's edge may cut it short.
type plate struct {
	tiles  image.Rectangle
	screen pixel.Rect
}

func (pl plate) hash(seed int) float64 { return art.Hash(pl.tiles.Min.X, pl.tiles.Min.Y, seed) }

func (p *Painter) mapTiles() image.Rectangle {
	width, height := p.scene.View.Rules.Terrain.Size()
	return image.Rect(0, 0, width, height)
}

// corner returns where a corner between tiles is drawn. Rounding makes plates meet exactly.
func (p *Painter) corner(at image.Point) pixel.Point {
	return p.scene.Camera.ToScreen(predict.Vec{X: float64(at.X), Y: float64(at.Y)}).Round()
}

func (p *Painter) onScreen(tiles image.Rectangle) pixel.Rect {
	return pixel.Rect{Min: p.corner(tiles.Min), Max: p.corner(tiles.Max)}
}

func (p *Painter) findPlates() {
	c, whole := p.scene.Camera, p.mapTiles()
	first, last := c.ToMap(c.Viewport().Min), c.ToMap(c.Viewport().Max)
	p.plates = p.plates[:0]
	for y := max(int(first.Y), 0) / plateTiles * plateTiles; y < min(int(last.Y)+1, whole.Max.Y); y += plateTiles {
		for x := max(int(first.X), 0) / plateTiles * plateTiles; x < min(int(last.X)+1, whole.Max.X); x += plateTiles {
			tiles := image.Rect(x, y, x+plateTiles, y+plateTiles).Intersect(whole)
			p.plates = append(p.plates, plate{tiles, p.onScreen(tiles)})
		}
	}
}

// ground writes each pixel of the viewport once. The lighting rides on the
// corners' colours, where a second pass over the screen would double the cost.
func (p *Painter) ground() {
	texels := p.atlas.Ground.Dx() / art.GroundTiles
	for _, pl := range p.plates {
		t := pl.tiles
		repeat := t.Min.Div(art.GroundTiles).Mul(art.GroundTiles)
		source := image.Rectangle{Min: t.Min.Sub(repeat).Mul(texels), Max: t.Max.Sub(repeat).Mul(texels)}
		tone := 0.9 + 0.2*pl.hash(toneSeed)
		p.batch.Stretch(source.Add(p.atlas.Ground.Min), pl.screen, paint.Tints{
			p.light(t.Min).Shade(tone * 1.07), p.light(image.Pt(t.Max.X, t.Min.Y)).Shade(tone),
			p.light(image.Pt(t.Min.X, t.Max.Y)).Shade(tone), p.light(t.Max).Shade(tone * 0.93),
		})
	}

	view, land := p.scene.Camera.Viewport(), p.onScreen(p.mapTiles())
	for _, void := range [...]pixel.Rect{
		{Min: view.Min, Max: pixel.Pt(view.Max.X, land.Min.Y)},
		{Min: pixel.Pt(view.Min.X, land.Max.Y), Max: view.Max},
		{Min: view.Min, Max: pixel.Pt(land.Min.X, view.Max.Y)},
		{Min: pixel.Pt(land.Max.X, view.Min.Y), Max: view.Max},
	} {
		if size := void.Size(); size.X > 0 && size.Y > 0 {
			p.batch.Fill(void, palette.Void)
		}
	}
}

// light returns the ground's tint at a corner between tiles, darker toward the screen's corners.
func (p *Painter) light(at image.Point) palette.Color {
	view := p.scene.Camera.Viewport()
	out := p.corner(at).Scale(2).Sub(view.Min).Sub(view.Max).Len() / view.Size().Len()
	x, y := float64(at.X), float64(at.Y)
	drift := 0.5 + 0.5*math.Sin(x/7+2*math.Sin(y/11))*math.Cos(y/9)
	return coolGround.Mix(greenGround, drift).Shade(1.1 - 0.45*min(out*out, 1))
}

// seams draws the joints between plates, and a stud at the corners of the tiles
// by which to judge distance. They are lines of whole pixels, sharp at any zoom.
func (p *Painter) seams() {
	const studsFrom = 20 // pixels to a tile; any smaller and studs are noise
	dark, lit, bright := palette.Black.Fade(0.5), palette.Rim.Fade(0.11), palette.Rim.Fade(0.45)
	w, arm := p.hair, math.Round(p.tile/9)
	for _, pl := range p.plates {
		x, y, size := pl.screen.Min.X, pl.screen.Min.Y, pl.screen.Size()
		p.batch.Fill(pixel.Box(x, y, size.X, w), dark)
		p.batch.Fill(pixel.Box(x, y+w, w, size.Y-w), dark)
		p.batch.Fill(pixel.Box(x+w, y+w, size.X-w, w), lit)
		p.batch.Fill(pixel.Box(x+w, y+2*w, w, size.Y-2*w), lit)
		p.batch.Fill(pixel.Box(x-arm, y, 2*arm+w, w), bright)
		p.batch.Fill(pixel.Box(x, y-arm, w, 2*arm+w), bright)
		if p.tile < studsFrom*w {
			continue
		}
		for row := pl.tiles.Min.Y + 1; row < pl.tiles.Max.Y; row++ {
			for column := pl.tiles.Min.X + 1; column < pl.tiles.Max.X; column++ {
				at := p.corner(image.Pt(column, row))
				p.batch.Fill(pixel.Box(at.X, at.Y, 2*w, 2*w), lit)
			}
		}
	}
}

// rim draws the map's edge as a lit kerb.
func (p *Painter) rim() {
	land := p.onScreen(p.mapTiles())
	kerb := math.Round(p.tile / 4)
	p.batch.Frame(land, kerb, palette.Keycap)
	p.batch.Frame(land.Grow(kerb), p.hair, palette.Border)
	p.batch.Frame(land, 2*p.hair, palette.Rim)
	for i := 1.0; i <= kerb; i++ {
		p.batch.Frame(land.Grow(-i), 1, palette.Rim.Light(0.2*(1-i/kerb)))
	}
}

func (p *Painter) decals() {
	const share = 0.4 // of plates that have one
	for _, pl := range p.plates {
		pick := pl.hash(decalSeed) / share
		if pick >= 1 || pl.tiles.Size() != image.Pt(plateTiles, plateTiles) {
			continue
		}
		place := func(seed int) float64 { return 1.25 + 1.5*math.Round(pl.hash(seed)) }
		at := pl.screen.Min.Add(pixel.Pt(place(decalXSeed), place(decalYSeed)).Scale(p.tile))
		turn := math.Round(pl.hash(decalTurnSeed)) * -math.Pi / 2
		p.batch.Sprite(&p.atlas.Decals[int(pick*float64(len(p.atlas.Decals)))], at, p.tile*0.9, turn, palette.White)
	}
}
