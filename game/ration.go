package game

// effort is work for the host, in about a microsecond.
type effort int

const (
	effortPerStep effort = 10_000
	// What an order costs: something by itself, more for each unit that it names and,
	// if it may need a new route, for the goal's surroundings and for the size of the map.
	effortPerOrder effort = 5
	effortPerUnit  effort = 1
	effortPerRoute effort = 100
	gatesPerEffort        = 16
)

// Ration counts what one player's orders cost in one step, so that whoever hands
// them in can keep back the rest of a flood for the next. A person never clicks
// fast enough to use it up. The zero value is a whole ration.
type Ration struct{ spent effort }

// Take reports whether there is room for one more order, and if so counts it. There always is for the first.
func (r *Ration) Take(t *Terrain, o *Order) bool {
	if r.spent >= effortPerStep {
		return false
	}
	r.spent += effortPerOrder + effortPerUnit*effort(len(o.Units))
	if gates := t.walls.Gates(); gates > 0 && (o.Verb.Walks() || o.Verb == Cast) {
		r.spent += effortPerRoute + effort(gates/gatesPerEffort)
	}
	return true
}
