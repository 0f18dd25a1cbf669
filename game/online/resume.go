package online

import (
	"sync/atomic"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/net/fault"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/sim"
)

// Resume is a moment of a replay, for a host to play on from; see [HostOptions].
type Resume struct {
	title   string
	rules   game.Rules
	state   game.State
	players []game.Player
	player  game.Player

	once   bool        // a rematch is from the beginning, and not from this moment again
	played atomic.Bool // a tick has been; a host also makes matches only to check them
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
		return nil, fault.Errorf("record.no_player", "the match had no player %d", player)
	case status.Result.Over():
		return nil, fault.Errorf("record.match_over", "the match was over by then")
	case status.Out[player]:
		return nil, fault.Errorf("record.player_out", "player %d was out by then", player)
	}
	resume := &Resume{title: r.Title, rules: *r.Rules, state: restoreWorld(r.Rules, t.State).State, player: player}
	for _, seat := range t.Seats {
		if p := game.Player(seat.Player); p <= game.MaxPlayers {
			resume.players = append(resume.players, p)
		}
	}
	return resume, nil
}

// spent reports whether a match that is starting should start from the beginning.
func (r *Resume) spent() bool { return r.once && r.played.Load() }

func (r *Resume) world() *game.World {
	world := game.NewWorld(r.rules)
	world.Restore(&r.state)
	return world
}

// begin fills in the state that it starts from. A scenario's script is not in its replay, so its other sides only defend themselves.
func (r *Resume) begin(s *state, level bot.Level, rate game.TickRate) (err error) {
	s.world, s.title = r.world(), r.title
	if rules := &r.rules; r.spent() && len(rules.Starts) > 0 {
		s.world, err = game.NewMatch(game.Setup{
			Map:   &game.Map{Name: r.title, Terrain: rules.Terrain, Starts: rules.Starts, Wells: rules.Wells},
			Teams: rules.Teams[1 : len(rules.Starts)+1], SupplyCap: rules.SupplyCap, TickRate: rate, Kinds: rules.Kinds,
		})
	}
	for i := 0; i < len(r.players) && len(r.rules.Starts) > 0; i++ {
		s.match.standIns[r.players[i]] = &botSeat{player: r.players[i], level: level}
	}
	return err
}

// seat lays out its one room.
func (r *Resume) seat(rules *lobby.Rules, level bot.Level) {
	rules.Bots, rules.DefaultBot, rules.First, rules.Endless = botNames[:scriptBot], lobby.Bot(level), lobby.Player(r.player), len(r.rules.Starts) == 0
	rules.Teams, rules.Layout = true, make([]lobby.Team, rules.Players)
	for _, p := range r.players {
		rules.Layout[p-1] = lobby.Team(r.rules.Team(p))
	}
}

// restore implements [sim.Game.Restore]. The match has its own map and units, whatever this host's are. Bots start afresh.
func restore(s *state, info []byte, setup sim.Setup) error {
	rules, title, err := parseInfo(info)
	if err != nil {
		return err
	} else if int(rules.TickRate) != setup.TickRate {
		return errOutOfRange
	}
	s.stored.Tick = game.Tick(setup.Tick)
	s.world, s.title, s.match = restoreWorld(rules, &s.stored.State), title, new(hosted)
	for _, seat := range setup.Players {
		player := game.Player(seat.Player)
		s.match.players, s.match.standIns[player] = append(s.match.players, player), &botSeat{player: player, level: bot.Level(seat.Bot)}
	}
	s.own = s.world.Units
	return nil
}

// restoreWorld returns a world in a stored state.
func restoreWorld(rules *game.Rules, stored *game.State) *game.World {
	world := game.NewWorld(*rules)
	world.Restore(stored)
	for i := range world.Units {
		if u := &world.Units[i]; !steppable(rules.Terrain, u) { // the rules of movement have changed since
			u.Pos, u.Act = rules.Terrain.Nearest(u.Pos), game.Act{}
		}
	}
	return world
}
