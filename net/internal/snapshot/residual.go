package snapshot

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// record is every field of an own unit that can change, as numbers to subtract.
type record [24 + game.MaxWaypoints]int64

// fieldGroup is a run of fields that tend to change together. One that is as
// expected costs one bit.
type fieldGroup struct {
	fields int
	order  bitio.Order
}

// A record is the groups that change all the time in a fight, and then those that
// seldom do, which share one more bit.
var (
	commonGroups = []fieldGroup{
		{2, 5}, // position
		{1, 3}, // facing
		{1, 3}, // hull
	}
	rareGroups = []fieldGroup{
		{1, 3}, // shield
		{1, 2}, // stall
		{2, 0}, // firing and target
		{1, 1}, // task
		{2, 6}, // offset
		{2, 8}, // goal
		{3, 0}, // march
		{game.MaxWaypoints, 0},
		{8, 0}, // act, cooldown and blink
	}
)

const commonFields = 4

// unit walks u's fields, in the order of their groups.
func (w *walk) unit(u *game.Unit) {
	w.vec(&u.Pos)
	number(w, &u.Facing)
	number(w, &u.Hull)
	number(w, &u.Shield)
	number(w, &u.Stall)
	w.flag(&u.Firing)
	number(w, &u.Target)
	number(w, &u.Task)
	w.vec(&u.Offset)
	w.vec(&u.Goal)
	w.vec(&u.March.Via)
	number(w, &u.March.Speed)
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
	writeGroups(w, commonGroups, from[:], to[:])
	if w.Bool(!slices.Equal(from[commonFields:], to[commonFields:])) {
		writeGroups(w, rareGroups, from[commonFields:], to[commonFields:])
	}
}

func writeGroups(w *bitio.Writer, groups []fieldGroup, from, to []int64) {
	for _, group := range groups {
		if w.Bool(!slices.Equal(from[:group.fields], to[:group.fields])) {
			for i := range group.fields {
				w.Int(to[i]-from[i], group.order)
			}
		}
		from, to = from[group.fields:], to[group.fields:]
	}
}

func readGroups(r *bitio.Reader, groups []fieldGroup, fields []int64) {
	for _, group := range groups {
		if r.Bool() {
			for i := range group.fields {
				fields[i] += r.Int(group.order, maxChange)
			}
		}
		fields = fields[group.fields:]
	}
}

// readResidual turns the expected unit into the actual one, and fails r if the
// movement function could not safely step that.
func readResidual(r *bitio.Reader, u *game.Unit, terrain *game.Terrain) {
	fields := recordOf(u)
	readGroups(r, commonGroups, fields[:])
	if r.Bool() {
		readGroups(r, rareGroups, fields[commonFields:])
	}
	fields.fill(u)
	r.Require(u.Kind.Valid() && u.Task.IsTask() && min(u.Hull, u.Shield) >= 0 && max(u.Hull, u.Shield) <= game.MaxHealth &&
		u.Act.Doing.Valid() && terrain.Contains(u.Act.From) && terrain.Contains(u.Act.To) &&
		terrain.Fits(u.Ground()) && terrain.Contains(u.Pos) && terrain.Contains(u.Goal) &&
		terrain.Contains(u.March.Via) && terrain.Contains(u.Destination()))
}
