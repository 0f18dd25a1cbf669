// Package minimap shows the whole map in a corner of the screen.
package minimap

import (
	"example.com/headstart/game"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/pixel"
)

// Projection maps between the map and its small picture.
type Projection struct {
	Rect  pixel.Rect // what the map covers, in whole pixels
	tiles pixel.Point
}

// Fit returns the largest projection of a terrain that is centred in some room.
func Fit(terrain *game.Terrain, room pixel.Rect) Projection {
	width, height := terrain.Size()
	tiles := pixel.Pt(float64(width), float64(height))
	size := tiles.Scale(min(room.Size().X/tiles.X, room.Size().Y/tiles.Y)).Round()
	corner := room.Min.Add(room.Size().Sub(size).Scale(0.5)).Round()
	return Projection{pixel.Box(corner.X, corner.Y, max(size.X, 1), max(size.Y, 1)), tiles}
}

// ToScreen returns where a place is drawn.
func (p Projection) ToScreen(place predict.Vec) pixel.Point {
	size := p.Rect.Size()
	return p.Rect.Min.Add(pixel.Pt(place.X*size.X/p.tiles.X, place.Y*size.Y/p.tiles.Y))
}

// ToMap returns the place that is drawn nearest to a point.
func (p Projection) ToMap(at pixel.Point) predict.Vec {
	at, size := p.Rect.Clamp(at).Sub(p.Rect.Min), p.Rect.Size()
	return predict.Vec{X: at.X * p.tiles.X / size.X, Y: at.Y * p.tiles.Y / size.Y}
}
