// Package palette holds every colour that has a meaning.
//
// The netcode has one colour language, on the field and in the HUD alike:
// [Host] is what the host has said, [Predicted] is what this client has worked
// out ahead of it, and what is drawn wears its [Livery].
package palette

import "example.com/headstart/predict"

// The netcode's colours.
var (
	Host      = Hex(0xcdb4ff)
	Predicted = Hex(0x4df0b0)
	Rewound   = Hex(0xffb84d) // the past that the host rebuilt for a shot

	// The tiers of correction.
	Accepted = Hex(0x8fa6bd)
	Smooth   = Hex(0xffd166)
	Hard     = Hex(0xff6b6b)
)

// The colours of the ground and the interface.
var (
	White = Hex(0xffffff)
	Black = Hex(0x000000)

	Void = Hex(0x04060a) // beyond the map
	Rim  = Hex(0x6f9fc4) // the markings on the ground

	Panel  = Hex(0x0a101a)
	Border = Hex(0x27374b)
	Keycap = Hex(0x1d2a3b)
	Text   = Hex(0xe9f1fa)
	Muted  = Hex(0x8fa3ba)
	Alert  = Hard
)

// The colours of battle.
var (
	Fire    = Hex(0xffa040)
	Menace  = Hex(0xff2d55) // Wardens' eyes and guns
	Hostile = Hex(0xff4d4d) // an enemy under the cursor, and orders to attack
	Allied  = Hex(0xc8fff8)
	Shield  = Hex(0x9fe4ff)
	Stun    = Hex(0xfff07a)
	Dust    = Hex(0x8795a8)

	// A hull bar, from whole to nearly gone.
	Healthy = Hex(0x6fe88a)
	Hurt    = Smooth
	Dying   = Hostile
)

// Tier returns the colour of a correction.
func Tier(t predict.Tier) Color {
	return [...]Color{predict.Exact: Predicted, predict.Accepted: Accepted, predict.Smooth: Smooth, predict.Hard: Hard}[t]
}

// Own returns the colour for the player's rings, routes and markers: that of
// whichever source their units are drawn from.
func Own(predicting bool) Color {
	if predicting {
		return Predicted
	}
	return Host
}
