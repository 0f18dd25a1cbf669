package snapshot

import (
	"math"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

const placeOrder bitio.Order = 13

// A queue of waypoints that is not as expected is most often that of the unit before,
// or the expected one with some taken off its front or added to its end.

// writeWaypoints writes how actual differs from expected. last is the queue that was coded before it.
func writeWaypoints(w *bitio.Writer, expected, actual game.Waypoints, last *game.Waypoints) {
	if !w.Bool(actual != expected) || w.Bool(actual == *last) {
		return
	}
	*last = actual
	done := 0
	for !strings.HasPrefix(string(actual), string(expected.From(done))) {
		done++
	}
	added := actual.From(expected.Len() - done)
	w.Uint(int64(done), 0)
	w.Uint(int64(added.Len()), 0)
	for i := range added.Len() {
		next := added.At(i)
		w.Uint(int64(next.Verb), kindOrder)
		w.Uint(int64(next.Place.X), placeOrder)
		w.Uint(int64(next.Place.Y), placeOrder)
		w.Uint(int64(next.Target), 0)
		w.Uint(int64(next.Pace), 0)
		w.Uint(int64(next.Spread), 0)
	}
}

func readWaypoints(r *bitio.Reader, expected game.Waypoints, last *game.Waypoints, terrain *game.Terrain) game.Waypoints {
	if !r.Bool() {
		return expected
	}
	if r.Bool() {
		return *last
	}
	*last = expected.From(int(r.Uint(0, int64(expected.Len()))))
	for range r.Uint(0, int64(game.MaxWaypoints-last.Len())) {
		next := game.Waypoint{
			Verb:   game.Verb(r.Uint(kindOrder, math.MaxUint8)),
			Place:  vec(r.Uint(placeOrder, math.MaxInt32), r.Uint(placeOrder, math.MaxInt32)),
			Target: game.UnitID(r.Uint(0, math.MaxUint32)),
			Pace:   game.Fixed(r.Uint(0, int64(maxSpeed))),
			Spread: uint8(r.Uint(0, math.MaxUint8)),
		}
		r.Require(next.Verb.Walks() && terrain.Contains(next.Place))
		*last = last.With(next)
	}
	return *last
}
