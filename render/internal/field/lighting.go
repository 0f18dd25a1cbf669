package field

import (
	"image"
	"math"
	"time"

	"example.com/headstart/predict"
	"example.com/headstart/render/internal/fog"
)

// How bright the ground is, where 1 is in sight.
const (
	exploredLight   = 0.66
	unexploredLight = 0.45
)

const (
	// fogFade is the time constant with which a tile brightens or dims.
	fogFade = 120 * time.Millisecond
	// surround is how many tiles of wall are drawn round the map, fading to black.
	surround = 4
	// lightMargin is how far past the screen light is needed: a plate, and the blur.
	lightMargin = plateTiles + 2
)

// lighting is the fog as a brightness for each tile near the screen, smoothed in
// time and in space. It is drawn as the tint of corners, so it costs no pixels.
type lighting struct {
	fog    *fog.Map
	when   time.Time
	window image.Rectangle

	faded, spare, blurred []float32 // row by row over the window
}

func (l *lighting) update(f *fog.Map, land, screen image.Rectangle, now time.Time) {
	before, old := l.window, l.faded
	if f != l.fog {
		before = image.Rectangle{}
	}
	keep := float32(math.Exp(-max(now.Sub(l.when).Seconds(), 0) / fogFade.Seconds()))
	l.fog, l.when, l.window = f, now, screen.Inset(-lightMargin)

	next := l.spare[:0]
	for y := l.window.Min.Y; y < l.window.Max.Y; y++ {
		for x := l.window.Min.X; x < l.window.Max.X; x++ {
			light := l.goal(x, y, land)
			if image.Pt(x, y).In(before) {
				const settled = 1.0 / 256
				if gap := (old[(y-before.Min.Y)*before.Dx()+x-before.Min.X] - light) * keep; max(gap, -gap) > settled {
					light += gap
				}
			}
			next = append(next, light)
		}
	}
	l.faded, l.spare = next, old

	width := l.window.Dx()
	l.blurred = append(l.blurred[:0], next...)
	row := func(i int) float32 { return next[i-1] + 2*next[i] + next[i+1] }
	for i := width + 1; i < len(next)-width-1; i++ {
		l.blurred[i] = (row(i-width) + 2*row(i) + row(i+width)) / 16
	}
}

// goal returns the brightness that a tile is fading toward.
func (l *lighting) goal(x, y int, land image.Rectangle) float32 {
	nearX, nearY := min(max(x, 0), land.Max.X-1), min(max(y, 0), land.Max.Y-1)
	out := max(x-nearX, nearX-x, y-nearY, nearY-y)
	light := float32(min(max(surround-1-out, 0), surround-2)) / (surround - 2)
	switch {
	case l.fog == nil || l.fog.Visible(nearX, nearY):
		return light
	case l.fog.Explored(nearX, nearY):
		return light * exploredLight
	default:
		return light * unexploredLight
	}
}

// tile returns the brightness at the centre of a tile, or 0 far off screen.
func (l *lighting) tile(x, y int) float64 {
	if !image.Pt(x, y).In(l.window) {
		return 0
	}
	return float64(l.blurred[(y-l.window.Min.Y)*l.window.Dx()+x-l.window.Min.X])
}

// corner returns the brightness at the top left of a tile.
func (l *lighting) corner(x, y int) float64 {
	return (l.tile(x-1, y-1) + l.tile(x, y-1) + l.tile(x-1, y) + l.tile(x, y)) / 4
}

// at returns the brightness of the tile that a place is in.
func (l *lighting) at(place predict.Vec) float64 { return l.tile(int(place.X), int(place.Y)) }

// even reports whether some tiles, and those round them, are all equally bright.
func (l *lighting) even(tiles image.Rectangle) bool {
	light := l.tile(tiles.Min.X, tiles.Min.Y)
	for y := tiles.Min.Y - 1; y <= tiles.Max.Y; y++ {
		for x := tiles.Min.X - 1; x <= tiles.Max.X; x++ {
			if l.tile(x, y) != light {
				return false
			}
		}
	}
	return true
}
