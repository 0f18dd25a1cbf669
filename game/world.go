package game

// Rules is what stays fixed for a whole match.
type Rules struct {
	Terrain  *Terrain
	TickRate TickRate
}

// World is the whole state of a match, as only the host knows it.
type World struct {
	Rules Rules
	Tick  Tick
	Units []Unit

	mover  *Mover
	lastID UnitID
}

// NewWorld returns an empty world at tick 0.
func NewWorld(rules Rules) *World {
	return &World{Rules: rules, mover: NewMover(rules)}
}

// Spawn adds a unit at rest. The pointer is valid until the world next changes.
func (w *World) Spawn(player Player, kind Kind, at Vec) *Unit {
	w.lastID++
	w.Units = append(w.Units, Unit{
		ID: w.lastID, Player: player, Kind: kind, Hull: stats[kind].Hull,
		Motion: Motion{Pos: w.Rules.Terrain.clamp(at, stats[kind].Radius)},
	})
	return &w.Units[len(w.Units)-1]
}

// Step applies orders, in turn, and advances the world by one tick.
func (w *World) Step(orders []Order) {
	w.Tick++
	w.mover.Step(w.Tick, w.Units, nil, orders)
}
