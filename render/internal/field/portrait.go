package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Portrait adds a unit's picture, to fit a square of size pixels a side. Flush
// the batch with [paint.Smooth].
func Portrait(b *paint.Batch, look game.Look, colour palette.Color, centre pixel.Point, size float64) {
	const up = -math.Pi / 2
	f := b.Atlas.Figure(look)
	// A team's colour has a hull of its own. Any other tints the neutral one.
	player, tint := game.Neutral, colour
	for p := range game.MaxPlayers + 1 {
		if colour == palette.Team(p).Fade(float64(colour.A)) {
			player, tint = p, palette.White.Fade(float64(colour.A))
		}
	}
	scale := size / max(f.Front-f.Back, 1.1)
	at := along(centre, up, -scale*(f.Front+f.Back)/2)
	hull := 0.0 // a Core's never turns
	if f.Stride > 0 {
		hull = up
		b.Sprite(f.Legs(0, 0), at, scale, up, tint)
	}
	b.Sprite(&f.Hulls[player], at, scale, hull, tint)
	b.Sprite(f.Weapon(0), at, scale, up, tint)
}
