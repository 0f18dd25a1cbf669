package wire

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

func consecutive(n int) []game.UnitID {
	ids := make([]game.UnitID, n)
	for i := range ids {
		ids[i] = game.UnitID(i + 1)
	}
	return ids
}

func TestAnOrderNamesTheSameUnitsAtTheHost(t *testing.T) {
	id := rapid.OneOf(rapid.Uint32Range(1, 40), rapid.Uint32Min(1), rapid.Uint32Min(math.MaxUint32-3))
	rapid.Check(t, func(t *rapid.T) {
		want := game.Order{Player: 2, Verb: game.AttackMove, Units: []game.UnitID{}}
		want.To = game.Vec{X: game.Fixed(rapid.Int32().Draw(t, "x")), Y: game.Fixed(rapid.Int32().Draw(t, "y"))}
		for _, n := range rapid.SliceOfDistinct(id, rapid.ID).Draw(t, "units") {
			want.Units = append(want.Units, game.UnitID(n))
		}
		slices.Sort(want.Units)
		sent := NewOrder(AtOnce, want)
		if got, err := sent.For(2); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v, want %+v", got, err, want)
		}
	})
}

func TestAWholeArmyTakesAFewBytes(t *testing.T) {
	want := consecutive(game.MaxUnits)
	s := Select(want)
	if got, err := s.IDs(); len(s) > 8 || err != nil || !slices.Equal(got, want) {
		t.Errorf("%d bytes give %d units, %v", len(s), len(got), err)
	}
}

func TestAnImpossibleSelectionIsRefused(t *testing.T) {
	run := func(count, gap, length int64) Selection {
		var w bitio.Writer
		w.Uint(count, 2)
		w.Uint(gap, 1)
		w.Uint(length-1, 0)
		return w.Bytes()
	}
	for name, s := range map[string]Selection{
		"no bytes":               nil,
		"more than a match has":  Select(consecutive(game.MaxUnits + 1)),
		"a run beyond its count": run(2, 0, 3),
		"fewer than its count":   run(3, 0, 2),
		"a run past the last ID": run(2, math.MaxUint32-1, 2),
	} {
		if _, err := (&Order{Units: s}).For(1); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func FuzzSelection(f *testing.F) {
	f.Add([]byte(Select([]game.UnitID{1, 2, 3, 70_000, math.MaxUint32})))
	f.Add([]byte(Select(consecutive(game.MaxUnits))))
	f.Fuzz(func(t *testing.T, data []byte) {
		ids, err := Selection(data).IDs()
		if cap(ids) > game.MaxUnits {
			t.Fatalf("room was made for %d units", cap(ids))
		}
		var last game.UnitID
		for _, id := range ids {
			if err == nil && id <= last {
				t.Fatalf("%d follows %d", id, last)
			}
			last = id
		}
	})
}
