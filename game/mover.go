package game

import "example.com/headstart/game/internal/route"

// Body is a unit as others see it. A [Mover] walks round bodies and never moves them.
type Body struct {
	ID     UnitID
	Player Player
	Kind   Kind
	Pos    Vec
}

// Mover is the movement phase of a step, the one function that host and client
// share. It keeps only scratch space and a cache of routes, which changes no
// result. It is not safe for concurrent use.
//
// Every unit decides from where the others stood when the step began, and
// another player's unit is to it nothing but a body. So one player's units,
// stepped among the bodies of the rest, move exactly as they do in the whole
// world. That is what lets a client predict its own army without knowing anyone
// else's orders.
type Mover struct {
	rules    Rules
	planner  *route.Planner
	tick     Tick
	coasting bool

	bodies   []body // the units being stepped, then the others
	stepped  int    // how many are of the first sort
	widest   Fixed  // the largest radius among them all
	contacts grid
	sights   grid

	// What came of the last step's orders.
	spells   []Spell
	verdicts []Verdict

	near    []int32
	solids  []*body
	members []*Unit
	places  []Vec
}

// body is a unit at the start of a step.
type body struct {
	Body
	team    Team
	firm    bool // it yields to nobody
	engaged bool // it is busy with an enemy, and not with its goal
	radius  Fixed
	pace    Fixed // the longest step that it can take
	want    Vec   // the stride that it means to take
}

// NewMover returns a mover for matches under the given rules.
func NewMover(rules Rules) *Mover {
	return &Mover{
		rules: rules, planner: route.NewPlanner(rules.Terrain.walls),
		contacts: newGrid(rules.Terrain, contactCells), sights: newGrid(rules.Terrain, sightCells),
	}
}

// Step applies orders to units and takes them from tick-1 to tick. others are
// the units that are not being stepped, as they stood at tick-1, sorted by ID.
func (m *Mover) Step(tick Tick, units []Unit, others []Body, orders []Order) {
	m.tick = tick
	m.spells, m.verdicts = m.spells[:0], m.verdicts[:0]
	for i := range orders {
		m.verdicts = append(m.verdicts, m.obey(units, &orders[i]))
	}

	m.bodies, m.stepped, m.widest = m.bodies[:0], len(units), 0
	m.contacts.clear()
	m.sights.clear()
	for i := range units {
		u := &units[i]
		m.place(u.Body(), u.Task == Hold && u.Act.Doing != Stunned || stats[u.Kind].Speed == 0)
	}
	for _, b := range others {
		m.place(b, true)
	}

	for i := range units {
		m.bodies[i].want = m.steer(&units[i], &m.bodies[i])
	}
	for i := range units {
		m.move(&units[i], &m.bodies[i])
	}
}

// Coast is Step for a caller that knows nothing of the other units. Those in a
// fight are taken to stay in it: firing where they stand, or chasing the way they face.
func (m *Mover) Coast(tick Tick, units []Unit, orders []Order) {
	m.coasting = true
	m.Step(tick, units, nil, orders)
	m.coasting = false
}

func (m *Mover) place(b Body, firm bool) {
	team, radius := m.rules.Team(b.Player), stats[b.Kind].Radius
	m.bodies = append(m.bodies, body{Body: b, team: team, radius: radius, firm: firm})
	m.widest = max(m.widest, radius)
	m.contacts.add(b.Pos, team)
	m.sights.add(b.Pos, team)
}

// steer turns u toward what it is after, and returns the stride that it would
// take with nobody in the way.
func (m *Mover) steer(u *Unit, self *body) Vec {
	u.Velocity = Vec{}
	stride, decided := m.perform(u)
	self.pace = max(m.speed(u)/Fixed(m.rules.TickRate), stride.Len()) + 1
	if decided {
		u.Firing, self.engaged = false, true
		u.Velocity = stride.Scale(int64(m.rules.TickRate), 1)
		return stride
	}
	if m.coasting && u.Target != 0 {
		self.engaged = true
		switch {
		case u.Firing:
			return Vec{}
		case u.Task != Attack:
			return m.head(u, u.Pos.Add(u.Facing.Vec(4*Tile)))
		}
	} else if target := m.engage(u, self); target != nil {
		self.engaged = true
		if u.Firing || self.firm || m.tooNear(self, target) {
			u.Facing = u.Facing.Turned(target.Pos.Sub(u.Pos).Angle(), 1, m.rules.TickRate)
			return Vec{}
		}
		return m.head(u, m.way(u.Pos, target.Pos, target.Pos.tileCentre()))
	}
	if !u.Walking() {
		return Vec{}
	}
	place := u.Destination()
	point := m.way(u.Pos, place, u.Goal)
	if point != place && u.Pos.Within(u.Offset.Len()+2*Tile, place) {
		// So near its own place, the group's route may lead away from it, and the
		// unit would dither between the two. From here on it has a route of its own.
		u.Goal, u.Offset = place, Vec{}
		point = m.way(u.Pos, place, place)
	}
	return m.head(u, point)
}

// way returns the point to walk straight at: place if nothing is in between, or
// else the next on the route to goal, which is near it.
func (m *Mover) way(from, place, goal Vec) Vec {
	if m.rules.Terrain.clear(from, place) {
		return place
	}
	return vecOf(m.planner.Next(from.point(), goal.point()))
}

// head returns u's stride toward a point, which it does not overshoot.
func (m *Mover) head(u *Unit, point Vec) Vec {
	rate, way := m.rules.TickRate, point.Sub(u.Pos)
	if way == (Vec{}) {
		return Vec{}
	}
	u.Facing = u.Facing.Turned(way.Angle(), 1, rate)
	u.Velocity = way.withLen(m.speed(u))
	stride := rate.stride(u.Velocity, m.tick)
	if way.dot(way) <= stride.dot(stride) {
		u.Velocity = way.Scale(int64(rate), 1)
		return way
	}
	return stride
}

// move takes as much of u's stride as its neighbours and the walls allow.
func (m *Mover) move(u *Unit, self *body) {
	if u.Act.Doing == Leaping {
		m.fly(u)
		return
	}
	if self.firm {
		return
	}
	step := m.jostle(self)
	if step != (Vec{}) {
		u.Pos = m.rules.Terrain.slide(u.Pos, step)
		step = u.Pos.Sub(self.Pos)
	}
	if step != self.want {
		u.Velocity = step.Scale(int64(m.rules.TickRate), 1)
	}
	if u.Walking() && !self.engaged {
		m.arrive(u, self, step)
	}
}
