package game

import (
	"cmp"
	"sort"
)

// UnitID names a unit for a whole match. Units are numbered from 1, and each
// player's later units have higher numbers.
type UnitID uint32

// MaxUnits is the most units that a world holds.
const MaxUnits = 20_000

// Unit is the whole state of one unit. It is a plain value, so saving units
// is copying a slice. Every slice of units is sorted by ID. The tags say how its
// own player is sent it; see package replicate.
type Unit struct {
	ID     UnitID `net:"id"`
	Player Player
	Kind   Kind
	Motion
	Hull   Health `net:"confirmed"`
	Shield Health `net:"confirmed"`

	// Velocity is how the unit moved in the last step, a second. It is a
	// report for onlookers: no step reads it.
	Velocity Vec `net:"-"`

	// Only the host knows these.
	calm Tick `net:"stored"` // from when its shield refills
	born Tick `net:"stored"` // when it was built, or zero if it was there at the start
}

// Motion is the part of a unit that movement changes, and so the part that a
// client predicts. Choosing a target, chasing it and halting in range are all movement.
type Motion struct {
	Pos    Vec   `net:"position,unit=256,"`
	Facing Angle `net:"angle,"`
	Task   Verb  // the order being carried out; Stop when there is none
	// Stall grows while the unit gets nowhere, until it gives up. With no task, it
	// grows while the unit is jostled, until it stays put.
	Stall int16
	// Chase counts the steps for which it has been led off its way or, below zero,
	// those for which it will not be again.
	Chase     int16
	Firing    bool // it has Target in range
	Slain     bool // the Target of its Attack was seen to die. Only the host can tell
	Target    UnitID
	Goal      Vec // shared by the group that was ordered together
	Offset    Vec // the unit's own place, relative to Goal
	March     March
	Bypass    Bypass
	Waypoints Waypoints `net:"max=1024"` // what to do after that
	Snag      Snag

	Act     Act
	Ready   Tick // from when its ability can be cast again
	Blinked Tick `net:"jump"` // the last step in which it was recalled, and so did not walk to where it is
}

// Walking reports whether the unit has a goal to reach, even if a fight is holding it up.
func (m *Motion) Walking() bool { return m.Task.Walks() }

// Striding reports whether the unit is trying to move: toward its goal, or after a target.
func (m *Motion) Striding() bool { return !m.Firing && (m.Walking() || m.Target != 0) }

// Destination returns where a walking unit means to stop, or the post of an idle one that is in a fight.
func (m *Motion) Destination() Vec { return m.Goal.Add(m.Offset) }

// begin puts task in place of whatever the unit was doing.
func (m *Motion) begin(task Verb) {
	m.Task, m.Stall, m.Chase, m.March, m.Bypass = task, 0, 0, March{}, Bypass{}
	m.Target, m.Firing, m.Slain = 0, false, false
}

// Born returns the tick in which the unit was built, or zero if it was there at the start.
func (u *Unit) Born() Tick { return u.born }

// asBody returns u as others see it.
func (u *Unit) asBody() Body { return Body{ID: u.ID, Player: u.Player, Kind: u.Kind, Pos: u.Pos} }

// Find returns the unit with the given ID, or nil.
func Find(units []Unit, id UnitID) *Unit {
	if i, ok := indexOf(units, id); ok {
		return &units[i]
	}
	return nil
}

// indexOf returns where a unit is, or belongs. The search of package slices
// would copy each unit that it looks at.
func indexOf(units []Unit, id UnitID) (int, bool) {
	return sort.Find(len(units), func(i int) int { return cmp.Compare(id, units[i].ID) })
}
