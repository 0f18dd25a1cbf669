package snapshot

import (
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// queueOf returns a queue of attacks, one at each x.
func queueOf(xs ...float64) (q game.Waypoints) {
	for _, x := range xs {
		q = q.With(game.Waypoint{Verb: game.Attack, Place: game.At(x, 7.3), Target: 70_000, Pace: 2 * game.Tile, Spread: 5})
	}
	return q
}

func TestOnlyTheWaypointsThatAreNewAreSent(t *testing.T) {
	const bytesEach = 13
	for name, c := range map[string]struct {
		expected, last, actual game.Waypoints
		added                  int
	}{
		"as expected":    {queueOf(1, 2), "", queueOf(1, 2), 0},
		"one is reached": {queueOf(1, 2, 3), "", queueOf(2, 3), 0},
		"all are gone":   {queueOf(1, 2, 3), queueOf(4), "", 0},
		"a patrol turns": {queueOf(1, 2, 3), "", queueOf(2, 3, 1), 1},
		"all are new":    {queueOf(1, 2), "", queueOf(3, 1, 2), 3},
		"as the last":    {queueOf(1), queueOf(4, 5, 6), queueOf(4, 5, 6), 0},
	} {
		var w bitio.Writer
		last := c.last
		writeWaypoints(&w, c.expected, c.actual, &last)
		r := bitio.NewReader(w.Bytes())
		if got := readWaypoints(&r, c.expected, &c.last, testRules().Terrain); got != c.actual || c.last != last || r.Err() != nil {
			t.Errorf("%s: read %q, %v", name, got, r.Err())
		}
		if n := len(w.Bytes()); n > 2+c.added*bytesEach {
			t.Errorf("%s: %d bytes", name, n)
		}
	}
}
