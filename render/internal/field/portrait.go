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
func Portrait(b *paint.Batch, kind game.Kind, colour palette.Color, centre pixel.Point, size float64) {
	b.Sprite(&b.Atlas.Figure(game.Dart).Hulls[0], centre, size, -math.Pi/2, colour)
}
