package game

import "time"

// What an order costs a host: something by itself, more for each unit that it names and,
// if it may need a new route, for the goal's surroundings and for the size of the map.
const (
	costPerOrder = 5 * time.Microsecond
	costPerUnit  = time.Microsecond
	costPerRoute = 100 * time.Microsecond
	costPerGate  = time.Microsecond / 16
)

// Ration is the cost of one player's orders that a step takes. Whoever hands them in keeps
// back the rest of a flood for the next. A person never clicks fast enough to use it up.
const Ration = 10 * time.Millisecond

// Cost estimates the time that an order takes on some ground.
func (o *Order) Cost(t *Terrain) time.Duration {
	cost := costPerOrder + costPerUnit*time.Duration(len(o.Units))
	if gates := t.walls.Gates(); gates > 0 && (o.Verb.Walks() || o.Verb == Cast) {
		cost += costPerRoute + costPerGate*time.Duration(gates)
	}
	return cost
}
