package game

import "time"

const (
	// A unit this near its destination settles for where it is sooner than
	// fight for the spot. Farther off it waits for the way to clear, and longest
	// where only friends are in it: a queue at a gap is slow, but it moves.
	settleRadius   = 3 * Tile / 2
	settlePatience = 300 * time.Millisecond
	blockPatience  = 3 * time.Second
	queuePatience  = 10 * time.Second

	// stallWeight is what a bad step adds to Stall, where a good one takes one
	// off, so that a unit that only shuffles to and fro also gives up.
	stallWeight = 2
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

// arrive ends u's walk if the step that it has just taken brought it to its
// destination, or was the last of too many that brought it no nearer.
func (m *Mover) arrive(u *Unit, self *body, step Vec) {
	destination := u.Destination()
	if self.Pos.Add(self.want) == destination || m.taken(self, destination) {
		m.proceed(u)
		return
	}
	// A step between good and bad counts as neither. Shoved sideways by turns,
	// a unit can go round in a circle with each step gaining a little.
	switch gained, whole := step.dot(self.want), self.want.dot(self.want); {
	case 8*gained >= 7*whole:
		u.Stall = max(u.Stall-1, 0)
	case 2*gained < whole:
		u.Stall += stallWeight
		if Tick(u.Stall) >= stallWeight*m.rules.TickRate.Ticks(m.patience(u)) {
			m.proceed(u)
		}
	}
}

// patience returns for how long u, which has just walked, puts up with getting nowhere.
func (m *Mover) patience(u *Unit) time.Duration {
	switch {
	case u.Pos.Within(settleRadius, u.Destination()):
		return settlePatience
	case len(m.solids) > 0:
		return blockPatience
	default:
		return queuePatience
	}
}
