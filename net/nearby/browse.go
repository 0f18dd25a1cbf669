package nearby

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/miekg/dns"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/sim"
)

const (
	// The group is asked at once, a second later, and at doubling gaps up to askGap.
	askGap = 4 * time.Second
	// staleTime is how long a host stays listed without a word: three questions, and time to answer.
	staleTime = 3*askGap + 2*answerGap
	// The most hosts that are kept, and the most from one address.
	maxHosts, maxPerMachine = 64, 8
	// maxFollowUps is the most hosts that one query asks for the rest of their records.
	maxFollowUps = 4
)

// Host is one that has been heard from.
type Host struct {
	Card
	// Address is what to dial. Its IP address is the one that the announcement came
	// from, so nobody can point clients at a machine beyond the network.
	Address netip.AddrPort
	// Compatible says that its Protocol is the browsing game's.
	Compatible bool
}

// A Browser keeps a list of a game's hosts. Its methods may be called from any goroutine.
type Browser struct {
	*links
	game, kind string
	protocol   int64

	mu      sync.Mutex
	entries map[instance]entry
}

// An instance includes its sender, so that one machine can neither change nor withdraw another's.
type instance struct {
	from netip.Addr
	name string
}

type entry struct {
	port           uint16 // zero until the SRV record has come
	card           *Card  // nil until the TXT record has
	heard, expires time.Time
}

// Browse asks the machine's networks for a game's hosts, until Close. It fails only for a game that is not well described.
func Browse[S, H, O any](game *sim.Game[S, H, O]) (*Browser, error) {
	checked, err := ruleset.Check(game)
	if err != nil {
		return nil, err
	}
	b := newBrowser(game.Name, checked.Protocol)
	b.links = onLinks(netip.IPv4Unspecified(), b.serve)
	return b, nil
}

func newBrowser(game string, protocol int64) *Browser {
	return &Browser{game: game, kind: serviceOf(game), protocol: protocol, entries: map[instance]entry{}}
}

// Hosts returns those that are there now, by name. It does not wait, and may be called in every frame.
func (b *Browser) Hosts() []Host {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expire()
	// A host that was killed and started again has two names for a while.
	latest := map[netip.AddrPort]entry{}
	for key, e := range b.entries {
		at := netip.AddrPortFrom(key.from, e.port)
		if e.port != 0 && e.card != nil && e.card.Game == b.game && e.heard.After(latest[at].heard) {
			latest[at] = e
		}
	}
	var hosts []Host
	for at, e := range latest {
		h := Host{Card: *e.card, Address: at, Compatible: e.card.Protocol == b.protocol}
		h.Name = cmp.Or(h.Name, at.Addr().String())
		hosts = append(hosts, h)
	}
	slices.SortFunc(hosts, func(x, y Host) int {
		return cmp.Or(cmp.Compare(strings.ToLower(x.Name), strings.ToLower(y.Name)), x.Address.Compare(y.Address))
	})
	return hosts
}

func (b *Browser) serve(ctx context.Context, l link) {
	due := time.NewTimer(0)
	defer due.Stop()
	for gap := time.Second; ; {
		select {
		case <-ctx.Done():
			return
		case <-due.C:
			l.send(b.query(), group)
			due.Reset(gap)
			gap = min(2*gap, askGap)
		case p := <-l.heard:
			b.hear(p)
		}
	}
}

// query lists no known answers, since a host's answering is how it is known to be alive.
func (b *Browser) query() *dns.Msg {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expire()
	query := &dns.Msg{Compress: true}
	ask := func(name string, kind uint16) {
		query.Question = append(query.Question, dns.Question{Name: name, Qtype: kind, Qclass: dns.ClassINET})
	}
	ask(b.kind, dns.TypePTR)
	for key, e := range b.entries {
		if (e.port == 0 || e.card == nil) && len(query.Question) < 2*maxFollowUps {
			ask(key.name, dns.TypeSRV)
			ask(key.name, dns.TypeTXT)
		}
	}
	return query
}

func (b *Browser) hear(p packet) {
	if !p.Response || p.from.Port() != group.Port() {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expire()
	for _, record := range slices.Concat(p.Answer, p.Extra) {
		key := instance{p.from.Addr(), strings.ToLower(record.Header().Name)}
		if pointer, ok := record.(*dns.PTR); ok && key.name == b.kind {
			key.name = strings.ToLower(pointer.Ptr)
		}
		e, known := b.entries[key]
		switch life := time.Duration(record.Header().Ttl) * time.Second; {
		case !strings.HasSuffix(key.name, "."+b.kind):
		case life == 0: // a goodbye
			delete(b.entries, key)
		case known || b.hasRoom(key.from):
			e.take(record, life)
			b.entries[key] = e
		}
	}
}

func (e *entry) take(record dns.RR, life time.Duration) {
	e.heard = time.Now()
	e.expires = e.heard.Add(min(life, staleTime))
	switch record := record.(type) {
	case *dns.SRV:
		e.port = record.Port
	case *dns.TXT:
		e.card = new(readCard(record.Txt))
	}
}

func (b *Browser) hasRoom(from netip.Addr) bool {
	same := 0
	for key := range b.entries {
		if key.from == from {
			same++
		}
	}
	return same < maxPerMachine && len(b.entries) < maxHosts
}

func (b *Browser) expire() {
	now := time.Now()
	maps.DeleteFunc(b.entries, func(_ instance, e entry) bool { return !now.Before(e.expires) })
}
