package endtoend

import (
	"math"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// A game of pawns. Each player has one, with the player's number, which an order puts
// anywhere. The runner is nobody's, and is there to be shot at.
type (
	pawn struct {
		ID     replicate.ID `net:"id"`
		Player sim.Player   `net:"owner"`
		Pos    predict.Vec  `net:"position,step=0.0625"`
	}
	field struct {
		Pawns []pawn
		tick  predict.Tick
		shots int
		hit   bool
	}
	order struct {
		Verb  verb
		Pawns []replicate.ID `net:"set,max=16384"`
		To    predict.Vec
	}
	verb uint8
)

const (
	move verb = iota
	shoot
)

const (
	rate     = ruleset.Rate(sim.DefaultTickRate)
	runner   = 3
	maxPawns = 16384
)

var pawns = &replicate.Tracked[field, pawn]{Of: func(f *field) *[]pawn { return &f.Pawns }}

func runnerAt(tick predict.Tick) predict.Vec {
	return predict.Vec{X: 4 * rate.Duration(tick).Seconds()}
}

func newGame() *sim.Game[field, sim.None, order] {
	return &sim.Game[field, sim.None, order]{
		Name: "pawns", Lobby: lobby.Rules{Players: 2}, Parts: []replicate.Part[field]{pawns}, Rewind: pawns,
		Valid: func(o *order) bool { return o.Verb <= shoot },
		New: func(sim.Setup) (*field, error) {
			return &field{Pawns: []pawn{{ID: 1, Player: 1}, {ID: 2, Player: 2}, {ID: runner}}}, nil
		},
		Step: step,
	}
}

func step(f *field, s *sim.Step[sim.None, order]) {
	f.tick = s.Tick
	for i := range f.Pawns {
		p := &f.Pawns[i]
		if p.ID == runner {
			p.Pos = runnerAt(s.Tick)
		} else if p.ID > runner {
			p.Pos.X, p.Pos.Y = math.Sincos(float64(p.ID) * float64(s.Tick))
		}
		for _, o := range s.Orders {
			if o.Order.Verb == move && o.Player == p.Player {
				p.Pos = o.Order.To
			}
		}
	}
	for _, o := range s.Orders {
		if seen, ok := s.Seen(&o, runner); ok && o.Order.Verb == shoot {
			f.shots, f.hit = f.shots+1, seen.Sub(o.Order.To).Len() < 0.4
		}
	}
}

// withCrowd adds so many pawns, which never keep still, that every snapshot is full.
func withCrowd(o *options) {
	o.game.New = func(sim.Setup) (*field, error) {
		var f field
		for _, id := range span(runner, 2000) {
			f.Pawns = append(f.Pawns, pawn{ID: id})
		}
		return &f, nil
	}
}

// span lists the units from first to last.
func span(first, last replicate.ID) (ids []replicate.ID) {
	for id := first; id <= last; id++ {
		ids = append(ids, id)
	}
	return ids
}
