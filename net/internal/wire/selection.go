package wire

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// Selection is a set of units, as runs of consecutive IDs. A squad or a whole
// army takes a few bytes, and a unit picked at random from a crowd a few bits.
type Selection []byte

// Select packs ids, which must be ascending and without repeats.
func Select(ids []game.UnitID) Selection {
	var w bitio.Writer
	w.Uint(int64(len(ids)), 2)
	var last game.UnitID
	for len(ids) > 0 {
		run := 1
		for run < len(ids) && ids[run] == ids[run-1]+1 {
			run++
		}
		w.Uint(int64(ids[0]-last-1), 1)
		w.Uint(int64(run-1), 0)
		last, ids = ids[run-1], ids[run:]
	}
	return w.Bytes()
}

// IDs unpacks s, which anyone may have sent.
func (s Selection) IDs() ([]game.UnitID, error) {
	r := bitio.NewReader(s)
	count := r.Uint(2, game.MaxUnits)
	ids := make([]game.UnitID, 0, count)
	var last int64
	for int64(len(ids)) < count && r.Err() == nil {
		first := last + 1 + r.Uint(1, math.MaxUint32)
		last = first + r.Uint(0, count-int64(len(ids))-1)
		for id := first; id <= last && r.Require(id <= math.MaxUint32); id++ {
			ids = append(ids, game.UnitID(id))
		}
	}
	return ids, r.Err()
}
