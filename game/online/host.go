package online

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/host"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/local"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// HostOptions say where a host listens and what it plays.
type HostOptions struct {
	host.Options

	// What is played is either a Scenario, whose scripted orders are given for
	// every empty seat, or a Setup, whose empty seats go to bots of the level Bots.
	// With a lobby, each room is laid out like Setup at first, and is played on its map, a built-in one or one of Maps.
	Scenario *scenario.Scenario
	Setup    *game.Setup
	Bots     bot.Level
	Maps     []*game.Map
	// Resume, in place of either, plays on from a replay, at its tick rate and with no lobby. Bots take its other seats,
	// unless the Scenario that it was a match of is given too.
	Resume *Resume

	// LiveSpectators lets those who see through a fog do so with no delay. Otherwise a SpectatorDelay of zero means the default.
	LiveSpectators bool

	// OnTick, if set, sees the world as [sim.Game.OnTick] says.
	OnTick func(*game.World)
	// Live, if set, is given the same match's ticks to keep.
	Live *Live

	maps []*game.Map // that a room can choose
}

// DefaultSpectatorDelay is how far behind spectators watch a match that has fog, so that they cannot tell a player what is in it.
const DefaultSpectatorDelay = time.Minute

// Listen is [host.Listen] for this game.
func Listen(options HostOptions) (*host.Host, error) {
	g, err := options.Game()
	if err != nil {
		if options.Socket != nil {
			err = errors.Join(err, options.Socket.Close())
		}
		return nil, err
	}
	return host.Listen(g, options.Library())
}

// Start is [local.Start] for this game.
func Start(options HostOptions) (*local.Host, error) {
	g, err := options.Game()
	if err != nil {
		return nil, err
	}
	return local.Start(g, options.Library())
}

// Library returns the options that are the library's, with this game's defaults.
func (o HostOptions) Library() host.Options {
	if o.Resume != nil {
		o.Sync.TickRate = int(o.Resume.rules.TickRate)
		o.Sync.SnapshotRate = min(o.Sync.SnapshotRate, o.Sync.TickRate)
	}
	if o.LiveSpectators || o.Scenario != nil && !o.Scenario.NewWorld(game.DefaultTickRate).Rules.Fog {
		o.SpectatorDelay = 0
	} else {
		o.SpectatorDelay = cmp.Or(o.SpectatorDelay, DefaultSpectatorDelay)
	}
	return o.Options
}

// Game returns the game that a host with these options plays.
func (o HostOptions) Game() (*sim.Game[state, sim.None, game.Order], error) {
	if err := o.prepare(); err != nil {
		return nil, err
	}
	g := Game()
	g.Lobby, g.New, g.Restore = o.roomRules(), o.begin, restore
	g.FirstTick = func(s *state) predict.Tick { return predict.Tick(s.world.Tick) }
	if o.Live != nil {
		g.OnRecord = o.Live.record
	}
	g.OnTick = func(s *state) {
		if o.Resume != nil {
			o.Resume.played.Store(true)
		}
		if o.OnTick != nil {
			o.OnTick(s.world)
		}
	}
	return g, nil
}

// CheckSync is [host.Sync.Check] for this game, whose rules have two tick rates.
func CheckSync(s host.Sync) error {
	if rate := game.TickRate(s.TickRate); s.TickRate != 0 && (!rate.Valid() || int(rate) != s.TickRate) {
		return fmt.Errorf("a tick rate of %d: it must be 30 or 60", s.TickRate)
	}
	return s.Check()
}

// prepare checks the options, and finds the maps.
func (o *HostOptions) prepare() error {
	switch err := CheckSync(o.Sync); {
	case err != nil:
		return err
	case o.Resume != nil && (o.Setup != nil || o.Lobby):
		return errors.New("a host that plays on from a replay has no setup or lobby")
	case o.Resume != nil:
		return nil
	case (o.Scenario == nil) == (o.Setup == nil):
		return errors.New("a host needs either a scenario or a setup")
	case o.Scenario != nil && o.Lobby:
		return errors.New("a host that plays a scenario has no lobby")
	case o.Scenario != nil:
		return nil
	}
	if err := o.Setup.Check(); err != nil {
		return err
	}
	if o.maps = []*game.Map{o.Setup.Map}; !o.Lobby {
		return nil
	}
	builtIn := scenario.ReadMaps("")
	for _, board := range slices.Concat(builtIn.All, o.Maps) {
		if !slices.ContainsFunc(o.maps, func(other *game.Map) bool { return other.Name == board.Name }) {
			o.maps = append(o.maps, board)
		}
	}
	return errors.Join(builtIn.Faults...)
}

// begin returns the match that a room has agreed on, at tick 0.
func (o *HostOptions) begin(setup sim.Setup) (*state, error) {
	if err := CheckSync(host.Sync{TickRate: setup.TickRate}); err != nil {
		return nil, err
	}
	rate := game.TickRate(setup.TickRate)
	s := &state{match: new(hosted)}
	for _, seat := range setup.Players {
		s.match.players = append(s.match.players, game.Player(seat.Player))
	}
	switch {
	case o.Resume != nil && !o.Resume.spent() && rate != o.Resume.rules.TickRate:
		return nil, fmt.Errorf("this match was recorded at %d ticks a second, and plays on only at that", o.Resume.rules.TickRate)
	case o.Scenario != nil:
		s.world, s.title = o.Scenario.NewWorld(rate), o.Scenario.Name()
		if o.Resume != nil && !o.Resume.spent() {
			s.world = o.Resume.world()
		}
		for _, seat := range setup.Players[1:] { // player 1's scripted orders are a client's to give
			script := o.Scenario.Script(game.Player(seat.Player))
			script.Rate, s.match.standIns[seat.Player] = rate, scripted{script}
		}
	case o.Resume != nil:
		if err := o.Resume.begin(s, o.Bots, rate); err != nil {
			return nil, err
		}
	default:
		skirmish := *o.Setup
		skirmish.Map, skirmish.TickRate, skirmish.Teams = o.maps[setup.Choices[0]], rate, nil
		for _, seat := range setup.Players {
			skirmish.Teams = append(skirmish.Teams, game.Team(seat.Team))
		}
		s.title = skirmish.Map.Name
		var err error
		if s.world, err = game.NewMatch(skirmish); err != nil {
			return nil, err
		}
		for _, seat := range setup.Players {
			s.match.standIns[seat.Player] = &botSeat{player: game.Player(seat.Player), level: bot.Level(seat.Bot)}
		}
	}
	s.own = s.world.Units
	return s, nil
}

// botNames has one for each [bot.Level], and then the name of a scenario's script.
var botNames = []string{bot.Easy: "Easy bot", bot.Normal: "Normal bot", bot.Hard: "Hard bot", scriptBot: "Script"}

const scriptBot = lobby.Bot(bot.Hard + 1)

// roomRules describes the game's rooms to the lobby.
func (o *HostOptions) roomRules() lobby.Rules {
	rules := lobby.Rules{
		Players: int(game.MaxPlayers),
		ReservedNames: []string{
			botNames[scriptBot], "Open", "Closed", "You", "Your team", "The other team",
			"简单电脑", "普通电脑", "困难电脑", "脚本", "空位", "关闭", "你", "你的队伍", "对方队伍",
		},
	}
	if o.Resume != nil && o.Scenario == nil {
		o.Resume.seat(&rules, o.Bots)
		return rules
	}
	if o.Scenario != nil {
		rules.Bots, rules.DefaultBot, rules.Endless = botNames, scriptBot, true
		rules.Layout = make([]lobby.Team, rules.Players)
		for _, player := range append(o.Scenario.Players(), 1) {
			rules.Layout[player-1] = lobby.Team(player)
		}
		return rules
	}

	rules.Settings = []lobby.Setting{mapSetting(o.maps)}
	rules.Capacity = func(choices []int) int { return len(o.maps[choices[0]].Starts) }
	rules.Teams, rules.Bots, rules.DefaultBot, rules.Check = true, botNames[:scriptBot], lobby.Bot(o.Bots), checkSkirmish
	for _, team := range o.Setup.Teams {
		rules.Layout = append(rules.Layout, lobby.Team(team))
	}
	return rules
}

func checkSkirmish(s lobby.Setup) lobby.Reason {
	switch {
	case len(s.Players) < 2:
		return lobby.PlayerCount.With(2, int(game.MaxPlayers), len(s.Players))
	case !slices.ContainsFunc(s.Players, func(other lobby.Seat) bool { return other.Team != s.Players[0].Team }):
		return lobby.OneTeam.With()
	}
	return lobby.Reason{}
}
