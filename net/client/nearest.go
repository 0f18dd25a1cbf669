package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/headstart/net/fault"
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
		go func() { results <- options.consider(ctx, address, checked.Protocol) }()
	}

	var best *probed
	faults := []error{fault.Errorf("client.no_host", "no host can be joined")}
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

func (o *Options) consider(ctx context.Context, address string, protocol int64) probed {
	host, err := parseTarget(address)
	if err != nil {
		return probed{err: err}
	}
	switch answer, roundTrip, err := o.probe(ctx, &host, protocol); {
	case err != nil:
		return probed{err: err}
	case !answer.HasRoom:
		return probed{err: fault.Errorf("client.no_room", "%s has no room", host.address)}
	case answer.Locked && o.Password == "":
		return probed{err: fault.Errorf("client.needs_password", "%s needs a %w", host.address, ErrPassword)}
	default:
		return probed{address: address, roundTrip: roundTrip, locked: answer.Locked}
	}
}

// probe asks a host whether it has room, and returns the least of a few round trips to it.
func (o *Options) probe(ctx context.Context, host *target, protocol int64) (answer wire.Welcome, roundTrip time.Duration, err error) {
	conn, err := o.dial(ctx, host)
	if err != nil {
		return answer, 0, err
	}
	defer conn.Close("the client has its answer")

	const echoes = 2
	var codec wire.Codec
	var notice wire.Notice
	roundTrip = time.Hour
	for i, message := 0, codec.Encode(&wire.Hello{Protocol: protocol, Probe: true, Echoes: echoes}); i <= echoes; i, message = i+1, []byte{0} {
		start := time.Now()
		sendErr := conn.Send(message)
		reply, err := conn.Receive(ctx)
		switch err := cmp.Or(sendErr, err); {
		case err != nil && i == 0:
			return answer, 0, fmt.Errorf("%s: %w", host.address, cause(err))
		case err != nil:
			return answer, roundTrip, nil
		case i == 0 && codec.Decode(reply, &notice) == nil && notice.Welcome != nil:
			answer = *notice.Welcome
		}
		roundTrip = max(min(roundTrip, time.Since(start)), time.Microsecond)
	}
	return answer, roundTrip, nil
}
