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

	maps []*game.Map // that a room can choose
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
	o.Sync = o.Sync.withDefaults()
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	if o.KeyFile == "" {
		return identity.NewKey()
	}
	return identity.LoadOrCreateKey(o.KeyFile)
}

// fixedRoom returns the one room of a host that has no lobby.
func (o *Options) fixedRoom() *room {
	r := &room{id: 1, name: "Match", watchable: o.Spectators}
	if o.Scenario != nil {
		p := scenarioPlan{o.Scenario}
		for _, player := range p.seats() {
			r.slots = append(r.slots, slot{player: player})
		}
		r.plan = p
		return r
	}
	for i := range o.Setup.Teams {
		r.slots = append(r.slots, slot{player: game.Player(i + 1)})
	}
	r.plan = skirmishPlan{*o.Setup, slices.Repeat([]bot.Level{o.Bots}, len(r.slots))}
	return r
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
