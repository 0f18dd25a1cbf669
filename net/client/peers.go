package client

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

const (
	// surveyTimeout is how long the hosts have to answer a survey. It is less than a match waits for one.
	surveyTimeout = 2 * time.Second
	// A page has one thread, so a frame that takes surveyStall, as its first do, spoils a survey. It is then made again.
	surveyStall = surveyTimeout / 4
	// A round trip is measured again after tripLife, or after missLife if the host did not answer.
	tripLife = 5 * time.Minute
	missLife = 10 * time.Second
)

// peer is one host of a fleet. The client has its key from a host that it trusts, and so trusts it too.
type peer struct {
	target
	name    string // its address, as the fleet has it
	offered bool   // by the present host

	tried     bool
	roundTrip time.Duration // zero if it did not answer
	triedAt   time.Duration
}

// fleet is what a client knows of the hosts that share its host's rooms.
type fleet struct {
	// lasting says that the host stores its rooms, so that they are worth looking for once it has gone.
	lasting bool
	home    target // the host that the user named
	peers   []*peer

	surveyed chan []wire.Trip // non-nil while a survey is under way
	cancel   context.CancelFunc
	polled   time.Duration // when it was last looked in on
}

// meet notes a host that the present one has named, and returns it, or nil if what was said makes no sense.
// It keeps those named earlier, since a host that is cut off from the others names none.
func (f *fleet) meet(named wire.Peer) *peer {
	address, badAddress := transport.NormalizeAddress(named.Address)
	key, badKey := identity.ParseFingerprint(named.Key)
	if badAddress != nil || badKey != nil {
		return nil
	}
	p := f.peer(named.Address)
	if p == nil {
		p = &peer{name: named.Address}
		if f.peers = append(f.peers, p); len(f.peers) > wire.MaxTrips {
			oldest := max(slices.IndexFunc(f.peers, func(p *peer) bool { return !p.offered }), 0)
			f.peers = slices.Delete(f.peers, oldest, oldest+1)
		}
	}
	p.target = target{address: address, pinned: &key, met: &key, alias: named.Address, referral: &transport.Referral{Hashes: named.Hashes, Pass: named.Pass}}
	p.page, _ = parsePage(named.Page) // it may have none
	return p
}

// ways returns how to reach a host. For the one that the user named, their way comes first, as it may be the only one that works from here.
func (f *fleet) ways(p *peer) []target {
	if p.name != f.home.alias {
		return []target{p.target}
	}
	own := p.target
	own.address, own.page, own.referral = f.home.address, f.home.page, nil
	return slices.CompactFunc([]target{own, p.target}, func(a, b target) bool { return a.address == b.address })
}

func (f *fleet) peer(name string) *peer {
	if i := slices.IndexFunc(f.peers, func(p *peer) bool { return p.name == name }); i >= 0 {
		return f.peers[i]
	}
	return nil
}

// offer takes in the hosts on which the present one may put a match.
func (f *fleet) offer(named []wire.Peer) {
	was := map[*peer]bool{}
	for _, p := range f.peers {
		was[p], p.offered = p.offered, false
	}
	for _, n := range named {
		if p := f.meet(n); p != nil {
			p.offered, p.tried = true, p.tried && (was[p] || p.roundTrip > 0) // one that did not answer may be back
		}
	}
}

func (f *fleet) trips() (trips []wire.Trip) {
	for _, p := range f.peers {
		if p.tried {
			trips = append(trips, wire.Trip{Host: p.name, RoundTrip: p.roundTrip})
		}
	}
	return trips
}

// note records a round trip to a host or, with zero, that it did not answer.
func (f *fleet) note(name string, roundTrip, now time.Duration) {
	if p := f.peer(name); p != nil {
		p.tried, p.roundTrip, p.triedAt = true, roundTrip, now
	}
}

// nearest returns the peers in the order in which to try them. Those that are about as near
// come in an order that depends on the seed, so that a dead host's rooms are spread over them.
func (f *fleet) nearest(seed uint64) []*peer {
	const band = 30 * time.Millisecond
	rank := func(p *peer) time.Duration {
		if p.tried && p.roundTrip == 0 {
			return time.Hour
		}
		return cmp.Or(p.roundTrip, time.Minute) / band
	}
	peers := slices.SortedFunc(slices.Values(f.peers), func(a, b *peer) int { return cmp.Compare(a.name, b.name) })
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(peers), func(i, j int) { peers[i], peers[j] = peers[j], peers[i] })
	slices.SortStableFunc(peers, func(a, b *peer) int { return cmp.Compare(rank(a), rank(b)) })
	return peers
}

// survey measures the round trip to each host on offer, in the background, and tells the present
// one. That chooses by them where a match starts, so there is no need during a match.
func (c *connection) survey() {
	f := &c.fleet
	if f.surveyed != nil && c.now()-f.polled > surveyStall && pageHost() != "" {
		f.cancel()
		f.surveyed = nil
	}
	f.polled = c.now()
	select {
	case trips := <-f.surveyed:
		f.cancel()
		f.surveyed = nil
		for _, t := range trips {
			f.note(t.Host, t.RoundTrip, c.now())
		}
		c.lobby.ask(wire.Request{Action: wire.Distances, Trips: f.trips()})
	default:
	}
	if f.surveyed != nil || len(f.peers) < 2 || c.playing || c.redial.active || c.err != nil {
		return
	}
	var due []target
	for _, p := range f.peers {
		if age := c.now() - p.triedAt; p.offered && (!p.tried || age > tripLife || p.roundTrip == 0 && age > missLife) {
			due = append(due, c.ready(f.ways(p)[0]))
		}
	}
	if len(due) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), surveyTimeout)
	result := make(chan []wire.Trip, 1)
	f.surveyed, f.cancel = result, cancel
	c.background.Go(func() {
		trips := make([]wire.Trip, len(due))
		var probes sync.WaitGroup
		for i, host := range due {
			probes.Go(func() {
				_, roundTrip, _ := c.options.probe(ctx, &host, c.protocol) // the only other outcome is no answer
				trips[i] = wire.Trip{Host: host.alias, RoundTrip: min(roundTrip, time.Minute)}
			})
		}
		probes.Wait()
		result <- trips
	})
}
