package online

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Threshold is how far a unit may stray from where a client has it before it is sent again, by default.
const Threshold = game.Tile / 8

const (
	// keyTurn is how far it may turn: about 30 degrees.
	keyTurn = 22
	// maxSpeed is more than any unit goes, a second.
	maxSpeed = 64 * game.Tile
)

// schema is how one player's view of one match is sent. The precision of each field is in its tag.
type schema struct {
	rules     *game.Rules
	game      *simGame
	army      *replicate.Exact[state, game.Unit]
	sightings *replicate.Tracked[state, sighting]
	spells    *replicate.Events[state, game.Spell]
}

// newSchema returns the schema for a client that is some player or, with none, for a host.
func newSchema(rules *game.Rules, player game.Player) *schema {
	s, terrain, kinds := &schema{rules: rules}, rules.Terrain, rules.Kinds
	s.sightings = &replicate.Tracked[state, sighting]{
		Of: func(v *state) *[]sighting { return &v.others }, Max: game.MaxUnits, Threshold: float64(Threshold),
		Extrapolate: func(s *sighting, ticks predict.Tick) { s.turn(game.Tick(ticks), rules.TickRate) },
		KeyPoint:    keyPoint, Priority: (*state).priority, Cause: (*state).cause,
		Valid: func(s *sighting) bool {
			return kinds.Valid(s.Kind) && s.Player <= game.MaxPlayers && healthy(s.Hull, s.Shield) &&
				terrain.Contains(s.Pos) && s.Velocity.Within(maxSpeed, game.Vec{})
		},
	}
	s.spells = &replicate.Events[state, game.Spell]{
		Of:    func(v *state) *[]game.Spell { return &v.spells },
		Valid: func(s *game.Spell) bool { return validSpell(rules, s) },
	}
	s.army = &replicate.Exact[state, game.Unit]{
		Of: func(v *state) *[]game.Unit { return &v.own }, Max: game.MaxUnits,
		Valid: func(u *game.Unit) bool { return u.Player == player && kinds.Valid(u.Kind) && steppable(terrain, u) },
		Still: func(u *game.Unit) bool { return !u.Striding() && u.Act.Doing == game.Nothing },
	}
	status := &replicate.Value[state, game.Status]{
		Of:    func(v *state) *game.Status { return &v.status },
		Valid: func(s *game.Status) bool { return validStatus(kinds, s) },
	}
	moves := &movement{rules: rules}
	s.game = &simGame{
		Parts: []replicate.Part[state]{s.army, status, s.sightings, s.spells}, Rewind: s.army,
		Stored: storedParts(rules), Store: (*state).store,
		Step: stepWorld, View: viewOf, Predict: moves.predict, Forecast: moves.forecast,
		Over: func(s *state) bool { return s.world.Result().Over() },
		Cost: func(o *game.Order) time.Duration { return o.Cost(terrain) },
	}
	return s
}

// keyPoint reports whether a unit has turned or set off. One that is firing is turned toward its target by the client.
func keyPoint(believed, actual *sighting) bool {
	turn := int8(actual.Facing - believed.Facing)
	return !actual.Firing && (turn > keyTurn || turn < -keyTurn) || believed.Velocity == game.Vec{} && actual.brisk
}

func validSpell(rules *game.Rules, s *game.Spell) bool {
	return rules.Kinds.Valid(s.Kind) && rules.Kinds.Casts(s.Kind) && s.Player <= game.MaxPlayers && onMap(rules.Terrain, s.From, s.To, s.Rewound, s.Actual)
}

func healthy(hull, shield game.Health) bool {
	return min(hull, shield) >= 0 && max(hull, shield) <= game.MaxHealth
}

func onMap(terrain *game.Terrain, places ...game.Vec) bool {
	return !slices.ContainsFunc(places, func(p game.Vec) bool { return !terrain.Contains(p) })
}

// steppable reports whether the movement function can safely be given u.
func steppable(terrain *game.Terrain, u *game.Unit) bool {
	return wellFormed(terrain, u) && terrain.Fits(u.Ground())
}

// wellFormed is as much of that as holds whatever the rules of movement are.
func wellFormed(terrain *game.Terrain, u *game.Unit) bool {
	for i := range u.Waypoints.Len() {
		if w := u.Waypoints.At(i); !w.Verb.Walks() || !terrain.Contains(w.Place) {
			return false
		}
	}
	return u.Task.IsTask() && u.Act.Doing.Valid() && u.Snag.Why.Valid() && healthy(u.Hull, u.Shield) &&
		u.Waypoints.From(u.Waypoints.Len()) == "" &&
		onMap(terrain, u.Pos, u.Goal, u.Destination(), u.March.Via, u.Act.From, u.Act.To, u.Bypass.Corner, u.Bypass.Goal)
}

// validStatus reports whether all in s that indexes a table is in range.
func validStatus(kinds *game.Kinds, s *game.Status) bool {
	return s.Economy.Queued <= game.MaxQueue && s.Result.Winner <= game.Team(game.MaxPlayers) && s.Result.Ending.Valid() &&
		!slices.ContainsFunc(s.Economy.Queue[:], func(k game.Kind) bool { return !kinds.Valid(k) }) &&
		!slices.ContainsFunc(s.Wells[:], func(w game.Well) bool { return max(w.Owner, w.Taker) > game.MaxPlayers })
}
