package game

import "time"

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

// lasts returns how long the act takes a unit with some ability.
func (d Doing) lasts(ability *Ability) time.Duration {
	switch d {
	case WindingUp:
		return ability.WindUp
	case Stunned:
		return stunTime
	default:
		return ability.Lasts
	}
}

// elapsed returns how many steps u's act has taken, counting this one.
func (m *Mover) elapsed(u *Unit) Tick { return max(m.tick-u.Act.Since+1, 0) }

// perform returns the stride of a unit whose act leaves it no say.
func (m *Mover) perform(u *Unit) Vec {
	rate, act := m.rules.TickRate, &u.Act
	if act.Doing == WindingUp && m.stats(u.Kind).Ability.Aimed() && act.To != u.Pos {
		u.Facing = u.Facing.Turned(act.To.Sub(u.Pos).Angle(), 1, rate)
	}
	if flight := rate.Ticks(knockbackTime); act.Doing == Stunned && m.elapsed(u) <= flight {
		return act.To.Sub(act.From).capped(knockback).Scale(1, int64(flight))
	}
	return Vec{}
}

// fly moves a leaping unit, which nothing obstructs.
func (m *Mover) fly(u *Unit) {
	rate, way, was := m.rules.TickRate, u.Act.To.Sub(u.Act.From), u.Pos
	whole := max(rate.Ticks(m.stats(u.Kind).Ability.Lasts), 1)
	u.Pos = u.Act.From.Add(way.Scale(int64(min(m.elapsed(u), whole)), int64(whole)))
	u.Velocity = u.Pos.Sub(was).Scale(int64(rate), 1)
	if way != (Vec{}) {
		u.Facing = u.Facing.Turned(way.Angle(), 2, rate)
	}
}

// speed returns how fast u walks in this step, a second.
func (m *Mover) speed(u *Unit) Fixed {
	speed := u.cruise(m.stats(u.Kind))
	if u.Act.Doing == Dashing {
		ramp := m.rules.TickRate.Ticks(dashRamp)
		speed += (dashSpeed - speed) * Fixed(min(m.elapsed(u), ramp)) / Fixed(ramp)
	}
	return speed
}

// pace returns the longest stride that u can take in this step.
func (m *Mover) pace(u *Unit) Fixed { return m.speed(u)/Fixed(m.rules.TickRate) + 1 }
