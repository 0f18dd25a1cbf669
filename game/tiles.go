package game

import "math"

// This file is the only door between the rules' integers and the floats of
// files and screens. No step passes through it.

// At returns the place that is x tiles right of the map's corner and y tiles down.
func At(x, y float64) Vec {
	return Vec{Fixed(math.Round(x * float64(Tile))), Fixed(math.Round(y * float64(Tile)))}
}

// Tiles returns n in tiles.
func (n Fixed) Tiles() float64 { return float64(n) / float64(Tile) }

// Radians returns a clockwise from the X axis, from 0 up to 2π.
func (a Angle) Radians() float64 { return float64(a) * 2 * math.Pi / fullTurn }
