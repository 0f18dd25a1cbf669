package art

import (
	"math"

	"example.com/headstart/render/internal/palette"
)

// Figure is the pictures of one look. Each faces along the X axis, and
// its unit of length is a tile. From the bottom they are legs, hull and weapon.
type Figure struct {
	Hulls   [palette.Liveries]Sprite // by livery
	Wholes  [palette.Liveries]Sprite // all three layers at rest, as one quad for a crowd
	Stamps  [palette.Liveries]Stamp  // the same
	Shadow  Sprite                   // the unit's shadow in the pool of its own white light
	Outline Sprite                   // the hollow silhouette, in white
	Wreck   Sprite

	Build

	stand  Sprite
	walk   [12]Sprite
	strike [len(kicks)]Sprite
}

// Build is a figure's measurements, in tiles.
type Build struct {
	Radius  float64 // of the body that it stands for
	Stride  float64 // covered by one walk cycle; zero for what has no legs
	Muzzle  float64 // how far ahead of the centre a shot starts
	Lunge   float64 // how far the body is thrown forward by its own attack, or back if negative
	Exhaust float64 // the length of its plume at full speed
	// Back and Front are the ends of the picture along the X axis.
	Back, Front float64
}

// standingSpeed, in tiles a second, is the speed under which a unit is only being nudged.
const standingSpeed = 0.3

// kicks are the poses of a weapon: drawn back, at rest, and on to the moment of a shot.
var kicks = [...]float64{-0.5, -0.25, 0, 0.25, 0.5, 0.75, 1}

// Sized returns a copy of f, larger or smaller, for a body of some radius.
func (f *Figure) Sized(radius float64) *Figure {
	g, by := *f, radius/f.Radius
	for _, length := range [...]*float64{&g.Radius, &g.Stride, &g.Muzzle, &g.Lunge, &g.Exhaust, &g.Back, &g.Front} {
		*length *= by
	}
	for _, sprite := range [...]*Sprite{&g.Shadow, &g.Outline, &g.Wreck, &g.stand} {
		sprite.enlarge(by)
	}
	for _, sprites := range [...][]Sprite{g.Hulls[:], g.Wholes[:], g.walk[:], g.strike[:]} {
		for i := range sprites {
			sprites[i].enlarge(by)
		}
	}
	for i := range g.Stamps {
		(*Sprite)(&g.Stamps[i]).enlarge(by)
	}
	return &g
}

// Legs returns the pose of a unit that has walked so many tiles and is going at
// the given speed.
func (f *Figure) Legs(walked, speed float64) *Sprite {
	if speed < standingSpeed || f.Stride == 0 {
		return &f.stand
	}
	cycles := walked / f.Stride
	return &f.walk[int((cycles-math.Floor(cycles))*float64(len(f.walk)))%len(f.walk)]
}

// Weapon returns the pose for a kick: 1 at a shot, 0 at rest, and down to -0.5 just before one.
func (f *Figure) Weapon(kick float64) *Sprite {
	return &f.strike[min(max(int(math.Round((kick-kicks[0])/(kicks[1]-kicks[0]))), 0), len(kicks)-1)]
}
