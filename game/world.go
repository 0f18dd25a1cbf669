package game

// World is the whole state of a match, as only the host knows it. Even its
// methods that only report are not safe for concurrent use.
type World struct {
	Rules Rules
	State
	// Past, if set, lets a cast hit what its caster saw.
	Past Past
	// Strict holds a hit on a neutral unit to the same test as one on a player's.
	Strict bool

	mover  *Mover
	vision vision
	found  []int32
}

// State is all of a world that changes. Replays keep it by the names of its fields, and of those within them.
type State struct {
	Tick    Tick
	Units   []Unit
	Pending []Spell // winding up, or in the air
	Ledger
}

// Ledger is a world's economies, scores and wells.
type Ledger struct {
	economies [MaxPlayers + 1]Economy // by player
	tallies   [MaxPlayers + 1]Tally   // by player
	out       [MaxPlayers + 1]bool    // by player
	scores    [MaxPlayers + 1]Score   // by team
	wells     [MaxWells]Well
	conceding teamSet
	result    Result
	lastID    UnitID // of the units that were placed, not built
}

// Restore puts a world into a state, of which it takes a copy. It then steps on as the world that had that state would.
func (w *World) Restore(s *State) {
	w.State = State{s.Tick, append(w.Units[:0], s.Units...), append(w.Pending[:0], s.Pending...), s.Ledger}
	w.vision.forget()
}

// NewWorld returns an empty world at tick 0. The rules need a terrain and a tick rate.
func NewWorld(rules Rules) *World {
	rules.Terrain, rules.Kinds = rules.Terrain.fresh(), rules.Kinds.orBuiltin()
	return &World{Rules: rules, mover: NewMover(rules), vision: vision{eyes: newGrid(rules.Terrain, sightCells)}}
}

// Spawn places a unit at rest, as near to a place as the walls allow. It is for
// setting a match up, and must not be called once a Core has built anything.
// The pointer is valid until the world next changes.
func (w *World) Spawn(player Player, kind Kind, at Vec) *Unit {
	w.lastID++
	u := w.newUnit(w.lastID, player, kind, w.Rules.Terrain.Nearest(at))
	if player == Neutral {
		u.Goal = u.Pos // its post
	}
	if kind == Core {
		w.economies[player].Rally = w.forecourt(u.Pos)
	}
	w.vision.forget()
	w.Units = append(w.Units, u)
	return &w.Units[len(w.Units)-1]
}

func (w *World) stats(k Kind) *Stats { return &w.Rules.Kinds.rows[k] }

func (w *World) newUnit(id UnitID, player Player, kind Kind, at Vec) Unit {
	return Unit{ID: id, Player: player, Kind: kind, Hull: w.stats(kind).Hull, Shield: w.stats(kind).Shield, Motion: Motion{Pos: at}}
}

// Result returns how the match has ended, if it has.
func (w *World) Result() Result { return w.result }

// Step applies orders, in turn, and advances the world by one tick. Once the
// match is over, only the tick moves.
func (w *World) Step(orders []Order) {
	w.Tick++
	if w.result.Over() {
		w.mover.spells, w.mover.verdicts = nil, make([]Verdict, len(orders))
		return
	}
	for i := range orders {
		if o := orders[i]; o.Player <= MaxPlayers {
			o.To = w.Rules.Terrain.Clamp(o.To)
			w.economies[o.Player].Apply(w.Rules.Kinds, &o)
		}
	}
	w.mover.Step(w.Tick, w.Units, nil, orders)
	w.resolve()
	w.fight()
	w.contest()
	if len(w.Rules.Starts) > 0 {
		w.judge()
	}
	w.mend()
	if !w.result.Over() {
		w.produce()
	}
	w.vision.forget()
}
