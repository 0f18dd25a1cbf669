package game

// Act is something that takes a unit's movement over for a while. Its task
// waits, and goes on afterward.
type Act struct {
	Doing    Doing
	Since    Tick // the step in which it began
	From, To Vec  // of a leap or a knockback; To is also what a wind-up faces
}

// Doing says what an [Act] is.
type Doing uint8

// The acts.
const (
	Nothing Doing = iota
	Dashing
	Leaping
	WindingUp
	Stunned // and, at first, flying back from a Slam
	doings
)

// Valid reports whether d is one of the acts.
func (d Doing) Valid() bool { return d < doings }

// Ground returns where the unit stands or, in mid-leap, where it will land.
func (m *Motion) Ground() Vec {
	if m.Act.Doing == Leaping {
		return m.Act.To
	}
	return m.Pos
}

// perform carries u's act on, and reports whether that decides its stride.
func (m *Mover) perform(u *Unit) (stride Vec, decided bool) {
	rate, act := m.rules.TickRate, &u.Act
	steps := m.tick - act.Since + 1 // with this one
	switch ability := &abilities[u.Kind]; {
	case act.Doing == Nothing:
		return Vec{}, false
	case act.Doing == Dashing && steps <= rate.Ticks(ability.Lasts):
		return Vec{}, false
	case act.Doing == WindingUp && steps <= rate.Ticks(ability.WindUp):
		if act.To != u.Pos {
			u.Facing = u.Facing.Turned(act.To.Sub(u.Pos).Angle(), 1, rate)
		}
		return Vec{}, true
	case act.Doing == Stunned && steps <= rate.Ticks(stunTime):
		if flight := rate.Ticks(knockbackTime); steps <= flight {
			stride = act.To.Sub(act.From).capped(knockback).Scale(1, int64(flight))
		}
		return stride, true
	case act.Doing == Leaping:
		return Vec{}, true // see fly
	}
	*act = Act{}
	return Vec{}, false
}

// fly moves a leaping unit, which nothing obstructs.
func (m *Mover) fly(u *Unit) {
	rate, way, was := m.rules.TickRate, u.Act.To.Sub(u.Act.From), u.Pos
	steps, whole := max(m.tick-u.Act.Since+1, 0), rate.Ticks(abilities[Hopper].Lasts)
	u.Pos = u.Act.From.Add(way.Scale(int64(min(steps, whole)), int64(whole)))
	u.Velocity, u.Facing = u.Pos.Sub(was).Scale(int64(rate), 1), u.Facing.Turned(way.Angle(), 2, rate)
	if steps >= whole {
		u.Act = Act{}
	}
}

// speed returns how fast u walks in this step, a second.
func (m *Mover) speed(u *Unit) Fixed {
	speed := stats[u.Kind].Speed
	if u.Act.Doing == Dashing {
		ramp := m.rules.TickRate.Ticks(dashRamp)
		speed += (dashSpeed - speed) * Fixed(min(max(m.tick-u.Act.Since+1, 0), ramp)) / Fixed(ramp)
	}
	return speed
}
