package online

import (
	"errors"
	"fmt"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/net/lobby"
)

// Resume is a moment of a replay, for a host to play on from; see [HostOptions].
type Resume struct {
	title   string
	rules   game.Rules
	state   game.State
	players []game.Player
	player  game.Player
}

// Resume returns the match as it was at a tick, with a seat for the first client. It does not need the replay to stay open.
func (r *Replay) Resume(tick game.Tick, player game.Player) (*Resume, error) {
	t, err := r.At(tick)
	if err != nil {
		return nil, err
	}
	status := t.Status(game.Neutral)
	switch _, seated := t.Seat(player); {
	case !seated || player > game.MaxPlayers:
		return nil, fmt.Errorf("the match had no player %d", player)
	case status.Result.Over():
		return nil, errors.New("the match was over by then")
	case status.Out[player]:
		return nil, fmt.Errorf("player %d was out by then", player)
	}
	world := game.NewWorld(*r.Rules)
	world.Restore(t.State)
	for i := range world.Units {
		if u := &world.Units[i]; !steppable(r.Rules.Terrain, u) { // the rules of movement have changed since
			u.Pos, u.Act = r.Rules.Terrain.Nearest(u.Pos), game.Act{}
		}
	}
	resume := &Resume{title: r.Title, rules: *r.Rules, state: world.State, player: player}
	for _, seat := range t.Seats {
		if p := game.Player(seat.Player); p <= game.MaxPlayers {
			resume.players = append(resume.players, p)
		}
	}
	return resume, nil
}

// begin fills in the state that it starts from. A scenario's script is not in its replay, so its other sides only defend themselves.
func (r *Resume) begin(s *state, level bot.Level) {
	s.world, s.title = game.NewWorld(r.rules), r.title
	s.world.Restore(&r.state)
	for i := 0; i < len(r.players) && len(r.rules.Starts) > 0; i++ {
		s.match.standIns[r.players[i]] = &botSeat{player: r.players[i], level: level}
	}
}

// seat lays out its one room.
func (r *Resume) seat(rules *lobby.Rules, level bot.Level) {
	rules.Bots, rules.DefaultBot, rules.First, rules.Endless = botNames[:scriptBot], lobby.Bot(level), lobby.Player(r.player), len(r.rules.Starts) == 0
	rules.Teams, rules.Layout = true, make([]lobby.Team, rules.Players)
	for _, p := range r.players {
		rules.Layout[p-1] = lobby.Team(r.rules.Team(p))
	}
}
