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
var coolGround, greenGround = palette.Hex(0x4a638d), palette.Hex(0x416980)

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
	walls  int // how many of its tiles are
}

func (pl plate) hash(seed int) float64 { return art.Hash(pl.tiles.Min.X, pl.tiles.Min.Y, seed) }

func (p *Painter) mapTiles() image.Rectangle {
	width, height := p.scene.View.Rules.Terrain.Size()
	return image.Rect(0, 0, width, height)
}

// corner returns where a corner between tiles is drawn. Rounding makes plates meet exactly.
func (p *Painter) corner(at image.Point) pixel.Point {
	return p.screen(predict.Vec{X: float64(at.X), Y: float64(at.Y)}).Round()
}

func (p *Painter) onScreen(tiles image.Rectangle) pixel.Rect {
	return pixel.Rect{Min: p.corner(tiles.Min), Max: p.corner(tiles.Max)}
}

func (p *Painter) findPlates(screen image.Rectangle) {
	whole, terrain := p.mapTiles(), p.scene.View.Rules.Terrain
	screen = screen.Intersect(whole)
	p.plates = p.plates[:0]
	for y := screen.Min.Y / plateTiles * plateTiles; y < screen.Max.Y; y += plateTiles {
		for x := screen.Min.X / plateTiles * plateTiles; x < screen.Max.X; x += plateTiles {
			pl := plate{tiles: image.Rect(x, y, x+plateTiles, y+plateTiles).Intersect(whole)}
			pl.screen = p.onScreen(pl.tiles)
			for i := range plateTiles * plateTiles {
				if terrain.Wall(x+i%plateTiles, y+i/plateTiles) {
					pl.walls++
				}
			}
			p.plates = append(p.plates, pl)
		}
	}
}

// ground writes each pixel of the viewport once. The lighting rides on the
// corners' colours, where a second pass over the screen would double the cost.
func (p *Painter) ground() {
	for _, pl := range p.plates {
		t := pl.tiles
		tone := 0.9 + 0.2*pl.hash(toneSeed)
		tints := paint.Tints{
			p.tint(t.Min).Shade(tone * 1.07), p.tint(image.Pt(t.Max.X, t.Min.Y)).Shade(tone),
			p.tint(image.Pt(t.Min.X, t.Max.Y)).Shade(tone), p.tint(t.Max).Shade(tone * 0.93),
		}
		// Only where the fog has an edge does a plate need more corners than its own.
		step := plateTiles
		if !p.lighting.even(t) {
			step = 1
			if p.tile < fineFrom*p.hair {
				step = 2
			}
		}
		for y := t.Min.Y; y < t.Max.Y; y += step {
			for x := t.Min.X; x < t.Max.X; x += step {
				p.patch(image.Rect(x, y, x+step, y+step).Intersect(t), t, &tints)
			}
		}
	}

	view, land := p.view, p.onScreen(p.mapTiles())
	for _, void := range [...]pixel.Rect{
		{Min: view.Min, Max: pixel.Pt(view.Max.X, land.Min.Y)},
		{Min: pixel.Pt(view.Min.X, land.Max.Y), Max: view.Max},
		{Min: view.Min, Max: pixel.Pt(land.Min.X, view.Max.Y)},
		{Min: pixel.Pt(land.Max.X, view.Min.Y), Max: view.Max},
	} {
		if size := void.Size(); size.X > 0 && size.Y > 0 {
			p.batch.Fill(void, palette.Black)
		}
	}
}

// patch draws a part of a plate, given the tints of the whole.
func (p *Painter) patch(part, whole image.Rectangle, tints *paint.Tints) {
	lit := func(x, y int) palette.Color {
		across, down := float64(x-whole.Min.X)/float64(whole.Dx()), float64(y-whole.Min.Y)/float64(whole.Dy())
		return tints[0].Mix(tints[1], across).Mix(tints[2].Mix(tints[3], across), down).Shade(p.lighting.corner(x, y))
	}
	texels := p.atlas.Ground.Dx() / art.GroundTiles
	source := part.Sub(part.Min.Div(art.GroundTiles).Mul(art.GroundTiles))
	source = image.Rectangle{Min: source.Min.Mul(texels), Max: source.Max.Mul(texels)}.Add(p.atlas.Ground.Min)
	p.batch.Stretch(source, p.onScreen(part), paint.Tints{
		lit(part.Min.X, part.Min.Y), lit(part.Max.X, part.Min.Y), lit(part.Min.X, part.Max.Y), lit(part.Max.X, part.Max.Y),
	})
}

// tint returns the ground's tint at a corner between tiles, darker toward the screen's corners.
func (p *Painter) tint(at image.Point) palette.Color {
	view := p.view
	out := p.corner(at).Scale(2).Sub(view.Min).Sub(view.Max).Len() / view.Size().Len()
	x, y := float64(at.X), float64(at.Y)
	drift := 0.5 + 0.5*math.Sin(x/7+2*math.Sin(y/11))*math.Cos(y/9)
	return coolGround.Mix(greenGround, drift).Shade(1.1 - 0.35*min(out*out, 1))
}

// seams draws the joints between plates, and a stud at the corners of the tiles
// by which to judge distance. They are lines of whole pixels, sharp at any zoom.
func (p *Painter) seams() {
	w, arm, terrain := p.hair, math.Round(p.tile/9), p.scene.View.Rules.Terrain
	fine := p.tile >= fineFrom*w
	for _, pl := range p.plates {
		t := pl.tiles
		light := p.lighting.corner(t.Min.X, t.Min.Y)
		dark, lit := palette.Black.Fade(0.5), palette.Rim.Fade(0.11*light)
		p.seam(t.Min, image.Pt(1, 0), t.Dx(), dark, lit)
		p.seam(t.Min, image.Pt(0, 1), t.Dy(), dark, lit)
		if !fine {
			continue
		}
		if x, y := pl.screen.Min.X, pl.screen.Min.Y; !terrain.Wall(t.Min.X, t.Min.Y) {
			p.batch.Fill(pixel.Box(x-arm, y, 2*arm+w, w), palette.Rim.Fade(0.45*light))
			p.batch.Fill(pixel.Box(x, y-arm, w, 2*arm+w), palette.Rim.Fade(0.45*light))
		}
		for row := t.Min.Y + 1; row < t.Max.Y; row++ {
			for column := t.Min.X + 1; column < t.Max.X; column++ {
				if at := p.corner(image.Pt(column, row)); !terrain.Wall(column, row) {
					p.batch.Fill(pixel.Box(at.X, at.Y, 2*w, 2*w), lit)
				}
			}
		}
	}
}

// seam draws a joint so many tiles long, breaking off at walls.
func (p *Painter) seam(from, way image.Point, tiles int, dark, lit palette.Color) {
	across, start := pixel.Pt(float64(way.Y), float64(way.X)).Scale(p.hair), from
	for i := range tiles + 1 {
		at := from.Add(way.Mul(i))
		if i < tiles && !p.scene.View.Rules.Terrain.Wall(at.X, at.Y) {
			continue
		}
		if at != start {
			a, b := p.corner(start), p.corner(at).Add(across)
			p.batch.Fill(pixel.Rect{Min: a, Max: b}, dark)
			if p.tile >= fineFrom*p.hair {
				p.batch.Fill(pixel.Rect{Min: a.Add(across), Max: b.Add(across)}, lit)
			}
		}
		start = at.Add(way)
	}
}

func (p *Painter) decals() {
	const share = 0.4 // of plates that have one
	for _, pl := range p.plates {
		pick := pl.hash(decalSeed) / share
		if pick >= 1 || pl.walls > 0 || p.tile < fineFrom*p.hair {
			continue
		}
		offset := func(seed int) float64 { return 1.25 + 1.5*math.Round(pl.hash(seed)) }
		at := pl.screen.Min.Add(pixel.Pt(offset(decalXSeed), offset(decalYSeed)).Scale(p.tile))
		turn := math.Round(pl.hash(decalTurnSeed)) * -math.Pi / 2
		p.batch.Sprite(&p.atlas.Decals[int(pick*float64(len(p.atlas.Decals)))], at, p.tile*0.9, turn, palette.White.Fade(p.lighting.corner(pl.tiles.Min.X+2, pl.tiles.Min.Y+2)))
	}
}
