package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/link"
)

// joinTimeout is how long a host that has answered may take to start the match.
const joinTimeout = 30 * time.Second

// Options say which host to join, and how.
type Options struct {
	// Address is the host's name or IP address, with a port unless it is 7777.
	Address string
	// Socket, if set, is used instead of a new one. The client closes it, as does a Dial that fails.
	Socket net.PacketConn
	// Link, if set, delays and drops this client's traffic.
	Link *link.Link

	// Fingerprint, if set, is the one key that the host may have.
	Fingerprint string
	// KnownHosts is otherwise the file that remembers a key for each address: the
	// first key seen there is trusted, and a changed one refused. One of the two is needed.
	KnownHosts string

	// Clock, if set, replaces the monotonic clock. It is read from two goroutines.
	Clock func() time.Duration
}

// CheckAddress reports whether text could be a host's address. No name is looked up.
func CheckAddress(text string) error {
	_, err := transport.NormalizeAddress(text)
	return err
}

// Dial joins a host. It returns once the whole world has arrived and the host's
// clock has been measured, so the first frame is complete. Prediction starts on.
func Dial(ctx context.Context, options Options) (*Client, error) {
	address, err := transport.NormalizeAddress(options.Address)
	if err != nil {
		if options.Socket != nil {
			err = errors.Join(err, options.Socket.Close())
		}
		return nil, err
	}
	dial := transport.DialOptions{
		Address: address, Socket: options.Socket,
		Trust: func(key identity.Fingerprint) error { return options.trust(address, key) },
	}
	if options.Link != nil {
		dial.Wrap = options.Link.Wrap
	}
	conn, err := transport.Dial(ctx, dial)
	if err != nil {
		return nil, err
	}

	if options.Clock == nil {
		epoch := time.Now()
		options.Clock = func() time.Duration { return time.Since(epoch) }
	}
	ctx, cancel := context.WithTimeoutCause(ctx, joinTimeout, errors.New("it never started the match"))
	defer cancel()
	c, err := join(ctx, conn, options.Clock)
	if err != nil {
		conn.Close("the client could not join")
		return nil, fmt.Errorf("cannot join the host at %s: %w", address, cause(err))
	}
	c.address = address
	return c, nil
}

func (o *Options) trust(address string, key identity.Fingerprint) error {
	if o.Fingerprint == "" {
		if o.KnownHosts == "" {
			return errors.New("a client needs a fingerprint or a known-hosts file to trust a host")
		}
		return identity.NewKnownHosts(o.KnownHosts).Check(address, key)
	}
	pinned, err := identity.ParseFingerprint(o.Fingerprint)
	if err == nil && pinned != key {
		err = fmt.Errorf("the host at %s has the key %s, not %s", address, key, pinned)
	}
	return err
}

// join greets the host, and waits for the match and for a first round trip.
func join(ctx context.Context, conn *transport.Conn, now func() time.Duration) (*Client, error) {
	c := &Client{conn: conn, now: now, inbox: newInbox(conn, now), choices: choices{predicting: true, tuning: DefaultTuning()}}
	c.tell(&wire.Hello{Protocol: wire.Protocol})
	poll := time.NewTicker(resendInterval)
	defer poll.Stop()
	for {
		if c.follow(); c.err != nil {
			return nil, c.err
		}
		if c.current != nil {
			return c, nil
		}
		select {
		case <-poll.C:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// cause says why a connection ended, in words for a player.
func cause(err error) error {
	if closed, ok := errors.AsType[*transport.ClosedError](err); ok && closed.Reason != "" {
		return errors.New(closed.Reason)
	}
	return err
}
