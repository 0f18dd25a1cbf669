package snapshot

import (
	"math"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// record is every field of an own unit that can change, as numbers to subtract.
type record [10]int32

// fieldGroups splits a record into runs of fields that tend to change together.
// A group that is as expected costs one bit.
var fieldGroups = [...]struct {
	fields int
	order  bitio.Order
}{
	{2, 4}, // position
	{1, 2}, // facing
	{1, 2}, // stall
	{1, 3}, // hull
	{1, 1}, // task
	{2, 6}, // offset
	{2, 8}, // goal
}

func recordOf(u *game.Unit) record {
	return record{
		int32(u.Pos.X), int32(u.Pos.Y),
		int32(u.Facing),
		int32(u.Stall),
		int32(u.Hull),
		int32(u.Task),
		int32(u.Offset.X), int32(u.Offset.Y),
		int32(u.Goal.X), int32(u.Goal.Y),
	}
}

func (r *record) fill(u *game.Unit) {
	u.Pos = vec(r[0], r[1])
	u.Facing = game.Angle(r[2])
	u.Stall = int16(r[3])
	u.Hull = game.Health(r[4])
	u.Task = game.Verb(r[5])
	u.Offset = vec(r[6], r[7])
	u.Goal = vec(r[8], r[9])
}

func vec[N int32 | int64 | uint64](x, y N) game.Vec {
	return game.Vec{X: game.Fixed(x), Y: game.Fixed(y)}
}

// same reports whether a and b agree on all that is sent.
func same(a, b *game.Unit) bool { return a.Motion == b.Motion && a.Hull == b.Hull }

// writeResidual writes how actual differs from expected.
func writeResidual(w *bitio.Writer, expected, actual *game.Unit) {
	from, to := recordOf(expected), recordOf(actual)
	at := 0
	for _, group := range fieldGroups {
		end := at + group.fields
		if w.Bool(!slices.Equal(from[at:end], to[at:end])) {
			for i := at; i < end; i++ {
				w.Int(int64(to[i]-from[i]), group.order)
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
				fields[i] += int32(r.Int(group.order, math.MaxInt32))
			}
		}
		at = end
	}
	fields.fill(u)
	r.Require(u.Kind.Valid() && u.Task.Valid() && u.Hull >= 0 && u.Hull <= game.MaxHealth &&
		terrain.Contains(u.Pos) && terrain.Contains(u.Goal) && terrain.Contains(u.Destination()))
}
