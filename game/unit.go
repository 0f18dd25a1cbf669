package game

import (
	"cmp"
	"slices"
)

// UnitID names a unit for a whole match. Units are numbered from 1.
type UnitID uint32

// Player is a seat at a match, from 1 to [MaxPlayers].
type Player uint8

// MaxPlayers is the most seats that a match has.
const MaxPlayers Player = 4

// MaxUnits is the most units that a world holds.
const MaxUnits = 20_000

// Unit is the whole state of one unit. It holds no pointers, so saving units
// is copying a slice. Every slice of units is sorted by ID.
type Unit struct {
	ID     UnitID
	Player Player
	Kind   Kind
	Motion
	Hull Health

	// Velocity is how the unit moved in the last step, a second. It is a
	// report for onlookers: no step reads it.
	Velocity Vec
}

// Motion is the part of a unit that movement changes, and so the part that a
// client predicts.
type Motion struct {
	Pos    Vec
	Facing Angle
	Task   Verb  // the order being carried out; Stop when there is none
	Stall  int16 // grows while the unit gets nowhere, until it gives up
	Goal   Vec   // shared by the group that was ordered together
	Offset Vec   // the unit's own place, relative to Goal
}

// Walking reports whether the unit is on its way to a goal.
func (m *Motion) Walking() bool { return m.Task == Move || m.Task == AttackMove }

// Destination returns where a walking unit means to stop.
func (m *Motion) Destination() Vec { return m.Goal.Add(m.Offset) }

// begin puts task in place of whatever the unit was doing.
func (m *Motion) begin(task Verb) { m.Task, m.Stall = task, 0 }

// Find returns the unit with the given ID, or nil.
func Find(units []Unit, id UnitID) *Unit {
	i, ok := slices.BinarySearchFunc(units, id, func(u Unit, id UnitID) int { return cmp.Compare(u.ID, id) })
	if !ok {
		return nil
	}
	return &units[i]
}
