package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/sim"
)

// probeGrace is how long the other hosts get, once one with room has answered.
// One that takes so much longer to answer is not the nearest.
const probeGrace = 500 * time.Millisecond

// probed is what a host said of itself, or why it cannot be joined.
type probed struct {
	address   string
	roundTrip time.Duration
	locked    bool // it asks for a password
	err       error
}

// Nearest measures the round trip to each of several hosts, all at once, and
// returns the options with which to dial the nearest that has room. No host is
// sent the password, and it stays in the options only if that one asks for it.
func Nearest[S, H, O any](ctx context.Context, game *sim.Game[S, H, O], addresses []string, options Options) (Options, error) {
	checked, err := ruleset.Check(game)
	if err != nil {
		return Options{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	results := make(chan probed, len(addresses))
	for _, address := range addresses {
		go func() { results <- options.probe(ctx, address, checked.Protocol) }()
	}

	var best *probed
	faults := []error{errors.New("no host can be joined")}
	for range addresses {
		switch p := <-results; {
		case p.err != nil:
			faults = append(faults, p.err)
		case best == nil:
			best = &p
			defer time.AfterFunc(probeGrace, cancel).Stop()
		case p.roundTrip < best.roundTrip:
			best = &p
		}
	}
	if best == nil {
		return Options{}, errors.Join(faults...)
	}
	if options.Address = best.address; !best.locked {
		options.Password = ""
	}
	return options, nil
}

func (o *Options) probe(ctx context.Context, address string, protocol int64) probed {
	host, err := parseTarget(address)
	if err != nil {
		return probed{err: err}
	}
	conn, err := o.dial(ctx, &host)
	if err != nil {
		return probed{err: err}
	}
	defer conn.Close("the client has its answer")

	var codec wire.Codec
	var answer wire.Notice
	start := time.Now()
	err = conn.Send(codec.Encode(&wire.Hello{Protocol: protocol, Probe: true}))
	message, receiveErr := conn.Receive(ctx)
	// QUIC's own figure leaves out the time of any packet that had to be sent again.
	roundTrip := min(time.Since(start), conn.Path().RTT)
	switch err := cmp.Or(err, receiveErr); {
	case err != nil:
		return probed{err: fmt.Errorf("%s: %w", host.address, cause(err))}
	case codec.Decode(message, &answer) != nil || answer.Welcome == nil || !answer.Welcome.HasRoom:
		return probed{err: fmt.Errorf("%s has no room", host.address)}
	case answer.Welcome.Locked && o.Password == "":
		return probed{err: fmt.Errorf("%s needs a %w", host.address, ErrPassword)}
	}
	return probed{address: address, roundTrip: roundTrip, locked: answer.Welcome.Locked}
}
