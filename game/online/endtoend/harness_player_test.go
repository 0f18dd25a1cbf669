package endtoend

import (
	"cmp"
	"net"
	"path/filepath"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/lab/autoplay"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/net/nettest/rig"
)

// setup is a player's machine and link. The zero value is a perfect one.
type setup struct {
	link link.Conditions
	fps  int     // 60 if zero
	skew float64 // how much faster its clock runs than the host's, as a share

	ip             net.IP // home if nil
	name, password string
	address        string // the host's own, if empty
	machine        string // players on one remember the same seats; with none, they remember nothing
	replays        bool
}

// player is a client, and the loop that a window would run around it. It clicks
// the scenario's orders for its seat.
type player struct {
	*online.Client
	match  *match
	link   *link.Link
	socket *rig.Socket  // the latest
	view   *online.View // the latest

	script    *scenario.Script
	interval  time.Duration
	nextFrame time.Time
	films     []*film
	onFrame   func(*online.View) // if set, sees every frame
}

// join seats a new player, or lets it into the lobby, and draws its first frame.
func (m *match) join(s setup) *player {
	m.t.Helper()
	p, err := m.tryJoin(s)
	check(m.t, err)
	return p
}

func (m *match) tryJoin(s setup) (*player, error) {
	p := &player{
		match: m, link: link.New(s.link, uint64(m.network.Clients.Load())),
		interval: time.Second / time.Duration(cmp.Or(s.fps, 60)),
	}
	// Its clock starts from a time of its own, as another machine's would.
	boot := time.Now().Add(-time.Hour)
	options := client.Options{
		Address: cmp.Or(s.address, rig.HostAddress.String()), Link: p.link, Name: s.name, Password: s.password, Replays: s.replays,
		KnownHosts: filepath.Join(m.dir, "known_hosts"),
		Clock:      func() time.Duration { return time.Duration(float64(time.Since(boot)) * (1 + s.skew)) },
		Socket:     func() net.PacketConn { p.socket = m.network.SocketAt(s.ip); return p.socket },
	}
	if m.pace != nil {
		options.Clock, options.Pace = nil, m.pace
	}
	if s.ip == nil {
		s.ip = rig.Home
	}
	if s.machine != "" {
		options.Tokens = filepath.Join(m.dir, s.machine)
	}
	var err error
	p.Client, err = online.Dial(m.t.Context(), options)
	if err != nil {
		return nil, err
	}
	m.t.Cleanup(p.Close)
	m.players = append(m.players, p)
	p.frame()
	if p.view != nil {
		p.script = m.scenario.Script(p.view.Player)
	}
	return p, nil
}

func (p *player) frame() {
	if p.script != nil {
		autoplay.Click(p.Client, p.script, p.view)
	}
	p.view, p.nextFrame = p.Frame(), time.Now().Add(p.interval)
	if p.onFrame != nil {
		p.onFrame(p.view)
	}
	for _, f := range p.films {
		f.shoot(p.view)
	}
}

// stall puts off the next frame until d from now.
func (p *player) stall(d time.Duration) { p.nextFrame = time.Now().Add(d) }

// runTo runs the match until p's own units are at a fractional tick, which may
// fall between frames.
func (p *player) runTo(ownTick float64) {
	for {
		left := time.Duration((ownTick - p.view.OwnTick) / float64(rate) * float64(time.Second))
		if left < p.interval {
			p.match.run(time.Until(p.nextFrame.Add(left - p.interval)))
			return
		}
		p.match.run(time.Until(p.nextFrame))
	}
}

func (p *player) leave() {
	p.Close()
	p.stop()
}

// kill is the end of p's process: it says nothing, and tidies nothing up.
func (p *player) kill() {
	p.link.Cut(24 * time.Hour)
	p.stop()
}

func (p *player) stop() {
	p.match.players = slices.DeleteFunc(p.match.players, func(other *player) bool { return other == p })
}

func (p *player) move(x, y float64, units ...game.UnitID) {
	p.match.t.Helper()
	check(p.match.t, p.Order(game.Order{Verb: game.Move, Units: units, To: game.At(x, y)}))
}

// wantExact fails unless the world is at rest, and p draws all of it just where it is.
func (p *player) wantExact() {
	t, units := p.match.t, p.match.truth.at(p.match.truth.tick())
	t.Helper()
	check(t, p.Err())
	if len(p.view.Units) != len(units) {
		t.Fatalf("%d units are drawn, want %d", len(p.view.Units), len(units))
	}
	for i, u := range units {
		if drawn := p.view.Units[i]; u.Walking() || drawn.ID != u.ID || drawn.Pos != tiles(u.Pos) {
			t.Fatalf("unit %d is drawn at %v; the host has unit %d at %v, walking: %t", drawn.ID, drawn.Pos, u.ID, tiles(u.Pos), u.Walking())
		}
	}
}

// span lists the units from first to last.
func span(first, last game.UnitID) (ids []game.UnitID) {
	for id := first; id <= last; id++ {
		ids = append(ids, id)
	}
	return ids
}
