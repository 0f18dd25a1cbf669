package field

import (
	"image"

	"example.com/headstart/predict"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The two passes over the walls.
const roofs, edges = true, false

// walls draws either their insides, which are opaque, or where they meet the ground, with their shadows.
func (p *Painter) walls(insides bool) {
	terrain := p.scene.View.Rules.Terrain
	area := p.lighting.window.Inset(lightMargin).Intersect(p.mapTiles().Inset(1 - surround))
	column := func(x, y int) (c art.Corner) {
		if terrain.Wall(x, y-1) {
			c |= art.NorthEast
		}
		if terrain.Wall(x, y) {
			c |= art.SouthEast
		}
		return c
	}
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		west := column(area.Min.X-1, y)
		for x := area.Min.X; x <= area.Max.X; x++ {
			east := column(x, y)
			if corner := west>>1 | east; corner != 0 && (corner == art.AllWall) == insides {
				p.wall(image.Pt(x, y), corner)
			}
			west = east
		}
	}
}

// wall draws the picture for the walls that meet at a corner between tiles.
func (p *Painter) wall(at image.Point, corner art.Corner) {
	x, y := float64(at.X), float64(at.Y)
	square := pixel.Rect{Min: p.screen(predict.Vec{X: x - 0.5, Y: y - 0.5}).Round(), Max: p.screen(predict.Vec{X: x + 0.5, Y: y + 0.5}).Round()}
	lit := func(x, y int) palette.Color { return palette.White.Shade(p.lighting.tile(x, y) * weathering(x, y)) }
	p.batch.Cell(&p.atlas.Walls[corner], square, paint.Tints{lit(at.X-1, at.Y-1), lit(at.X, at.Y-1), lit(at.X-1, at.Y), lit(at.X, at.Y)})
}

// weathering mottles a tile's brightness at three scales, so that a wide roof is not one flat colour.
func weathering(x, y int) float64 {
	return 0.8 + 0.07*art.Hash(x, y, toneSeed) + 0.09*art.Hash(x>>1, (y+1)>>1, toneSeed) + 0.14*art.Hash((x+1)>>2, y>>2, toneSeed)
}
