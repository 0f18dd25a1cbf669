package endtoend

import (
	"cmp"
	"context"
	"net"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/net/nettest/rig"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// setup is a player's machine and link.
type setup struct {
	rtt            time.Duration
	ip             net.IP // at home if nil
	name, password string
	address        string // the host's own, if empty
	invite         string
	briefing       bool
}

func person(name string) setup { return setup{name: name, rtt: 60 * ms} }

// player is a client, and the loop that a window would run around it.
type player struct {
	*client.Client[field, sim.None, order]
	match   *match
	link    *link.Link
	view    *client.Frame[field] // the latest
	onFrame func()
}

func (m *match) join(s setup) *player {
	m.t.Helper()
	p, err := m.tryJoin(s)
	check(m.t, err)
	return p
}

func (m *match) tryJoin(s setup) (_ *player, err error) {
	p := &player{match: m, link: link.New(link.Conditions{RTT: s.rtt}, 1)}
	o := client.Options{
		Address: cmp.Or(s.address, rig.HostAddress.String()), Link: p.link, Name: s.name, Password: s.password,
		KnownHosts: filepath.Join(m.dir, "known_hosts"), Socket: m.network.ClientSocket, Invite: s.invite, Briefing: s.briefing,
	}
	if s.ip != nil {
		o.Socket = func() net.PacketConn { return m.network.SocketAt(s.ip) }
	}
	if s.name != "" { // players of one name remember the same seats
		o.Tokens = filepath.Join(m.dir, s.name)
	}
	if p.Client, err = client.Dial(m.t.Context(), newGame(), o); err != nil {
		return nil, err
	}
	m.t.Cleanup(p.Close)
	m.players = append(m.players, p)
	p.frame()
	return p, nil
}

func (p *player) frame() {
	if p.view = p.Frame(); p.onFrame != nil {
		p.onFrame()
	}
}

func (p *player) leave() { p.Close() }

// kill is the end of p's process: it says nothing, and tidies nothing up.
func (p *player) kill() {
	p.link.Cut(24 * time.Hour)
	p.match.players = slices.DeleteFunc(p.match.players, func(other *player) bool { return other == p })
}

func (p *player) find(id replicate.ID) client.Figure {
	for _, f := range client.Figures(p.view, pawns) {
		if f.ID == id {
			return *f
		}
	}
	return client.Figure{}
}

// wantControl fails unless the host obeys p. It takes a second.
func (p *player) wantControl() {
	t, id := p.match.t, replicate.ID(p.view.Player)
	t.Helper()
	to := p.find(id).Host.Add(predict.Vec{X: 1})
	if _, err := p.Give(order{Verb: move, To: to}, client.OrderOptions{}); err != nil {
		t.Error(err)
	}
	p.match.run(time.Second)
	equal(t, "where the pawn is drawn, and where the host has it", [...]predict.Vec{p.find(id).Pos, p.find(id).Host}, [...]predict.Vec{to, to})
	equal(t, "the client's error", p.Err(), nil)
}

// undisturbed has p play on while the test does something else, and fails if p could tell.
func (p *player) undisturbed(meanwhile func()) {
	t := p.match.t
	t.Helper()
	p.match.run(2 * time.Second)
	before, firstTick, began := p.view.Stats, p.view.RemoteTick, time.Now()
	var silence, roundTrip time.Duration
	p.onFrame = func() {
		silence, roundTrip = max(silence, p.view.Stats.Silence), max(roundTrip, p.view.Stats.RoundTrip)
	}
	ctx, finish := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	playing.Go(func() {
		for p.wantControl(); ctx.Err() == nil; {
			p.wantControl()
		}
	})
	func() {
		defer playing.Wait()
		defer finish()
		meanwhile()
	}()

	ticks := predict.Moment(time.Since(began).Seconds() * float64(rate))
	between(t, "the bystander's ticks", p.view.RemoteTick-firstTick, ticks-2, ticks+2)
	between(t, "the bystander's longest silence", silence, 0, rate.Duration(2))
	between(t, "the bystander's worst round trip", roundTrip, 0, before.RoundTrip+5*ms)
	equal(t, "the bystander's late orders", p.view.Stats.LateOrders, before.LateOrders)
	equal(t, "the bystander's corrections", p.view.Stats.Corrections, before.Corrections)
	p.wantControl()
}
