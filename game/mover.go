package game

// Body is a unit as others see it. A [Mover] walks round bodies and never moves them.
type Body struct {
	ID     UnitID
	Player Player
	Kind   Kind
	Pos    Vec
}

// Mover is the movement phase of a step, the one function that host and client
// share. It keeps only scratch space, and is not safe for concurrent use.
//
// Every unit decides from where the others stood when the step began, and an
// enemy is to it nothing but a body. So one player's units, stepped among the
// bodies of the rest, move exactly as they do in the whole world. That is what
// lets a client predict its own army without knowing anyone else's orders.
type Mover struct {
	rules Rules
	tick  Tick

	bodies  []body // the units being stepped, then the others
	grid    grid
	near    []int32
	solids  []*body
	members []*Unit
	places  []Vec
}

// body is a unit at the start of a step.
type body struct {
	Body
	radius Fixed
	want   Vec  // the stride that it means to take
	firm   bool // it yields to nobody
}

const contactCellShift = 8 // cells of one tile

// NewMover returns a mover for matches under the given rules.
func NewMover(rules Rules) *Mover {
	return &Mover{rules: rules, grid: newGrid(rules.Terrain, contactCellShift)}
}

// Step applies orders to units and takes them from tick-1 to tick. others are
// the units that are not being stepped, as they stood at tick-1.
func (m *Mover) Step(tick Tick, units []Unit, others []Body, orders []Order) {
	m.tick = tick
	for i := range orders {
		m.obey(units, &orders[i])
	}

	m.bodies = m.bodies[:0]
	m.grid.clear()
	for i := range units {
		u := &units[i]
		m.place(Body{u.ID, u.Player, u.Kind, u.Pos}, u.Task == Hold)
	}
	for _, b := range others {
		m.place(b, true)
	}

	for i := range units {
		m.bodies[i].want = m.steer(&units[i])
	}
	for i := range units {
		m.move(&units[i], &m.bodies[i])
	}
}

func (m *Mover) place(b Body, firm bool) {
	m.bodies = append(m.bodies, body{Body: b, radius: stats[b.Kind].Radius, firm: firm})
	m.grid.add(b.Pos)
}

// steer turns u toward where it is going, and returns the stride that it would
// take with nobody in the way.
func (m *Mover) steer(u *Unit) Vec {
	u.Velocity = Vec{}
	if !u.Walking() {
		return Vec{}
	}
	rate, way := m.rules.TickRate, u.Destination().Sub(u.Pos)
	if way == (Vec{}) {
		return Vec{}
	}
	u.Facing = u.Facing.Turned(way.Angle(), 1, rate)
	u.Velocity = way.withLen(stats[u.Kind].Speed)
	stride := rate.stride(u.Velocity, m.tick)
	if way.dot(way) <= stride.dot(stride) {
		u.Velocity = way.Scale(int64(rate), 1)
		return way
	}
	return stride
}

// move takes as much of u's stride as its neighbours and the terrain allow.
func (m *Mover) move(u *Unit, self *body) {
	step := self.want
	if !self.firm {
		step = m.jostle(self)
	}
	if step != (Vec{}) {
		u.Pos = m.rules.Terrain.clamp(u.Pos.Add(step), self.radius)
		step = u.Pos.Sub(self.Pos)
	}
	if step != self.want {
		u.Velocity = step.Scale(int64(m.rules.TickRate), 1)
	}
	if u.Walking() {
		m.arrive(u, self, step)
	}
}
