package art

import (
	"math"

	"example.com/headstart/game"
)

// Figure is the pictures of one kind of unit. Each faces along the X axis, and
// its unit of length is a tile.
type Figure struct {
	Hulls   [game.MaxPlayers + 1]Sprite // by player
	Shadow  Sprite                      // the unit's shadow in the pool of its own white light
	Outline Sprite                      // the hollow silhouette, in white

	// Stride is how many tiles one walk cycle covers.
	Stride float64

	stand Sprite
	walk  [12]Sprite
}

// standingSpeed, in tiles a second, is the speed under which a unit is only being nudged.
const standingSpeed = 0.3

// Legs returns the pose of a unit that has walked so many tiles and is going at
// the given speed.
func (f *Figure) Legs(walked, speed float64) *Sprite {
	if speed < standingSpeed {
		return &f.stand
	}
	cycles := walked / f.Stride
	return &f.walk[int((cycles-math.Floor(cycles))*float64(len(f.walk)))%len(f.walk)]
}
