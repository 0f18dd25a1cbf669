package nearby

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/miekg/dns"

	"example.com/headstart/net/internal/identity"
)

var ada = Card{Game: "Tag", Protocol: -7, Name: `李's "host" \o/ v1.2`, Key: identity.Fingerprint{1}.String(), Page: "http://10.0.0.1:7777/", Locked: true}

func machine(n int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}), group.Port())
}

// wire is a network in memory. What crosses it is packed and read as on a real one.
type wire struct {
	t    *testing.T
	mu   sync.Mutex
	ends map[netip.AddrPort]chan packet
	sent map[netip.AddrPort]int
}

func newWire(t *testing.T) *wire {
	t.Helper()
	return &wire{t: t, ends: map[netip.AddrPort]chan packet{}, sent: map[netip.AddrPort]int{}}
}

func (w *wire) plug(at netip.AddrPort) link {
	w.mu.Lock()
	defer w.mu.Unlock()
	own := netip.PrefixFrom(at.Addr(), 16)
	w.ends[at] = make(chan packet, 4096)
	return link{own, w.ends[at], func(message *dns.Msg, to netip.AddrPort) {
		data, err := message.Pack()
		if err != nil {
			w.t.Error(err)
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.sent[at]++
		for address, end := range w.ends {
			if p, ok := readPacket(data, at, own); ok && w.ends[at] != nil && (to == address || to == group && address.Port() == to.Port()) {
				end <- p
			}
		}
	}}
}

func (w *wire) unplug(at netip.AddrPort) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.ends, at)
}

func (w *wire) run(at netip.AddrPort, serve func(context.Context, link)) (stop func()) {
	ctx, stop := context.WithCancel(w.t.Context())
	go serve(ctx, w.plug(at))
	synctest.Wait()
	return stop
}

func wantHosts(t *testing.T, b *Browser, want ...Host) {
	t.Helper()
	synctest.Wait()
	if diff := cmp.Diff(want, b.Hosts(), cmpopts.EquateComparable(netip.AddrPort{})); diff != "" {
		t.Error(diff)
	}
}

func TestAHostIsListedUntilItSaysGoodbyeOrFallsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, b := newWire(t), newBrowser("Tag", -7)
		older := Card{Game: "Tag", Protocol: 3}
		stop := w.run(machine(1), newService(ada, 7777).serve)
		w.run(machine(2), newService(older, 9).serve)
		w.run(machine(3), newService(Card{Game: "T.A.G.", Protocol: -7}, 7777).serve)
		time.Sleep(time.Minute)

		w.run(machine(4), b.serve)
		older.Name = "10.0.0.2"
		both := []Host{{older, netip.MustParseAddrPort("10.0.0.2:9"), false}, {ada, netip.MustParseAddrPort("10.0.0.1:7777"), true}}
		for range 300 {
			wantHosts(t, b, both...)
			time.Sleep(time.Second)
		}
		stop()
		wantHosts(t, b, both[0])
		w.unplug(machine(2))
		time.Sleep(staleTime)
		wantHosts(t, b)
	})
}

func TestAHostThatWasKilledAndStartedAgainIsListedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, renamed := newBrowser("Tag", -7), ada
		renamed.Name = "Again"
		for _, card := range []Card{ada, renamed} {
			b.hear(packet{response(newService(card, 7777).records(machine(1).Addr(), recordLife, 0)), machine(1)})
			time.Sleep(time.Second)
		}
		wantHosts(t, b, Host{renamed, netip.MustParseAddrPort("10.0.0.1:7777"), true})
	})
}

func TestAHostAnswersAFloodOnceASecondAndOthersQuestionsNever(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, s := newWire(t), newService(ada, 7777)
		w.run(machine(1), s.serve)
		asker := w.plug(machine(2))
		answers := func(query *dns.Msg) int {
			before := w.sent[machine(1)]
			for range 100 {
				asker.send(query, group)
				time.Sleep(50 * time.Millisecond)
			}
			time.Sleep(time.Minute)
			synctest.Wait()
			return w.sent[machine(1)] - before
		}
		time.Sleep(time.Minute)
		synctest.Wait()
		query := new(dns.Msg).SetQuestion(s.kind, dns.TypePTR)
		if n := answers(query); n != 6 {
			t.Errorf("%d answers to 5 s of questions", n)
		}
		query.Answer = s.records(machine(1).Addr(), recordLife, 0)[1:2]
		if n := answers(query) + answers(new(dns.Msg).SetQuestion("_printer._tcp.local.", dns.TypePTR)); n != 0 {
			t.Errorf("%d answers that nobody wanted", n)
		}
	})
}

func TestAPlainResolverIsAnsweredAtItsOwnPort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, s := newWire(t), newService(ada, 7777)
		w.run(machine(1), s.serve)
		resolver, query := w.plug(netip.MustParseAddrPort("10.0.0.2:40000")), new(dns.Msg).SetQuestion(s.instance, dns.TypeSRV)
		resolver.send(query, group)
		if p := <-resolver.heard; p.Id != query.Id || len(p.Answer) != 1 || p.Answer[0].(*dns.SRV).Port != 7777 {
			t.Errorf("the answer is %v", p)
		}
	})
}

func TestStrangersCannotFillTheListOrChangeAnothersEntry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, s := newBrowser("Tag", -7), newService(ada, 7777)
		say := func(s service, from netip.AddrPort, life uint32) {
			b.hear(packet{response(s.records(netip.MustParseAddr("192.0.2.1"), life, 0)), from})
		}
		say(s, machine(1), recordLife)
		say(s, machine(2), 0)
		wantHosts(t, b, Host{ada, netip.MustParseAddrPort("10.0.0.1:7777"), true})
		for i := range 200 {
			say(newService(ada, uint16(1+i)), machine(2), 1<<31)
		}
		if n := len(b.Hosts()); n != 1+maxPerMachine {
			t.Errorf("two machines have %d entries", n)
		}
		for i := range 200 {
			say(s, machine(3+i), 1<<31)
		}
		if n := len(b.entries); n != maxHosts {
			t.Errorf("%d entries", n)
		}
		time.Sleep(staleTime)
		wantHosts(t, b)
	})
}

func TestRecordsThatWereLeftOutAreAskedFor(t *testing.T) {
	b, s := newBrowser("Tag", -7), newService(ada, 7777)
	all := s.records(machine(1).Addr(), recordLife, 0)
	b.hear(packet{response(all[1:2]), machine(1)})
	if query := (packet{Msg: b.query()}); len(b.Hosts()) != 0 || !query.wants(all[2]) || !query.wants(all[3]) {
		t.Errorf("listed %v, and asked %v", b.Hosts(), query)
	}
}

func TestAPacketFromBeyondTheNetworkIsNotRead(t *testing.T) {
	data, _ := newBrowser("Tag", 1).query().Pack()
	for from, want := range map[string]bool{"10.0.0.9:5353": true, "10.0.1.9:5353": false} {
		if _, read := readPacket(data, netip.MustParseAddrPort(from), netip.MustParsePrefix("10.0.0.1/24")); read != want {
			t.Errorf("from %s: read is %t", from, read)
		}
	}
}

func TestACardKeepsOnlyWhatIsWellFormed(t *testing.T) {
	for _, page := range []string{"javascript:alert(1)", "file:///etc", "http://user@a.example/", "http://a.example/\u202e", "http:"} {
		got := readCard([]string{"GAME=Tag", escape("name=\u202eAda\x00"), "key=mine", "protocol=x", "locked", escape("page=" + page)})
		if got != (Card{Game: "Tag", Name: "Ada"}) {
			t.Errorf("with the page %q: %+v", page, got)
		}
	}
}

func FuzzAnyPacketLeavesABoundedListOfPlainText(f *testing.F) {
	for _, name := range []string{ada.Name, "", strings.Repeat("𝕎", 99), "a\r\n\x1b[2Jb"} {
		data, err := response(newService(Card{Game: "Tag", Name: name}, 1).records(machine(1).Addr(), 1, 0)).Pack()
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, ok := readPacket(data, machine(1), netip.MustParsePrefix("10.0.0.2/24"))
		if !ok {
			return
		}
		b, s := newBrowser("Tag", 1), newService(ada, 1)
		if b.hear(p); len(b.entries) > maxPerMachine {
			t.Errorf("%d entries", len(b.entries))
		}
		if p.wants(s.records(machine(2).Addr(), recordLife, 0)[1]) {
			s.plainAnswer(p, machine(2).Addr())
		}
		for _, h := range b.Hosts() {
			if text := fmt.Sprint(h); !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) || utf8.RuneCountInString(h.Name) > MaxName {
				t.Errorf("listed %q", text)
			}
		}
	})
}
