package online

import (
	"cmp"
	"sort"

	"example.com/headstart/game"
)

// find returns the unit with the given ID from a slice sorted by ID, or nil.
func find(units []Unit, id game.UnitID) *Unit {
	if i, ok := sort.Find(len(units), func(i int) int { return cmp.Compare(id, units[i].ID) }); ok {
		return &units[i]
	}
	return nil
}
