package game

import (
	"slices"
	"time"
)

const (
	// shieldDelay is how long a unit must go unhurt before its shield refills.
	shieldDelay = 4 * time.Second
	// The shield then comes back in a few large steps, which are cheaper to send than a trickle.
	shieldPulse  = 500 * time.Millisecond
	shieldPulses = 8
)

// NextShot returns the first tick, from the given one on, in whose step a unit
// shoots if it is firing.
//
// Every gun keeps its own steady beat, so a unit needs no timer, and a client can
// time the shots of any unit that it knows to be firing without being told of each.
func (r *Rules) NextShot(id UnitID, kind Kind, tick Tick) Tick {
	return nextBeat(id, r.TickRate.Ticks(r.Kinds.Stats(kind).Reload), tick)
}

func nextBeat(id UnitID, period, tick Tick) Tick {
	phase := Tick(uint32(id)*2654435761>>16) % period
	return tick + (phase-tick%period+period)%period
}

// fight is the damage phase. Every shot of a step lands before anyone dies of it.
func (w *World) fight() {
	for i := range w.Units {
		u := &w.Units[i]
		if u.Firing && nextBeat(u.ID, w.mover.reloads[u.Kind], w.Tick) == w.Tick {
			if target := Find(w.Units, u.Target); target != nil && target.Blinked != w.Tick {
				w.shoot(u, target)
			}
		}
	}
}

func (w *World) shoot(u, target *Unit) {
	gun := w.stats(u.Kind)
	if gun.Splash == 0 {
		w.hurt(target, gun.Damage, u.Player)
		return
	}
	for _, i := range w.near(target.Pos, gun.Splash) {
		if other := &w.Units[i]; w.Rules.Hostile(u.Player, other.Player) && other.Pos.Within(gun.Splash, target.Pos) &&
			w.Rules.Terrain.Sees(target.Pos, other.Pos) {
			w.hurt(other, gun.Damage, u.Player)
		}
	}
}

// near returns the index of every unit within reach of p, and of some just beyond. It
// serves between a step's movement and its deaths.
func (w *World) near(p Vec, reach Fixed) []int32 {
	// The grid is from before the units moved, which none did by more than this,
	// except by a blink: that takes a unit out of reach for its one step.
	const moved = Tile / 2
	w.found = w.mover.contacts.near(w.found[:0], p, reach+moved, everyTeam)
	return w.found
}

// hurt deals one hit: the shield takes what it can, and the hull the rest.
func (w *World) hurt(u *Unit, damage Health, by Player) {
	if u.Hull == 0 {
		return
	}
	damage = max(damage-w.stats(u.Kind).Armour, 1)
	absorbed := min(damage, u.Shield)
	u.Shield -= absorbed
	u.Hull = max(u.Hull-(damage-absorbed), 0)
	u.calm = w.Tick + w.Rules.TickRate.Ticks(shieldDelay)
	if u.Hull == 0 && u.Player != Neutral {
		w.tallies[by].Killed++
		w.tallies[u.Player].Lost++
	}
}

// mend refills shields and takes away the dead.
func (w *World) mend() {
	pulse, deaths := w.Tick%w.Rules.TickRate.Ticks(shieldPulse) == 0, false
	for i := range w.Units {
		u := &w.Units[i]
		deaths = deaths || u.Hull == 0
		if pulse && w.Tick >= u.calm {
			full := w.stats(u.Kind).Shield
			u.Shield = min(u.Shield+(full+shieldPulses-1)/shieldPulses, full)
		}
	}
	if deaths {
		w.bury()
	}
}

// bury takes away the dead, and tells those that were sent to attack one if their team saw it fall.
func (w *World) bury() {
	w.vision.forget()
	for i := range w.Units {
		if u := &w.Units[i]; u.Task == Attack && !u.Slain { // one that is busy with an act may not have gone on yet
			target := Find(w.Units, u.Target)
			u.Slain = target != nil && target.Hull == 0 && (u.Firing || w.seesPlace(u.Player, target.Pos))
		}
	}
	w.Units = slices.DeleteFunc(w.Units, func(u Unit) bool { return u.Hull == 0 })
}
