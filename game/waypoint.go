package game

// MaxWaypoints is how many places a unit can have queued after its goal.
const MaxWaypoints = 8

// Waypoint is a queued place, to 1/32 tile, and whether to fight on the way
// there. It is packed to keep units small. Zero is none.
type Waypoint int32

const (
	waypointShift = 3  // low bits of a coordinate that are dropped
	waypointBits  = 15 // bits that are kept
	waypointMask  = 1<<waypointBits - 1
	waypointFight = 1 << (2 * waypointBits)
)

// newWaypoint takes a place where a unit fits, which is never the map's corner.
func newWaypoint(place Vec, verb Verb) Waypoint {
	w := Waypoint(place.X>>waypointShift) | Waypoint(place.Y>>waypointShift)<<waypointBits
	if verb != Move {
		w |= waypointFight
	}
	return w
}

// Place returns where the waypoint is.
func (w Waypoint) Place() Vec {
	return Vec{Fixed(w&waypointMask) << waypointShift, Fixed(w>>waypointBits&waypointMask) << waypointShift}
}

// Verb returns Move or AttackMove.
func (w Waypoint) Verb() Verb {
	if w&waypointFight != 0 {
		return AttackMove
	}
	return Move
}

// queue adds w after the others or, if there is no room, in place of the last.
func (m *Motion) queue(w Waypoint) {
	i := 0
	for i < MaxWaypoints-1 && m.Waypoints[i] != 0 {
		i++
	}
	m.Waypoints[i] = w
}

// proceed ends u's walk, and starts the next that is queued.
func (m *Mover) proceed(u *Unit) {
	next := u.Waypoints[0]
	if next == 0 {
		u.begin(Stop)
		return
	}
	copy(u.Waypoints[:], u.Waypoints[1:])
	u.Waypoints[MaxWaypoints-1] = 0
	speed := u.March.Speed
	if u.begin(next.Verb()); u.Task == AttackMove {
		u.March.Speed = speed
	}
	terrain := m.rules.Terrain
	if u.Goal = terrain.reachable(u.Pos, next.Place()); !terrain.clear(u.Goal, u.Destination()) {
		u.Offset = Vec{}
	}
}
