package game

import (
	"slices"
	"time"
)

const (
	// A unit this near its destination settles for where it is sooner than
	// fight for the spot. Farther off it waits for the way to clear, and longest
	// where only friends are in it: a queue at a gap is slow, but it moves.
	settleRadius   = 3 * Tile / 2
	settlePatience = 300 * time.Millisecond
	noWayPatience  = time.Second // once a search has found no way round its own player's units
	blockPatience  = 3 * time.Second
	queuePatience  = 10 * time.Second

	// stallWeight is what a bad step adds to Stall, where a good one takes one
	// off, so that a unit that only shuffles to and fro also gives up.
	stallWeight = 2

	// jostlePatience is how long a resting unit makes room for others that rest. A
	// crowd spreads in less; one that has no room to would otherwise shake for ever.
	jostlePatience = 12 * time.Second
)

// taken reports whether a place lies under a solid that self has come up against.
func (m *Mover) taken(self *body, place Vec) bool {
	for _, solid := range m.solids {
		if solid.Pos.Within(solid.radius+self.radius-1, place) {
			return true
		}
	}
	return false
}

// arrive ends u's walk if the step that it has just taken brought it to its destination,
// or to the back of the crowd there, or was the last of too many that brought it no nearer.
func (m *Mover) arrive(u *Unit, self *body, step Vec, met meeting) {
	destination := u.Destination()
	switch {
	case self.Pos.Add(self.want) != destination && !m.taken(self, destination) && (!met.queue || u.Task == Attack):
		m.persist(u, self, step)
	case u.Task == Attack:
		m.giveUp(u, LostTarget)
	default:
		m.proceed(u)
	}
}

// persist counts a step for or against u's patience, and ends its task once that has run out.
func (m *Mover) persist(u *Unit, self *body, step Vec) {
	// A step between good and bad counts as neither. Shoved sideways by turns,
	// a unit can go round in a circle with each step gaining a little.
	switch gained, whole := step.Dot(self.want), self.want.Dot(self.want); {
	case whole > 0 && 8*gained >= 7*whole:
		u.Stall = max(u.Stall-1, 0)
	case whole == 0 || 2*gained < whole:
		u.Stall += stallWeight
		patience := m.patience(u, self)
		switch {
		case Tick(u.Stall) < stallWeight*m.rules.TickRate.Ticks(patience):
		case patience != settlePatience:
			m.giveUp(u, Blocked)
		case u.Task == Attack:
			m.giveUp(u, LostTarget)
		default:
			m.proceed(u)
		}
	}
}

// patience returns for how long u, which has just walked, puts up with getting nowhere.
func (m *Mover) patience(u *Unit, self *body) time.Duration {
	switch {
	case self.engaged && m.tick >= u.Bypass.Retry: // there is a scrum round its target
		return queuePatience
	case self.engaged:
		return blockPatience
	case u.Pos.Within(settleRadius, u.Destination()) && u.Bypass.Corner == Vec{} && m.rules.Terrain.Sees(u.Pos, u.Destination()):
		return settlePatience
	case u.Bypass.Retry != 0 && m.fenced(self):
		return noWayPatience
	case slices.ContainsFunc(m.solids, func(b *body) bool { return !b.holds(self) }):
		return blockPatience
	default:
		return queuePatience
	}
}

// giveUp drops u's task, and leaves its player the reason.
func (m *Mover) giveUp(u *Unit, why Why) {
	m.snag(u, why)
	if m.proceed(u); u.Task == Stop {
		m.takePost(u)
	}
}

// settle returns as much of a step as a resting unit still takes, when friends push it.
func (m *Mover) settle(u *Unit, step Vec, met meeting) Vec {
	switch {
	case met.walker:
		u.Stall = 0
	case Tick(u.Stall) >= m.rules.TickRate.Ticks(jostlePatience):
		return Vec{}
	default:
		u.Stall++
	}
	return step
}
