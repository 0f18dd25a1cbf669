package game

import (
	"cmp"

	"example.com/headstart/game/internal/route"
)

// Mover is the movement phase of a step, the one function that host and client
// share. It keeps only scratch space and caches, which change no
// result. It is not safe for concurrent use.
//
// Every unit decides from where the others stood when the step began, and
// another player's unit is to it nothing but a body. So one player's units,
// stepped among the bodies of the rest, move exactly as they do in the whole
// world. That is what lets a client predict its own army without knowing anyone
// else's orders.
type Mover struct {
	rules    Rules
	tick     Tick
	coasting bool

	// The table, as a step needs it for every unit.
	kinds   [MaxKinds]Stats
	reloads [MaxKinds]Tick

	scene

	// What came of the last step's orders.
	spells   []Spell
	verdicts []Verdict

	near     []int32
	solids   []*body
	knotted  []*body
	members  []*Unit
	places   []Vec
	growth   growth
	fence    fence
	searched [MaxPlayers + 1]int // by player: the points that this step's bypasses have tried
}

// NewMover returns a mover for matches under the given rules.
func NewMover(rules Rules) *Mover {
	rules.Kinds = rules.Kinds.orBuiltin()
	m := &Mover{rules: rules, kinds: rules.Kinds.rows, scene: newScene(rules.Terrain)}
	for kind := range m.reloads {
		m.reloads[kind] = rules.TickRate.Ticks(m.kinds[kind].Reload)
	}
	return m
}

func (m *Mover) stats(k Kind) *Stats { return &m.kinds[k] }

// Step applies orders to units and takes them from tick-1 to tick. others are
// the units that are not being stepped, as they stood at tick-1, sorted by ID.
func (m *Mover) Step(tick Tick, units []Unit, others []Body, orders []Order) {
	m.tick = tick
	m.rules.Terrain.routes.Begin(route.Step(tick))
	clear(m.searched[:])
	// This comes before the orders, since other players cannot know of a recall yet.
	m.set(&m.rules, units, others, m.looking())
	m.spells, m.verdicts = m.spells[:0], m.verdicts[:0]
	for i := range orders {
		m.verdicts = append(m.verdicts, m.obey(units, &orders[i]))
	}
	for i := range units {
		u := &units[i]
		m.bodies[i].firm = u.Task == Hold && u.Act.Doing != Stunned || u.Kind == Core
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

// looking reports whether units look for targets in this step.
func (m *Mover) looking() bool { return !m.rules.Peaceful && !m.coasting }

// steer turns u toward what it is after, and returns the stride that it would
// take with nobody in the way.
func (m *Mover) steer(u *Unit, self *body) Vec {
	u.Velocity = Vec{}
	self.engaged, self.thrown, self.resting, self.speed, self.aim = false, false, false, 0, Vec{}
	if u.Blinked == m.tick {
		return Vec{}
	}
	if u.Act.Doing != Nothing && u.Act.Doing != Dashing {
		stride := m.perform(u)
		u.Firing, u.Velocity = false, stride.Scale(int64(m.rules.TickRate), 1)
		self.engaged, self.thrown = true, true
		return stride
	}
	if u.Slain {
		m.endAttack(u)
	}
	stride := m.pick(u, self)
	m.tire(u, stride)
	return stride
}

// pick returns the stride of a unit that is free to choose it.
func (m *Mover) pick(u *Unit, self *body) Vec {
	if m.coasting && u.Target != 0 {
		self.engaged, self.aim = true, u.Destination()
		switch {
		case u.Firing:
			return Vec{}
		case u.Task != Attack:
			self.aim = u.Pos.Add(u.Facing.vec(4 * Tile))
			return m.head(u, self, cmp.Or(u.Bypass.Corner, self.aim))
		}
	} else if target := m.engage(u, self); target != nil {
		self.engaged, u.March.Via = true, Vec{} // a fight may carry it past
		return m.confront(u, self, target)
	}
	if self.aim = u.Destination(); !u.Walking() {
		self.resting = u.Task == Stop
		return Vec{}
	}
	return m.head(u, self, m.way(u))
}

// head returns u's stride toward a point, which it does not overshoot.
func (m *Mover) head(u *Unit, self *body, point Vec) Vec {
	rate, way := m.rules.TickRate, point.Sub(u.Pos)
	if way == (Vec{}) {
		return Vec{}
	}
	u.Facing = u.Facing.Turned(way.Angle(), 1, rate)
	self.speed = m.speed(u)
	u.Velocity = way.withLen(self.speed)
	stride := rate.stride(u.Velocity, m.tick)
	if way.Dot(way) <= stride.Dot(stride) {
		u.Velocity = way.Scale(int64(rate), 1)
		return way
	}
	return stride
}

// move takes u's step, and ends an act that has run its time.
func (m *Mover) move(u *Unit, self *body) {
	switch {
	case u.Blinked == m.tick: // the blink was all of its move
	case u.Act.Doing == Leaping:
		m.fly(u)
	case m.coasting && u.Firing: // how a scrum will jostle it is more than can be foreseen, and dear to work out
	case !self.firm:
		m.walk(u, self)
	}
	if u.Act.Doing != Nothing && m.elapsed(u) >= m.rules.TickRate.Ticks(u.Act.Doing.lasts(&m.stats(u.Kind).Ability)) {
		u.Act = Act{}
	}
}

// walk takes as much of u's stride as its neighbours and the walls allow.
func (m *Mover) walk(u *Unit, self *body) {
	var step Vec
	var met meeting
	m.solids = m.solids[:0]
	if self.want != (Vec{}) || !self.apart {
		if self.pace = m.pace(u); self.thrown {
			self.pace = max(self.pace, self.want.Len()+1)
		}
		step, met = m.jostle(self, !self.engaged && Tick(u.Stall) > stallWeight*m.rules.TickRate.Ticks(queuePatience/2))
	}
	if self.resting && met != (meeting{}) {
		step = m.settle(u, step, met)
	}
	if step != (Vec{}) {
		slid := m.rules.Terrain.slide(u.Pos, step).Sub(u.Pos)
		if slid != step && m.entered(self, slid) != nil {
			slid = Vec{} // a wall has turned it into something solid
		}
		u.Pos, step = u.Pos.Add(slid), slid
	}
	if step != self.want {
		u.Velocity = step.Scale(int64(m.rules.TickRate), 1)
	}
	switch {
	case self.resting || self.thrown:
	case u.Firing:
		u.Stall = 0
	case (len(m.solids) > 0 || u.Bypass.Corner != Vec{}) && m.bypass(u, self):
	case !self.engaged:
		m.arrive(u, self, step, met)
	case u.Task == Attack:
		m.persist(u, self, step)
	}
}
