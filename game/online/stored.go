package online

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
)

// stored is what a replay keeps of each tick. Its tables are named for their types, and their
// columns for those types' fields, so none of them may be renamed; see package record.
type stored struct {
	game.State
	spells  []game.Spell // that were accepted in the step
	orders  []Given
	seen    []seen
	scripts []script
}

// script is a side that a scenario plays, and the age of the view that it aims its casts by.
type script struct {
	Player game.Player `net:"id"`
	Lag    record.Milliseconds
}

// Given is an order that a step was given, by a person or a bot.
type Given struct {
	Player game.Player
	Verb   game.Verb
	// Unit is the first of those that it named, and Units how many it did.
	Unit    game.UnitID
	Units   int32
	To      game.Vec
	Target  game.UnitID
	Kind    game.Kind
	Behind  game.Lag // as in a [game.Claim]
	Verdict game.Verdict
}

// summarize returns the part of a [Given] that is known before the step.
func summarize(o *game.Order, rules *game.Rules) Given {
	given := Given{Player: o.Player, Verb: o.Verb, Units: int32(len(o.Units)), To: rules.Terrain.Clamp(o.To), Target: o.Target, Kind: o.Kind}
	if len(o.Units) > 0 {
		given.Unit = o.Units[0]
	}
	return given
}

// seen is a unit that the fog does not hide from all of its enemies. Vision
// is kept, and not worked out again, since its rules may have changed by then.
type seen struct {
	ID game.UnitID `net:"id"`
	By uint8       // a bit for each player that sees it, and is not on its team
}

func storedParts(rules *game.Rules) []replicate.Part[state] {
	terrain, kinds := rules.Terrain, rules.Kinds
	validSpell := func(s *game.Spell) bool { return validSpell(rules, s) }
	return []replicate.Part[state]{
		&replicate.Exact[state, game.Unit]{
			Of: func(s *state) *[]game.Unit { return &s.stored.Units }, Max: game.MaxUnits,
			Valid: func(u *game.Unit) bool {
				return u.Player <= game.MaxPlayers && kinds.Valid(u.Kind) && wellFormed(terrain, u)
			},
		},
		&replicate.Value[state, game.Ledger]{
			Of: func(s *state) *game.Ledger { return &s.stored.Ledger },
			Valid: func(l *game.Ledger) bool {
				for p := range game.MaxPlayers + 1 {
					if status := l.Status(p); !validStatus(kinds, &status) || !terrain.Contains(status.Economy.Rally) {
						return false
					}
				}
				return true
			},
		},
		&replicate.Events[state, game.Spell]{Of: func(s *state) *[]game.Spell { return &s.stored.Pending }, Valid: validSpell},
		&replicate.Events[state, game.Spell]{Of: func(s *state) *[]game.Spell { return &s.stored.spells }, Valid: validSpell},
		&replicate.Events[state, Given]{
			Of:    func(s *state) *[]Given { return &s.stored.orders },
			Valid: func(o *Given) bool { return o.Player <= game.MaxPlayers && o.Verb.Valid() && terrain.Contains(o.To) },
		},
		&replicate.Exact[state, seen]{Of: func(s *state) *[]seen { return &s.stored.seen }, Max: game.MaxUnits},
		&replicate.Exact[state, script]{Of: func(s *state) *[]script { return &s.stored.scripts }, Max: int(game.MaxPlayers)},
	}
}

// store implements [sim.Game.Store].
func (s *state) store() {
	world, kept := s.world, &s.stored
	kept.State, kept.spells, kept.orders, kept.seen = world.State, world.Spells(), kept.orders[:0], kept.seen[:0]
	kept.scripts = kept.scripts[:0]
	for _, p := range s.match.players {
		if standIn, is := s.match.standIns[p].(scripted); is {
			kept.scripts = append(kept.scripts, script{p, record.Round(standIn.script.Lag)})
		}
	}
	for i := range s.match.orders {
		o := &s.match.orders[i]
		given := summarize(o, &world.Rules)
		given.Behind, given.Verdict = o.Claim.Behind, world.Verdicts()[i]
		kept.orders = append(kept.orders, given)
	}
	for i := 0; world.Rules.Fog && i < len(world.Units); i++ {
		u := seen{ID: world.Units[i].ID}
		for _, p := range s.match.players {
			if world.Rules.Hostile(p, world.Units[i].Player) && world.Sees(p, i) {
				u.By |= 1 << p
			}
		}
		if u.By != 0 {
			kept.seen = append(kept.seen, u)
		}
	}
}

// sees reports whether a player could see a unit.
func (s *stored) sees(rules *game.Rules, p game.Player, u *game.Unit) bool {
	if !rules.Fog || !rules.Hostile(p, u.Player) {
		return true
	}
	i, ok := slices.BinarySearchFunc(s.seen, u.ID, func(s seen, id game.UnitID) int { return int(int64(s.ID) - int64(id)) })
	return ok && s.seen[i].By&(1<<p) != 0
}
