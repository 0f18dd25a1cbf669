// Package load has bots play on hosts over real connections. It measures the breaks in
// their play, and can check each match against what its clients did and saw.
package load

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
)

// dialsAtOnce keeps a load from looking like a flood of handshakes.
const dialsAtOnce = 16

// Load is so many bots, two to a match and all playing at once.
type Load struct {
	Clients int
	// Addresses are those of the hosts. The clients are dealt out among them, and try the others if their own fails.
	Addresses []string
	// Options, if set, returns how a client dials. It is given an Address and a Name.
	Options func(i int) client.Options
	// MatchLength, if set, has a bot resign each match at about that age.
	MatchLength time.Duration
	// Verify has every match checked against its replay, and so has the last ones resigned when the time is up.
	Verify bool
	// OnPlaying, if set, is called once every client has been in a match.
	OnPlaying func()
}

// run is what the clients of a load share.
type run struct {
	Load
	timeUp <-chan struct{}
	audit  audit

	mu      sync.Mutex
	playing int
}

// Run plays until timeUp is closed, or stops at once when ctx ends. The first client to fail
// ends it. Even then there is a report, of what happened before.
func (l Load) Run(ctx context.Context, timeUp <-chan struct{}) (*Report, error) {
	r := &run{Load: l, timeUp: timeUp}
	report := &Report{Clients: make([]Seen, l.Clients), Verified: l.Verify}
	players, ctx := errgroup.WithContext(ctx)
	joining, stopJoining := context.WithCancel(ctx)
	defer stopJoining()
	go func() {
		select {
		case <-timeUp:
			stopJoining()
		case <-joining.Done():
		}
	}()

	dialling := make(chan struct{}, dialsAtOnce)
	for i := range l.Clients {
		players.Go(func() error {
			dialling <- struct{}{}
			c, err := l.dial(joining, i)
			if <-dialling; err == nil {
				defer c.Close()
				p := player{run: r, client: c, number: i + 1, seen: &report.Clients[i]}
				err = p.play(ctx)
			} else if joining.Err() != nil {
				return nil // the dial was called off
			}
			if err != nil {
				return fmt.Errorf("client %d: %w", i+1, err)
			}
			return nil
		})
	}
	err := players.Wait()
	report.Findings = r.audit.findings()
	return report, err
}

// dial joins a client's own host, or else the next that lets it in.
func (l *Load) dial(ctx context.Context, i int) (*online.Client, error) {
	var failures []error
	for try := range l.Addresses {
		var options client.Options
		if l.Options != nil {
			options = l.Options(i)
		}
		options.Address, options.Name, options.Replays = l.Addresses[(i+try)%len(l.Addresses)], fmt.Sprint("Load ", i+1), l.Verify
		c, err := online.Dial(ctx, options)
		if err == nil || errors.Is(err, client.ErrPassword) {
			return c, err
		}
		failures = append(failures, err)
	}
	return nil, errors.Join(failures...)
}

// began counts a client that has got into its first match.
func (r *run) began() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.playing++; r.playing == r.Clients && r.OnPlaying != nil {
		r.OnPlaying()
	}
}

func (r *run) ending() bool {
	select {
	case <-r.timeUp:
		return true
	default:
		return false
	}
}
