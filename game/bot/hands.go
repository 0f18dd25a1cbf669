package bot

import (
	"maps"
	"slices"

	"example.com/headstart/game"
)

// burst is the most orders that a rested bot gives at once.
const burst = 6

// hands gives a bot's orders, no faster than its level allows.
type hands struct {
	player   game.Player
	interval game.Tick // between orders, in the long run
	now      game.Tick
	busy     game.Tick    // until when the orders so far would take, at that pace
	orders   []game.Order // of this thought
}

func (h *hands) begin(now game.Tick) { h.now, h.busy, h.orders = now, max(h.busy, now), nil }

// spare returns how many more orders can be given now.
func (h *hands) spare() int { return burst - int((h.busy-h.now+h.interval-1)/h.interval) }

// give reports whether there was time to give the order.
func (h *hands) give(o game.Order) bool {
	if h.spare() <= 0 {
		return false
	}
	o.Player = h.player
	h.busy += h.interval
	h.orders = append(h.orders, o)
	return true
}

// command gives an order to units, if there are any.
func (h *hands) command(units []*game.Unit, o game.Order) bool {
	for _, u := range units {
		o.Units = append(o.Units, u.ID)
	}
	slices.Sort(o.Units)
	return len(units) > 0 && h.give(o)
}

// leave says until when each of some units is to be left alone.
type leave map[game.UnitID]game.Tick

func (l leave) holds(u *game.Unit) bool { return l[u.ID] != 0 }

func (l leave) expire(now game.Tick) {
	maps.DeleteFunc(l, func(_ game.UnitID, until game.Tick) bool { return until <= now })
}
