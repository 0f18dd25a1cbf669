package host

import (
	"cmp"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
)

// Options say where a host listens and what it plays.
type Options struct {
	// Address is the UDP address to listen on, such as ":7777".
	Address string
	// Socket, if set, is used instead of Address. The host closes it.
	Socket net.PacketConn
	// Link, if set, delays and drops the traffic of every client.
	Link *link.Link
	// KeyFile holds the host's lasting key, and is made if it is missing. If it
	// is empty, the host has a new key that dies with it.
	KeyFile string
	// Certificate, if set, is shown to clients in place of that key. Its Leaf must be set.
	Certificate *tls.Certificate
	// AllowPage, if set, lets browsers join on the same port, over WebTransport at /play.
	// It is given the Origin of each and the host and port that it dialled, and reports
	// whether that page may connect. It is first called once the host is being served.
	AllowPage func(origin, dialled string) bool
	// Password, if set, is asked of every client.
	Password string
	Limits   Limits

	// What is played is either a Scenario, whose scripted orders are given for
	// every empty seat, or a Setup, whose empty seats go to bots of the level Bots.
	Scenario *scenario.Scenario
	Setup    *game.Setup
	Bots     bot.Level
	// Lobby lets clients open rooms, each laid out like Setup at first and played on
	// its map or a built-in one. Without it there is one match, which starts when the
	// first client joins, as player 1.
	Lobby bool
	// Spectators lets a room's owner allow watching or, without a Lobby, lets anyone
	// watch who finds no seat. A spectator sees through the fog.
	Spectators bool
	// Sync says how clients are kept in step. Its tick rate overrides the Setup's.
	Sync Sync

	// OnTick, if set, sees the world after each step of one match at a time: the
	// first, and when that closes, the next to start. It runs on the match's
	// goroutine, so it must be quick, and must not change or keep the world.
	OnTick func(*game.World)
	// Logger hears of clients and matches coming and going. Nil means silence.
	Logger *slog.Logger

	maps  []*game.Map // that a room can choose
	rules lobby.Rules
}

// prepare checks the options, fills in their defaults, and returns the host's key.
func (o *Options) prepare() (*identity.Key, error) {
	o.Limits = cmp.Or(o.Limits, DefaultLimits())
	switch err := cmp.Or(o.Sync.Check(), o.Limits.Check()); {
	case err != nil:
		return nil, err
	case (o.Scenario == nil) == (o.Setup == nil):
		return nil, errors.New("a host needs either a scenario or a setup")
	case o.Certificate != nil && o.Certificate.Leaf == nil:
		return nil, errors.New("a host's certificate needs its Leaf")
	case o.Scenario != nil && o.Lobby:
		return nil, errors.New("a host that plays a scenario has no lobby")
	case o.Setup != nil:
		if err := o.Setup.Check(); err != nil {
			return nil, err
		}
		o.maps = []*game.Map{o.Setup.Map}
	}
	if o.Lobby {
		if err := o.addBuiltInMaps(); err != nil {
			return nil, err
		}
	}
	o.rules = o.roomRules()
	if err := checkRules(&o.rules, o.Lobby); err != nil {
		return nil, err
	}
	o.Sync = o.Sync.withDefaults()
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	if o.KeyFile == "" {
		return identity.NewKey()
	}
	return identity.LoadOrCreateKey(o.KeyFile)
}

// botNames has one for each [bot.Level], and then the name of a scenario's script.
var botNames = []string{bot.Easy: "Easy bot", bot.Normal: "Normal bot", bot.Hard: "Hard bot", scriptBot: "Script"}

const scriptBot = lobby.Bot(bot.Hard + 1)

// roomRules describes the game's rooms to the lobby.
func (o *Options) roomRules() lobby.Rules {
	rules := lobby.Rules{
		Players:       int(game.MaxPlayers),
		ReservedNames: []string{botNames[scriptBot], "Open", "Closed", "You", "Your team", "The other team"},
	}
	if o.Scenario != nil {
		rules.Bots, rules.DefaultBot, rules.Endless = botNames, scriptBot, true
		rules.Layout = make([]lobby.Team, rules.Players)
		for _, player := range (scenarioPlan{o.Scenario}).seats() {
			rules.Layout[player-1] = lobby.Team(player)
		}
		return rules
	}

	maps := lobby.Setting{Name: "map"}
	for _, board := range o.maps {
		maps.Choices = append(maps.Choices, lobby.CleanText(board.Name, lobby.MaxChat))
	}
	rules.Settings = []lobby.Setting{maps}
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

// newMatch returns a match that has yet to run.
func (o *Options) newMatch(setup lobby.Setup, env matchEnv) matchHandle {
	m := newMatch(o.plan(setup), env.sync, env.lastID, env.counters)
	if m.onOver = env.onOver; env.observed {
		m.onTick = o.OnTick
	}
	return m
}

func (o *Options) addBuiltInMaps() error {
	for _, name := range scenario.MapNames() {
		board, err := scenario.LoadMap(name)
		if err != nil {
			return err
		}
		if board.Name != o.Setup.Map.Name {
			o.maps = append(o.maps, board)
		}
	}
	return nil
}
