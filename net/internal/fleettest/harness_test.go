package fleettest

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/nettest/rig"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	ms       = time.Millisecond
	rate     = 30
	password = "swordfish"
)

// A player's orders are the numbers from 1. Its account counts them, and those that were not the next in line.
type (
	ledger struct {
		book  book
		later laterBook // as a later version stores it
	}
	laterBook struct {
		Bonus    int32
		Tick     predict.Tick
		Accounts [2]account
		Loser    sim.Player
	}
	book struct {
		Tick     predict.Tick
		Accounts [2]account
		Loser    sim.Player
	}
	account struct{ Orders, Wrong int32 }
	order   struct{ Number int32 }
	held    struct{ Key bool }

	ledgerGame = sim.Game[ledger, held, order]
)

func newGame() *ledgerGame {
	return &ledgerGame{
		Name:  "ledger",
		Lobby: lobby.Rules{Players: 2, Bots: []string{"Bot"}, Settings: []lobby.Setting{{Name: "map", Choices: []string{"north", "south"}}}},
		Parts: []replicate.Part[ledger]{&replicate.Value[ledger, book]{Of: func(l *ledger) *book { return &l.book }}},
		Over:  func(l *ledger) bool { return l.book.Loser != 0 },
		Step: func(l *ledger, step *sim.Step[held, order]) {
			if l.book.Tick++; l.book.Loser != 0 {
				return
			}
			for _, o := range step.Orders {
				a := &l.book.Accounts[o.Player-1]
				if a.Orders++; a.Orders != o.Order.Number {
					a.Wrong++
				}
			}
			for _, seat := range step.Seats {
				if seat.Resigned {
					l.book.Loser = cmp.Or(l.book.Loser, seat.Player)
				}
			}
		},
	}
}

// world is some hosts, their store and their players.
type world struct {
	t       *testing.T
	dir     string
	alone   bool // a host has the store to itself
	network rig.Network
	memory  rig.Memory
	log     rig.Log
	servers []*server
	players []*player
}

// test runs a test in virtual time, with so many hosts. One host has no bus.
func test(t *testing.T, hosts int, run func(*world), tweaks ...func(*server)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, dir: t.TempDir(), alone: hosts == 1}
		for n := range hosts {
			s := &server{world: w, n: n, game: newGame(), address: &net.UDPAddr{IP: net.IPv4(192, 0, 2, byte(10+n)), Port: 7777}}
			w.servers = append(w.servers, s)
			for _, tweak := range tweaks {
				tweak(s)
			}
			s.start()
		}
		w.run(time.Second)
		run(w)
	})
}

// server is a machine that runs a host.
type server struct {
	world   *world
	n       int
	address *net.UDPAddr
	game    *ledgerGame
	options host.Options
	rtt     time.Duration

	*host.Host
	link    *link.Link
	plug    *rig.Plug
	signal  func()
	stopped chan struct{}
}

func (s *server) start() {
	w, options := s.world, s.options
	s.link, s.plug, s.stopped = link.New(link.Conditions{RTT: s.rtt}, 1), w.memory.Plug(), make(chan struct{})
	options.Socket, options.Link, options.Lobby, options.Password = w.network.HostSocketAt(s.address), s.link, true, password
	options.KeyFile, options.Logger = filepath.Join(w.dir, fmt.Sprint("key", s.n)), slog.New(slog.NewTextHandler(&w.log, nil)).With("host", s.n)
	if options.Fleet = (&host.Fleet{Store: s.plug}); !w.alone {
		options.Fleet.Bus = s.plug
	}
	h, err := host.Listen(s.game, options)
	w.check(err)
	ctx, signal := context.WithCancel(context.Background())
	stopped := s.stopped
	s.Host, s.signal = h, signal
	go func() {
		defer close(stopped)
		if err := h.Serve(ctx); err != nil {
			w.t.Error(err)
		}
	}()
	w.t.Cleanup(func() {
		for _, s := range w.servers {
			s.signal()
		}
		signal()
		<-stopped
	})
}

// isolate cuts the host off from its players and its store for a while, as if it were frozen.
func (s *server) isolate(d time.Duration) {
	plug := s.plug
	s.link.Cut(d)
	plug.Pulled.Store(true)
	timer := time.AfterFunc(d, func() { plug.Pulled.Store(false) })
	s.world.t.Cleanup(func() { timer.Stop() })
}

// kill is the end of the host: nothing more is heard of it.
func (s *server) kill() {
	s.isolate(24 * time.Hour)
	s.signal()
}

// terminate asks the host to stop, and waits for that.
func (s *server) terminate(within time.Duration) {
	s.world.t.Helper()
	s.signal()
	s.world.await("the host to stop", within, func() bool {
		select {
		case <-s.stopped:
			return true
		default:
			return false
		}
	})
}

// player is a client that gives an order on every fifth frame, and changes its held input more often.
type player struct {
	*client.Client[ledger, held, order]
	world *world
	link  *link.Link
	frame *client.Frame[ledger]

	detours sync.Map // from a host's address to the time that is added on the way there; negative if there is no way

	frames int
	given  int32
	quiet  bool // it gives no orders

	match  int
	book   book
	heard  time.Time // when the book last changed
	gap    time.Duration
	back   predict.Tick
	losers map[sim.Player]bool // that it has been shown
}

// join dials a host over a link of 100 ms. Players of one name share a machine.
func (s *server) join(name string, tweaks ...func(*client.Options)) *player {
	s.world.t.Helper()
	p, err := s.dial(name, tweaks...)
	s.world.check(err)
	return p
}

// dial is join for a player who may be refused.
func (s *server) dial(name string, tweaks ...func(*client.Options)) (*player, error) {
	w := s.world
	p := &player{world: w, link: link.New(link.Conditions{RTT: 100 * ms}, uint64(len(w.players))), losers: map[sim.Player]bool{}}
	options := client.Options{
		Address: s.address.String(), Name: name, Password: password, Link: p.link, Replays: true, Socket: func() net.PacketConn { return &socket{w.network.ClientSocket(), p} },
		KnownHosts: filepath.Join(w.dir, name+".hosts"), Tokens: filepath.Join(w.dir, name+".seats"),
	}
	for _, tweak := range tweaks {
		tweak(&options)
	}
	var err error
	if p.Client, err = client.Dial(w.t.Context(), s.game, options); err != nil {
		return nil, err
	}
	w.t.Cleanup(sync.OnceFunc(p.Close))
	w.players = append(w.players, p)
	return p, nil
}

// instant takes a player's link away.
func instant(o *client.Options) { o.Link = nil }

// socket is a player's, with its detours.
type socket struct {
	net.PacketConn
	player *player
}

func (s *socket) detour(host net.Addr) time.Duration {
	d, _ := s.player.detours.LoadOrStore(host.String(), time.Duration(0))
	return d.(time.Duration)
}

func (s *socket) WriteTo(packet []byte, to net.Addr) (int, error) {
	if d := s.detour(to); d > 0 {
		packet := slices.Clone(packet)
		time.AfterFunc(d, func() { _, _ = s.PacketConn.WriteTo(packet, to) }) // the socket may have closed by then
	} else if d == 0 {
		return s.PacketConn.WriteTo(packet, to)
	}
	return len(packet), nil
}

func (s *socket) ReadFrom(packet []byte) (int, net.Addr, error) {
	for {
		if n, from, err := s.PacketConn.ReadFrom(packet); err != nil || s.detour(from) >= 0 {
			return n, from, err
		}
	}
}

func (p *player) lengthen(s *server, by time.Duration) { p.detours.Store(s.address.String(), by) }

func (p *player) block(s *server, on bool) { p.lengthen(s, map[bool]time.Duration{true: -1}[on]) }

func (p *player) step() {
	if p.frames++; p.frame != nil {
		p.world.check(p.Hold(held{p.frames%6 < 3}))
		if !p.quiet && p.book.Loser == 0 && p.frames%5 == 0 && p.Order(order{p.given + 1}) == nil {
			p.given++
		}
	}
	if p.frame = p.Frame(); p.frame == nil {
		return
	}
	now := p.frame.State.book
	if p.frame.Match != p.match {
		p.match, p.given, p.book, p.heard = p.frame.Match, now.Accounts[p.frame.Player-1].Orders, now, time.Now()
		clear(p.losers)
	}
	if now.Tick != p.book.Tick {
		p.gap, p.back, p.heard = max(p.gap, time.Since(p.heard)), max(p.back, p.book.Tick-now.Tick), time.Now()
	}
	if p.book = now; now.Loser != 0 {
		p.losers[now.Loser] = true
	}
}

// vanish is the end of the player's program.
func (p *player) vanish() {
	p.link.Cut(24 * time.Hour)
	p.world.players = slices.DeleteFunc(p.world.players, func(other *player) bool { return other == p })
}

// on returns the host that the player is on.
func (p *player) on() *server {
	servers := p.world.servers
	return servers[slices.IndexFunc(servers, func(s *server) bool { return s.address.String() == p.Lobby().Host })]
}

func (p *player) playing() bool {
	return p.frame != nil && !p.frame.Redialling && time.Since(p.heard) < 200*ms
}

func (p *player) told(code lobby.Code) bool {
	return slices.ContainsFunc(p.Lobby().Messages, func(m lobby.Message) bool { return m.Reason.Code == code })
}

func (w *world) run(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(20 * ms) {
		for _, p := range w.players {
			p.step()
		}
	}
}

func (w *world) await(what string, limit time.Duration, done func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(limit); !done(); w.run(20 * ms) {
		if time.Now().After(deadline) {
			for _, p := range w.players {
				w.t.Logf("%s is on %s with %v, and was told %q", p.Lobby().Name, p.Lobby().Host, p.Err(), p.Lobby().Messages)
			}
			w.t.Fatalf("waited %v for %s; the hosts' log:\n%s", limit, what, &w.log)
		}
	}
}

func (w *world) awaitPlay(limit time.Duration, players ...*player) {
	w.t.Helper()
	w.await("play", limit, func() bool { return !slices.ContainsFunc(players, func(p *player) bool { return !p.playing() }) })
}

// gather has one player open a room, and another join it.
func (w *world) gather(owner, guest *player) {
	w.t.Helper()
	owner.Lobby().CreateRoom("")
	w.await("a room", time.Second, func() bool { return owner.Lobby().Room != nil })
	id := owner.Lobby().Room.ID
	w.await("its listing", time.Second, func() bool {
		return slices.ContainsFunc(guest.Lobby().Rooms, func(r lobby.Room) bool { return r.ID == id })
	})
	guest.Lobby().JoinRoom(id)
	w.await("a guest", 2*time.Second, func() bool { return guest.Lobby().Room != nil && owner.Lobby().Room.People == 2 })
}

func (w *world) begin(players ...*player) {
	w.t.Helper()
	for _, p := range players {
		p.Lobby().SetReady(true)
	}
	w.awaitPlay(4*time.Second, players...)
}

// duel has two newcomers play for a while, and stops between two checkpoints.
func (w *world) duel() (a, b *player) {
	w.t.Helper()
	n := len(w.players)
	a, b = w.servers[0].join(fmt.Sprint("Ada", n)), w.servers[0].join(fmt.Sprint("Bo", n))
	w.gather(a, b)
	w.begin(a, b)
	w.run(9700 * ms)
	return a, b
}

// wantOnce fails unless the players are playing, and each order that they have given is applied once and in turn.
func (w *world) wantOnce(players ...*player) {
	w.t.Helper()
	w.run(time.Second)
	for _, p := range players {
		p.quiet = true
	}
	w.run(2 * time.Second)
	w.awaitPlay(0, players...)
	for _, p := range players {
		w.check(p.Err())
		if got := p.book.Accounts[p.frame.Player-1]; got != (account{Orders: p.given}) || p.given == 0 {
			w.t.Errorf("%s gave %d orders, and the match has %+v", p.Lobby().Name, p.given, got)
		}
		p.quiet = false
	}
}

// finish has the first player give up, and fails unless the match has that one result, and a replay of every tick and order.
func (w *world) finish(players ...*player) {
	w.t.Helper()
	before := w.logged("match over")
	players[0].Resign()
	for _, p := range players {
		w.await("the replay", 5*time.Second, func() bool { return p.Replay() != nil && p.Replay().Whole && p.book.Loser != 0 })
		equal(w.t, "results", len(p.losers), 1)
		equal(w.t, "the replay's accounts", w.replayed(p.Replay().Data).Accounts, p.book.Accounts)
	}
	equal(w.t, "results in the log", w.logged("match over")-before, 1)
}

// replayed returns the end of a replay, which must be whole.
func (w *world) replayed(data []byte) book {
	w.t.Helper()
	file, err := record.Join(data)
	w.check(err)
	reader, err := record.NewReader(file, newGame().Parts...)
	w.check(err)
	var frame record.Frame[ledger]
	_, last := file.Span()
	for tick := range last + 1 {
		if w.check(reader.Read(tick, &frame)); frame.State.book.Tick != tick {
			w.t.Fatalf("the replay has tick %d in place of %d", frame.State.book.Tick, tick)
		}
	}
	equal(w.t, "the replay is finished", file.Finished, true)
	return frame.State.book
}

// logged counts the lines of the log that have all the words.
func (w *world) logged(words ...string) (n int) {
	synctest.Wait()
	for line := range strings.Lines(w.log.String()) {
		if rig.Mentions(line, words...) {
			n++
		}
	}
	return n
}

// stored returns the keys that start so.
func (w *world) stored(prefix string) (keys []string) {
	for key := range w.memory.Values() {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func atMost[T cmp.Ordered](t *testing.T, what string, got, most T) {
	t.Helper()
	if got > most {
		t.Errorf("%s: got %v, want at most %v", what, got, most)
	}
}
