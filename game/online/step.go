package online

import (
	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// hosted is what a host keeps of a match, besides its world.
type hosted struct {
	standIns [game.MaxPlayers + 1]standIn // by player
	players  []game.Player
	past     past
	orders   []game.Order
	sources  []int // for each of the step's orders, its index in orders
}

// past is the netcode's record of where units have been, as a [game.Past].
type past struct{ *sim.Past }

// Where implements [game.Past].
func (p *past) Where(u *game.Unit, behind game.Lag) (game.Vec, bool) {
	at, there := p.Past.Where(replicate.ID(u.ID), predict.Moment(behind)/predict.Moment(game.LagTick))
	return game.At(at.X, at.Y), there
}

// stepWorld takes a host's step.
func stepWorld(s *state, step *simStep) {
	world, m := s.world, s.match
	m.past.Past, m.orders, m.sources = step.Past, m.orders[:0], m.sources[:0]
	switch world.Strict = !step.Trust; {
	case !step.LagComp:
		world.Past = nil
	case world.Past == nil:
		world.Past = &m.past
	}

	given := step.Orders
	for _, seat := range step.Seats {
		if standIn := m.standIns[seat.Player]; standIn != nil {
			if orders := standIn.orders(world, &m.past, seat.Unattended); seat.Unattended {
				m.orders = append(m.orders, orders...)
			}
		}
		for ; len(given) > 0 && given[0].Player == seat.Player; given = given[1:] {
			o := given[0].Order
			o.Player, o.Claim.Behind = game.Player(seat.Player), game.Lag(given[0].Behind*predict.Moment(game.LagTick))
			m.sources, m.orders = append(m.sources, len(m.orders)), append(m.orders, o)
		}
	}
	concede(world, step.Seats)
	world.Step(m.orders)
	for i, source := range m.sources {
		step.Orders[i].Verdict = replicate.Verdict(world.Verdicts()[source])
	}
	s.own = world.Units // for the record of the past
}

// concede tells the world of any team that has given up. Bots go along with
// their people, who must all agree.
func concede(world *game.World, seats []sim.Seat[sim.None]) {
	var resigned, playingOn [game.MaxPlayers + 1]bool // by team
	for _, seat := range seats {
		if team := world.Rules.Team(game.Player(seat.Player)); seat.Resigned {
			resigned[team] = true
		} else if !seat.Unattended {
			playingOn[team] = true
		}
	}
	for team := range resigned {
		if resigned[team] && !playingOn[team] {
			world.Concede(game.Team(team))
		}
	}
}

// movement is the part of a step that a client predicts, and that both ends forecast.
type movement struct {
	rules *game.Rules
	// Each has a mover of its own, since a mover is quickest when it steps the same units again.
	predictor   *game.Mover
	forecasters [game.MaxPlayers + 1]*game.Mover

	bodies []game.Body
	orders []game.Order
}

func (m *movement) mover(slot **game.Mover) *game.Mover {
	if *slot == nil {
		*slot = game.NewMover(*m.rules)
	}
	return *slot
}

// predict moves a player's army among the bodies of the rest.
func (m *movement) predict(s *state, step *simStep) {
	if s.status.Result.Over() {
		return
	}
	m.bodies, m.orders = m.bodies[:0], m.orders[:0]
	for i := range s.others {
		other := &s.others[i]
		m.bodies = append(m.bodies, game.Body{ID: other.ID, Player: other.Player, Kind: other.Kind, Pos: other.Pos})
	}
	for i := range step.Orders {
		m.orders = append(m.orders, step.Orders[i].Order)
		m.orders[i].Player = game.Player(step.Orders[i].Player)
	}
	m.mover(&m.predictor).Step(game.Tick(step.Tick), s.own, m.bodies, m.orders)
}

// forecast moves an army with no enemies, since the two ends do not agree exactly on where those are.
func (m *movement) forecast(s *state, tick predict.Tick, orders []game.Order) {
	if len(s.own) == 0 {
		return
	}
	player := s.own[0].Player
	for i := range orders {
		orders[i].Player = player
	}
	m.mover(&m.forecasters[player]).Coast(game.Tick(tick), s.own, orders)
}
