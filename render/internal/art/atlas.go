// Package art draws every picture in the game, at start-up, into one atlas.
// Shapes are baked because a software renderer draws a textured quad hundreds
// of times faster than an anti-aliased path. It needs no display.
package art

import (
	"image"

	"example.com/headstart/game"
)

// Atlas is the pictures, and where everything is in them. Sprites that are white
// take their colour when drawn.
type Atlas struct {
	Image *image.RGBA
	// Stamps holds each [Stamp], since Image has little room to spare.
	Stamps *image.RGBA

	// Ground is a square of [GroundTiles] tiles a side that repeats seamlessly.
	Ground image.Rectangle
	// Solid is opaque white, and Stroke is one white row between two clear ones.
	Solid, Stroke image.Rectangle

	Walls  [AllWall + 1]Sprite // by [Corner]
	Decals []Sprite            // markings on the ground

	// These have a radius of 1.
	Disc, Glow, Ring, Shockwave, Selection, Flare, Cloud, Reticle, Rotor, Crystal, Ellipsis, Pip Sprite
	// These point along the X axis.
	Chevron, Exhaust, Bubble, Slash Sprite
	// These are measured in tiles.
	Well, Flag Sprite

	figures [len(designs)]*Figure
}

// Bake draws the atlas. The result is the same every time.
func Bake() *Atlas {
	s, stamps := newSheet(sheetWidth), newSheet(stampsWidth)
	a := &Atlas{
		Ground: s.place(ground()),
		Decals: []Sprite{s.sprite(vent()), s.sprite(hatch()), s.sprite(crack(1)), s.sprite(crack(2)), s.sprite(stripes())},

		Disc:      s.sprite(disc()),
		Glow:      s.sprite(glow()),
		Ring:      s.sprite(ring()),
		Shockwave: s.sprite(shockwave()),
		Selection: s.sprite(selection()),
		Flare:     s.sprite(flare()),

		Cloud:   s.sprite(cloud()),
		Reticle: s.sprite(reticle()),
		Rotor:   s.sprite(rotor()),
		Crystal: s.sprite(crystal()),
		Bubble:  s.sprite(bubble()),
		Slash:   s.sprite(slash()),
		Well:    s.sprite(well()),
		Flag:    s.sprite(flag()),

		Ellipsis: s.sprite(ellipsis()),
		Pip:      s.sprite(pip()),
		Chevron:  s.sprite(chevron()),
		Exhaust:  s.sprite(exhaust()),
		Solid:    s.place(solid()),
		Stroke:   s.place(stroke()),
	}
	for corner := Corner(1); corner <= AllWall; corner++ {
		a.Walls[corner] = s.sprite(wall(corner))
	}
	for look, d := range designs {
		a.figures[look] = d.bake(s, stamps)
	}
	a.Image, a.Stamps = s.used(), stamps.used()
	return a
}

// Figure returns the pictures of a look, at the size that it was designed for.
func (a *Atlas) Figure(look game.Look) *Figure { return a.figures[look] }
