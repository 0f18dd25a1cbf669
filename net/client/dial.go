package client

import (
	"cmp"
	"context"
	"errors"
	"net"
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/pace"
	"example.com/headstart/net/sim"
)

// joinTimeout is how long a host that has answered may take to let a client in.
const joinTimeout = 30 * time.Second

// Options say which host to join, and how.
type Options struct {
	// Address is the host's name or IP address, with a port unless it is 7777. As
	// a join string it has the fingerprint of the one key that the host may have,
	// and an @, in front. It may also be the URL of the host's page, or an invite link.
	Address string
	// KnownHosts is the file that remembers a key for each address: the first key seen
	// there is trusted, and a changed one refused. A join string's key replaces it, and
	// a host may change to a certificate that the system trusts for its name.
	// If the file is not set or cannot be written, keys are remembered until the process ends.
	KnownHosts string
	// Tokens, if set, is the folder that remembers seats, so that a client which is
	// started again is offered its own, by a host whose key is in KnownHosts.
	Tokens string

	Name, Password string
	// Invite is the code of a room to go straight into. An invite link as the Address gives it too.
	Invite string
	// Replays asks the host for the replay of each match, once that is over; see [Client.Replay].
	Replays bool
	// Briefing asks the host for its own, if it has one; see [Client.Briefing].
	Briefing bool

	// OnlyWebSocket passes over UDP. Otherwise a WebSocket is used only if UDP has not got through
	// in a second; see [lobby.State.WebSocket]. Either way, that needs a host that serves its page.
	OnlyWebSocket bool

	// Socket, if set, makes the socket of each connection. The client closes them.
	// In a browser, a client without one joins the host that served its page, and
	// needs no Address.
	Socket func() net.PacketConn
	// Link, if set, delays and drops this client's traffic.
	Link *link.Link
	// Clock, if set, replaces the monotonic clock. It is read from several goroutines.
	Clock func() time.Duration
	// Pace, if set, is the clock of a host in this process. The client and its Link then keep to it.
	Pace *pace.Clock
}

// Dial joins a host. If that has a lobby, it returns once the lobby has arrived.
// If not, it returns once the whole world has and the host's clock has been
// measured, so the first frame is complete. Prediction starts on.
func Dial[S, H, O any](ctx context.Context, game *sim.Game[S, H, O], options Options) (*Client[S, H, O], error) {
	return DialWith(ctx, game, options, nil)
}

// DialWith is Dial for a game that has a [Presenter]. One is made for each match, just after [sim.Game.Join].
func DialWith[S, H, O any](
	ctx context.Context, game *sim.Game[S, H, O], options Options, newPresenter func(*Match[S, H, O]) Presenter[S],
) (*Client[S, H, O], error) {
	checked, err := ruleset.Check(game)
	if err != nil {
		return nil, err
	}
	if err := options.readInvite(); err != nil {
		return nil, err
	}
	host, err := parseTarget(cmp.Or(options.Address, pageHost()))
	if err != nil {
		return nil, err
	}
	if options.Link != nil {
		options.Link.KeepTo(options.Pace)
	}
	conn, err := options.dial(ctx, &host)
	if err != nil {
		return nil, err
	}
	if options.Clock == nil {
		epoch := options.Pace.Now()
		options.Clock = func() time.Duration { return options.Pace.Now().Sub(epoch) }
	}

	c := &Client[S, H, O]{game: checked, newPresenter: newPresenter, tuning: DefaultTuning()}
	c.options, c.host, c.fleet.home, c.protocol = options, host, host, checked.Protocol
	c.greet(conn)
	if err := c.await(ctx); err != nil {
		c.fail(err)
		c.Close()
		if closed, ok := errors.AsType[*ClosedError](cause(err)); ok && turnedAway(closed.Reason.Code) {
			forgetPageInvite()
		}
		return nil, fault.Errorf("client.cannot_join", "cannot join the host at %s: %w", host.address, cause(err))
	}
	return c, nil
}

// dial makes a connection to a host that can be trusted, and notes its key in host.
func (o *Options) dial(ctx context.Context, host *target) (*transport.Conn, error) {
	dial := transport.DialOptions{
		Address: host.address, Page: host.page, Carrier: host.carrier, Referral: host.referral, Pacing: transport.Pacing{Clock: o.Pace},
		Trust: func(key identity.Fingerprint, vouched bool) error {
			if err := o.trust(host, key, vouched); err != nil {
				return &untrustedKeyError{err}
			}
			return nil
		},
	}
	if o.OnlyWebSocket {
		dial.Carrier = transport.OnlyWebSocket
	}
	if o.Socket != nil {
		dial.Socket = o.Socket()
	}
	if o.Link != nil {
		dial.Wrap, dial.WrapStream, dial.Pacing.Cut = o.Link.Wrap, o.Link.WrapStream, func() bool { return o.Link.CutFor() > 0 }
	}
	return transport.Dial(ctx, dial)
}

// ready returns a host as it is to be dialled now. A client that has needed a WebSocket does not wait for UDP again.
func (c *connection) ready(host target) target {
	if host.carrier = transport.PreferUDP; c.lobby.WebSocket {
		host.carrier = transport.Either
	}
	if host.page == nil && host.address == c.host.address && pageHost() == "" { // the host has since said where its WebSocket is
		if host.page, _ = parsePage(c.lobby.PageURL); host.page != nil {
			host.referral = new(transport.Referral)
		}
	}
	return host
}

// greet makes conn the client's connection, and says hello on it. A client that has a seat asks for it back.
func (c *connection) greet(conn *transport.Conn) {
	c.conn, c.inbox = conn, newInbox(conn, c.options.Clock)
	c.admitted, c.lobby.conn, c.lobby.chat.welcomed, c.lobby.Host = false, conn, false, c.host.address
	if c.lobby.JoinString = c.host.address; c.host.met != nil {
		c.lobby.JoinString = c.host.met.String() + "@" + c.host.address
	}
	if conn.WebSocket() && !c.lobby.WebSocket && !c.options.OnlyWebSocket {
		c.lobby.note(lobby.OnWebSocket.With())
	}
	c.lobby.WebSocket = conn.WebSocket()
	hello := wire.Hello{
		Protocol: c.protocol, Name: cmp.Or(c.lobby.Name, lobby.CleanText(c.options.Name, lobby.MaxName)), Password: c.options.Password,
		Replays: c.options.Replays, Term: c.term, Hops: c.redial.hops, Then: c.redial.then, Trips: c.fleet.trips(),
	}
	if hello.Resume = c.token != ""; hello.Resume {
		hello.Tokens = []wire.Token{c.token}
	} else if home := &c.fleet.home; !home.stranger {
		for _, token := range seatTokens(c.options.Tokens).For(home.filedAs(), wire.MaxTokens) {
			hello.Tokens = append(hello.Tokens, wire.Token(token))
		}
	}
	hello.Briefing = c.options.Briefing && !c.welcomed
	c.showInvite(&hello)
	c.fail(conn.Send(c.codec.Encode(&hello)))
}

// await runs the client until it has a lobby or a match to show, or knows that it will get neither.
func (c *Client[S, H, O]) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, joinTimeout, fault.Errorf("client.not_let_in", "it never let this client in"))
	defer cancel()
	poll := time.NewTicker(resendInterval)
	defer poll.Stop()
	for c.follow(); c.err == nil && c.current == nil && c.lobby.Name == "" && c.replay == nil && !c.briefing.Only; c.follow() {
		select {
		case <-poll.C:
			if c.reconnect(true) { // the host may have sent it on
				c.next = nil
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return c.err
}
