package host

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/pace"
	"example.com/headstart/net/sim"
)

// Options say where a host listens, and whom it lets in.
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
	// Certificate, if set, is shown to clients in place of that key. Its Leaf must be set. [Host.SetCertificate] renews it.
	Certificate *tls.Certificate
	// AllowPage, if set, lets browsers join on the same port, over WebTransport at /play.
	// It is given the Origin of each and the host and port that it dialled, and reports
	// whether that page may connect. It is first called once the host is being served.
	AllowPage func(origin, dialled string) bool
	// Password, if set, is asked of every client.
	Password string
	Limits   Limits

	// Lobby lets clients open rooms, as the game's [lobby.Rules] allow. Without it there is one
	// match, which starts when the first client joins, as player 1. Others drop into its free seats.
	Lobby bool
	// Spectators lets a room's owner allow watching or, without a Lobby, lets anyone
	// watch who finds no seat. [sim.Game.View] says what a spectator sees.
	Spectators bool
	// SpectatorDelay, if it is not zero, has spectators watch from the replay, so far behind, and so keeps them from
	// telling a player what is hidden. Their clients then make no frames: the game draws them from [client.Client.Replay].
	SpectatorDelay time.Duration
	// Briefing, if set, returns what to hand a client that asks for it, once that has been let in: up to
	// [MaxBriefing] bytes, which only the game reads. It is called for each, from any goroutine.
	Briefing func() []byte
	// BriefingOnly gives such a client nothing else, and so no seat. Any other joins as usual.
	BriefingOnly bool
	// Sync says how clients are kept in step.
	Sync Sync
	// Pauses says how often, and for how long, each player may stop a match.
	Pauses Pauses
	// Pace, if set, is the clock that matches keep to. It is for a host whose clients are all in this process, and share it.
	Pace *pace.Clock
	// Record, if set, is the folder to which the replay of every match is written as it is
	// played. RecordLimit is the bytes that they may take, as in a [record.Folder].
	Record      string
	RecordLimit int64
	// RecordFailed, if set, is told why a replay could not be written in full. It is called on a goroutine of its own.
	RecordFailed func(error)
	// Fleet, if set, stores rooms and matches, so that they outlive this host. It needs a Lobby.
	Fleet *Fleet
	// Logger hears of clients and matches coming and going. Nil means silence.
	Logger *slog.Logger

	// What the lobby needs of the game.
	game        string
	rules       lobby.Rules
	protocol    int64
	tickRate    int
	rehearse    func(Sync) error
	newMatch    func(lobby.Setup, matchEnv) matchHandle
	resumeMatch func(*storedRoom, *room) (func(matchEnv) matchHandle, error)
}

// prepare checks a game and the options, fills in the rest of those, and returns the host's key.
func prepare[S, H, O any](o *Options, game *sim.Game[S, H, O]) (*identity.Key, error) {
	checked, err := ruleset.Check(game)
	if err != nil {
		return nil, err
	}
	o.game, o.rules, o.protocol, o.tickRate = game.Name, game.Lobby, checked.Protocol, int(checked.Rate)
	o.newMatch = func(setup lobby.Setup, env matchEnv) matchHandle { return newMatch(checked, setup, env) }
	if fleets {
		o.resumeMatch = func(s *storedRoom, r *room) (func(matchEnv) matchHandle, error) { return resumeMatch(checked, s, r) }
	}
	o.rehearse = func(s Sync) error { return checked.Rehearse(s.rate(), transport.MaxHostMessage) }
	o.Sync = o.Sync.withDefaults(o.tickRate)
	o.Limits, o.Pauses = cmp.Or(o.Limits, DefaultLimits()), o.Pauses.withDefaults()
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))

	if err := cmp.Or(o.Sync.Check(), checkRules(&o.rules, o.Lobby), o.Limits.Check(), o.Pauses.check(), o.Fleet.check(o.Lobby)); err != nil {
		return nil, err
	}
	if err := o.rehearse(o.Sync); err != nil {
		return nil, err
	}
	if o.SpectatorDelay < 0 || o.SpectatorDelay > time.Hour {
		return nil, fmt.Errorf("a spectator delay of %v: it must be from 0 to an hour", o.SpectatorDelay)
	}
	if o.Record != "" {
		if err := os.MkdirAll(o.Record, 0o700); err != nil {
			return nil, fmt.Errorf("the folder for replays: %w", err)
		}
	}
	if o.Certificate != nil && o.Certificate.Leaf == nil {
		return nil, errors.New("a host's certificate needs its Leaf")
	}
	if !o.Lobby {
		o.Limits.Rooms = 1
	}
	if o.KeyFile == "" {
		return identity.NewKey()
	}
	return identity.LoadOrCreateKey(o.KeyFile)
}
