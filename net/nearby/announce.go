package nearby

import (
	"context"
	"crypto/rand"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/miekg/dns"
	"golang.org/x/time/rate"

	"example.com/headstart/net/lobby"
)

const (
	// Lifetimes of records, in seconds: the usual one, and that for a resolver which knows only plain DNS.
	recordLife, plainLife = 120, 10
	// answerGap is the least time between two answers to the group, however many ask.
	answerGap = time.Second
	// cacheFlush, in a record's class, says that it replaces all others of its name and type.
	cacheFlush = 1 << 15
	// allServices is what a browser asks for to learn which kinds of service there are.
	allServices = "_services._dns-sd._udp.local."
)

// An Announcer tells the machine's networks of one host.
type Announcer struct{ *links }

// Announce tells of a host that listens at a UDP address, until Close. It does so
// only on networks that can reach that address, and so on none for loopback.
func Announce(card Card, listening netip.AddrPort) *Announcer {
	return &Announcer{onLinks(listening.Addr(), newService(card, listening.Port()).serve)}
}

// A service is a host as DNS describes it.
type service struct {
	card                    Card
	port                    uint16
	kind, instance, machine string
}

func newService(card Card, port uint16) service {
	// A random part makes the names unique, so there is no need to probe for them.
	unique, kind := strings.ToLower(rand.Text()[:8]), serviceOf(card.Game)
	name := lobby.CleanText(card.Name, MaxName)
	name = strings.ToValidUTF8(name[:min(len(name), 50)], "") // a label has 63 bytes
	return service{card, port, kind, escape(strings.TrimSpace(name+" "+unique)) + "." + kind, "host-" + unique + ".local."}
}

// serve announces the service twice, answers those who ask, and says goodbye when ctx ends.
func (s service) serve(ctx context.Context, l link) {
	all := s.records(l.own.Addr(), recordLife, cacheFlush)
	plainAnswers := rate.NewLimiter(10, 10)
	due, owed := time.NewTimer(0), 2
	defer due.Stop()
	var last time.Time
	for {
		select {
		case <-ctx.Done():
			l.send(response(s.records(l.own.Addr(), 0, 0)[1:]), group) // others may offer the same kind
			return
		case last = <-due.C:
			l.send(response(all), group)
			if owed--; owed > 0 {
				due.Reset(answerGap)
			}
		case p := <-l.heard:
			switch {
			case p.Response || !slices.ContainsFunc(all, p.wants):
			case p.from.Port() != group.Port():
				if plainAnswers.Allow() {
					l.send(s.plainAnswer(p, l.own.Addr()), p.from)
				}
			case owed == 0:
				owed = 1
				due.Reset(time.Until(last.Add(answerGap)))
			}
		}
	}
}

// records returns all that there is to say, which fits one packet. Those that are this host's alone get the flags.
func (s service) records(own netip.Addr, life uint32, flags uint16) []dns.RR {
	header := func(name string, kind, flags uint16) dns.RR_Header {
		return dns.RR_Header{Name: name, Rrtype: kind, Class: dns.ClassINET | flags, Ttl: life}
	}
	return []dns.RR{
		&dns.PTR{Hdr: header(allServices, dns.TypePTR, 0), Ptr: s.kind},
		&dns.PTR{Hdr: header(s.kind, dns.TypePTR, 0), Ptr: s.instance},
		&dns.SRV{Hdr: header(s.instance, dns.TypeSRV, flags), Port: s.port, Target: s.machine},
		&dns.TXT{Hdr: header(s.instance, dns.TypeTXT, flags), Txt: s.card.text()},
		&dns.A{Hdr: header(s.machine, dns.TypeA, flags), A: own.AsSlice()},
	}
}

// plainAnswer is for a resolver that asked from a port of its own, and so does not hear the group.
func (s service) plainAnswer(query packet, own netip.Addr) *dns.Msg {
	answer := response(nil)
	answer.Id, answer.Question = query.Id, query.Question[:1]
	for _, record := range s.records(own, plainLife, 0) {
		if query.wants(record) {
			answer.Answer = append(answer.Answer, record)
		} else if record.Header().Rrtype != dns.TypePTR {
			answer.Extra = append(answer.Extra, record)
		}
	}
	return answer
}

func response(records []dns.RR) *dns.Msg {
	return &dns.Msg{MsgHdr: dns.MsgHdr{Response: true, Authoritative: true}, Compress: true, Answer: records}
}

// wants reports whether a query asks for a record, and does not list it as one that it will know for a good while yet.
func (p packet) wants(record dns.RR) bool {
	h := record.Header()
	return slices.ContainsFunc(p.Question, func(q dns.Question) bool {
		return strings.EqualFold(q.Name, h.Name) && (q.Qtype == h.Rrtype || q.Qtype == dns.TypeANY)
	}) && !slices.ContainsFunc(p.Answer, func(known dns.RR) bool {
		return known.Header().Ttl >= h.Ttl/2 && dns.IsDuplicate(known, record)
	})
}
