package snapshot

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// record is every field of an own unit that can change, but its waypoints, as numbers to subtract.
type record [35]int64

// fieldGroup is a run of fields that tend to change together. One that is as
// expected costs one bit.
type fieldGroup struct {
	fields int
	order  bitio.Order
}

// A record is the groups that change all the time in a fight, and then those that
// seldom do, which share one more bit. The rarest share another, with the waypoints.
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
		{1, 1}, // chase
		{1, 1}, // task
		{2, 6}, // offset
		{2, 8}, // goal
	}
	rarestGroups = []fieldGroup{
		{3, 0}, // march
		{1, 0}, // slain
		{7, 0}, // bypass
		{2, 0}, // snag
		{8, 0}, // act, cooldown and blink
	}
)

// Where the rare fields begin, and the rarest.
const rareFields, rarestFields = 4, 14

// unit walks u's fields, in the order of their groups.
func (w *walk) unit(u *game.Unit) {
	w.vec(&u.Pos)
	number(w, &u.Facing)
	number(w, &u.Hull)
	number(w, &u.Shield)
	number(w, &u.Stall)
	w.flag(&u.Firing)
	number(w, &u.Target)
	number(w, &u.Chase)
	number(w, &u.Task)
	w.vec(&u.Offset)
	w.vec(&u.Goal)
	w.vec(&u.March.Via)
	number(w, &u.March.Speed)
	w.flag(&u.Slain)
	w.vec(&u.Bypass.Corner)
	w.vec(&u.Bypass.Goal)
	number(w, &u.Bypass.Until)
	number(w, &u.Bypass.Wedge)
	number(w, &u.Bypass.Retry)
	number(w, &u.Snag.Why)
	number(w, &u.Snag.At)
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

// writeResidual writes how actual differs from expected. lastQueue is as for [writeWaypoints].
func writeResidual(w *bitio.Writer, expected, actual *game.Unit, lastQueue *game.Waypoints) {
	from, to := recordOf(expected), recordOf(actual)
	differFrom := func(field int) bool {
		return w.Bool(!slices.Equal(from[field:], to[field:]) || expected.Waypoints != actual.Waypoints)
	}
	if writeGroups(w, commonGroups, from[:], to[:]); !differFrom(rareFields) {
		return
	}
	if writeGroups(w, rareGroups, from[rareFields:], to[rareFields:]); differFrom(rarestFields) {
		writeGroups(w, rarestGroups, from[rarestFields:], to[rarestFields:])
		writeWaypoints(w, expected.Waypoints, actual.Waypoints, lastQueue)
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
func readResidual(r *bitio.Reader, u *game.Unit, lastQueue *game.Waypoints, terrain *game.Terrain) {
	fields := recordOf(u)
	readGroups(r, commonGroups, fields[:])
	if r.Bool() {
		if readGroups(r, rareGroups, fields[rareFields:]); r.Bool() {
			readGroups(r, rarestGroups, fields[rarestFields:])
			u.Waypoints = readWaypoints(r, u.Waypoints, lastQueue, terrain)
		}
	}
	fields.fill(u)
	r.Require(u.Kind.Valid() && u.Task.IsTask() && min(u.Hull, u.Shield) >= 0 && max(u.Hull, u.Shield) <= game.MaxHealth &&
		u.Act.Doing.Valid() && terrain.Contains(u.Act.From) && terrain.Contains(u.Act.To) &&
		terrain.Fits(u.Ground()) && terrain.Contains(u.Pos) && terrain.Contains(u.Goal) &&
		terrain.Contains(u.March.Via) && terrain.Contains(u.Destination()) &&
		terrain.Contains(u.Bypass.Corner) && terrain.Contains(u.Bypass.Goal) && u.Snag.Why.Valid())
}
