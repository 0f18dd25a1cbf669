package game

import "time"

const (
	// A unit this near its destination settles for where it is sooner than
	// fight for the spot; farther off, it waits longer for the way to clear.
	settleRadius   = 3 * Tile / 2
	settlePatience = 300 * time.Millisecond
	blockPatience  = 3 * time.Second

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
	if 2*step.dot(self.want) >= self.want.dot(self.want) {
		u.Stall = max(u.Stall-1, 0)
		return
	}
	u.Stall += stallWeight
	patience := blockPatience
	if u.Pos.Within(settleRadius, destination) {
		patience = settlePatience
	}
	if Tick(u.Stall) >= stallWeight*m.rules.TickRate.Ticks(patience) {
		m.proceed(u)
	}
}
