// Package autoplay gives a script's orders as a player's clicks would. The lab
// and the lessons both play this way, so neither has a path of its own into the client.
package autoplay

import (
	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
)

// Due returns the orders that are due by the time that view shows, aimed at what it shows.
func Due(script *scenario.Script, view *online.View) []game.Order {
	return script.Due(view.Elapsed, func(id game.UnitID) (game.Vec, bool) {
		if u := view.Find(id); u != nil {
			return game.At(u.Pos.X, u.Pos.Y), true
		}
		return game.Vec{}, false
	})
}

// Click gives those orders to a client.
func Click(c *online.Client, script *scenario.Script, view *online.View) {
	for _, order := range Due(script, view) {
		// On a link so dead that orders are refused, a player's click is lost too.
		_ = c.Order(order)
	}
}
