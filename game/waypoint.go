package game

import "encoding/binary"

// MaxWaypoints is how many orders a unit can have queued after the one in hand.
const MaxWaypoints = 64

// Waypoint is an order that waits its turn.
type Waypoint struct {
	Verb   Verb // one that walks
	Place  Vec
	Target UnitID // for Attack
	Pace   Fixed  // as [March.Speed]
	// Spread is how many tiles from Place the group may stand. A unit keeps its place
	// from the walk before, unless that was in a group too wide for this one.
	Spread uint8
}

// Waypoints is a unit's queue. It is a string because one never changes and can be
// compared: a unit stays small, a group shares one queue, and a saved unit needs no copy of it.
type Waypoints string

const waypointBytes = 16

// Len returns how many waypoints there are.
func (q Waypoints) Len() int { return len(q) / waypointBytes }

// At returns a waypoint, counting from 0.
func (q Waypoints) At(i int) Waypoint {
	b, bits := []byte(q[i*waypointBytes:][:waypointBytes]), binary.LittleEndian
	return Waypoint{
		Place:  Vec{Fixed(bits.Uint32(b)), Fixed(bits.Uint32(b[4:]))},
		Target: UnitID(bits.Uint32(b[8:])), Pace: Fixed(bits.Uint16(b[12:])), Verb: Verb(b[14]), Spread: b[15],
	}
}

// From returns the waypoints from the given one on.
func (q Waypoints) From(i int) Waypoints { return q[i*waypointBytes:] }

// With returns q with w at its end.
func (q Waypoints) With(w Waypoint) Waypoints {
	var b [waypointBytes]byte
	bits := binary.LittleEndian
	bits.PutUint32(b[:], uint32(w.Place.X))
	bits.PutUint32(b[4:], uint32(w.Place.Y))
	bits.PutUint32(b[8:], uint32(w.Target))
	bits.PutUint16(b[12:], uint16(w.Pace))
	b[14], b[15] = byte(w.Verb), w.Spread
	return q + Waypoints(b[:])
}

// Admits reports whether there is room to queue an order. A patrol takes a second
// waypoint for its way back, unless it adds to one that has that already.
func (q Waypoints) Admits(verb Verb) bool {
	if verb == Patrol && !q.loops() {
		return q.Len()+2 <= MaxWaypoints
	}
	return q.Len() < MaxWaypoints
}

// loops reports whether q ends in a patrol. Its last waypoint is then the way back.
func (q Waypoints) loops() bool { return q != "" && q.At(q.Len()-1).Verb == Patrol }

// growth is the last queue that a mover made. The rest of a group want the same, and can share it.
type growth struct {
	from, to Waypoints
	added    Waypoint
}

// grown returns q.With(w).
func (m *Mover) grown(q Waypoints, w Waypoint) Waypoints {
	if m.growth.from != q || m.growth.added != w {
		m.growth = growth{q, q.With(w), w}
	}
	return m.growth.to
}

// queue has a walking unit do w after all else.
func (m *Mover) queue(u *Unit, w Waypoint) {
	q := u.Waypoints
	if !q.Admits(w.Verb) {
		m.snag(u, QueueFull)
		return
	}
	if w.Verb != Patrol {
		u.Waypoints = m.grown(q, w)
		return
	}
	back := w
	back.Place = u.Goal
	if q != "" {
		back.Place = q.At(q.Len() - 1).Place
	}
	if q.loops() {
		q = q[:len(q)-waypointBytes]
	}
	u.Waypoints = m.grown(q, w).With(back)
}

// patrol gives a group that is setting off on w its way back. With nowhere to go, it only goes there.
func (m *Mover) patrol(group []*Unit, w Waypoint) {
	goal := w.Place
	w.Place = m.rules.Terrain.reachable(goal, centreOf(group))
	for _, u := range group {
		if w.Place.Within(Tile, goal) {
			u.Task = AttackMove
		} else {
			u.Waypoints = m.grown("", w)
		}
	}
}

// proceed ends u's task, and starts the next that is queued. A patrol goes round
// because each leg, once it is walked, joins the end of the queue again.
func (m *Mover) proceed(u *Unit) {
	if u.Task == Patrol && u.Waypoints.loops() && u.Waypoints.At(0).Verb == Patrol {
		next := u.Waypoints.At(0)
		walked := next
		walked.Place = u.Goal
		u.Waypoints = m.grown(u.Waypoints.From(1), walked)
		m.follow(u, next)
		return
	}
	for u.Waypoints != "" {
		next := u.Waypoints.At(0)
		if u.Waypoints = u.Waypoints.From(1); next.Verb != Attack || !m.gone(u.Player, next.Target, next.Place) {
			m.follow(u, next)
			return
		}
	}
	u.begin(Stop)
}

// follow starts u on a waypoint, in the place that it had in its group if there is room for that.
func (m *Mover) follow(u *Unit, w Waypoint) {
	terrain := m.rules.Terrain
	u.begin(w.Verb)
	u.Target, u.March.Speed = w.Target, w.Pace
	u.Goal = terrain.reachable(u.Ground(), w.Place)
	if !u.Destination().Within(Fixed(w.Spread)*Tile, u.Goal) || !terrain.Clear(u.Goal, u.Destination()) {
		u.Offset = Vec{}
	}
}
