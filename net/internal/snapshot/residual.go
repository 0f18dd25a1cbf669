package snapshot

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// record is every field of an own unit that can change, as numbers to subtract.
type record [21 + game.MaxWaypoints]int64

// fieldGroups splits a record into runs of fields that tend to change together.
// A group that is as expected costs one bit.
var fieldGroups = [...]struct {
	fields int
	order  bitio.Order
}{
	{2, 4}, // position
	{1, 2}, // facing
	{1, 2}, // stall
	{2, 1}, // hull and shield
	{2, 0}, // firing and target
	{1, 1}, // task
	{2, 6}, // offset
	{2, 8}, // goal
	{game.MaxWaypoints, 0},
	{8, 0}, // act, cooldown and blink
}

// unit walks u's fields, in the order of fieldGroups.
func (w *walk) unit(u *game.Unit) {
	w.vec(&u.Pos)
	number(w, &u.Facing)
	number(w, &u.Stall)
	number(w, &u.Hull)
	number(w, &u.Shield)
	w.flag(&u.Firing)
	number(w, &u.Target)
	number(w, &u.Task)
	w.vec(&u.Offset)
	w.vec(&u.Goal)
	for i := range u.Waypoints {
		number(w, &u.Waypoints[i])
	}
	number(w, &u.Act.Doing)
	number(w, &u.Act.Since)
	w.vec(&u.Act.From)
	w.vec(&u.Act.To)
	number(w, &u.Ready)
	number(w, &u.Blinked)
}

func recordOf(u *game.Unit) (r record) {
	(&walk{numbers: r[:]}).unit(u)
	return r
}

func (r *record) fill(u *game.Unit) { (&walk{numbers: r[:], filling: true}).unit(u) }

func vec[N int64 | uint64](x, y N) game.Vec {
	return game.Vec{X: game.Fixed(x), Y: game.Fixed(y)}
}

// same reports whether a and b agree on all that is sent.
func same(a, b *game.Unit) bool {
	return a.Motion == b.Motion && a.Hull == b.Hull && a.Shield == b.Shield
}

// writeResidual writes how actual differs from expected.
func writeResidual(w *bitio.Writer, expected, actual *game.Unit) {
	from, to := recordOf(expected), recordOf(actual)
	at := 0
	for _, group := range fieldGroups {
		end := at + group.fields
		if w.Bool(!slices.Equal(from[at:end], to[at:end])) {
			for i := at; i < end; i++ {
				w.Int(to[i]-from[i], group.order)
			}
		}
		at = end
	}
}

// readResidual turns the expected unit into the actual one, and fails r if the
// movement function could not safely step that.
func readResidual(r *bitio.Reader, u *game.Unit, terrain *game.Terrain) {
	fields := recordOf(u)
	at := 0
	for _, group := range fieldGroups {
		end := at + group.fields
		if r.Bool() {
			for i := at; i < end; i++ {
				fields[i] += r.Int(group.order, maxChange)
			}
		}
		at = end
	}
	fields.fill(u)
	r.Require(u.Kind.Valid() && u.Task.IsTask() && min(u.Hull, u.Shield) >= 0 && max(u.Hull, u.Shield) <= game.MaxHealth &&
		u.Act.Doing.Valid() && terrain.Contains(u.Act.From) && terrain.Contains(u.Act.To) &&
		terrain.Fits(u.Ground()) && terrain.Contains(u.Pos) && terrain.Contains(u.Goal) && terrain.Contains(u.Destination()))
}
