package endtoend

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/nettest/rig"
)

// newLobby starts a host that has a lobby, whose rooms start out as duels.
func newLobby(t *testing.T, tweaks ...func(*online.HostOptions)) *match {
	t.Helper()
	open := func(o *online.HostOptions) { o.Lobby, o.Setup.Map.Name = true, "Duel" }
	return newSkirmish(t, append([]func(*online.HostOptions){duel(t), open}, tweaks...)...)
}

func withSpectators(o *online.HostOptions) { o.Spectators, o.LiveSpectators = true, true }

func limited(connections, perAddress, rooms int) func(*online.HostOptions) {
	return func(o *online.HostOptions) {
		o.Limits = host.Limits{Connections: connections, PerAddress: perAddress, Rooms: rooms}
	}
}

// person is somebody on a machine of their own, 60 ms from the host.
func person(name string) setup {
	s := clean(60 * ms)
	s.name, s.machine = name, name
	return s
}

// settle lets requests be answered, and the lobby catch up with them.
func (m *match) settle() { m.run(500 * ms) }

// await runs the match until done, which must be within limit.
func (m *match) await(what string, limit time.Duration, done func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(limit); !done(); m.run(20 * ms) {
		if time.Now().After(deadline) {
			m.t.Fatalf("waited %v for %s; the host's log:\n%s", limit, what, &m.log)
		}
	}
}

// gather has one player open a room, and the others enter it.
func (m *match) gather(owner *player, others ...*player) lobby.RoomID {
	m.t.Helper()
	owner.Lobby().CreateRoom("")
	m.await("a room", time.Second, func() bool { return owner.Lobby().Room != nil })
	for _, p := range others {
		p.Lobby().JoinRoom(owner.Lobby().Room.ID)
		m.settle()
	}
	return owner.Lobby().Room.ID
}

// start has everyone in a room get ready, and waits for their match.
func (m *match) start(players ...*player) {
	m.t.Helper()
	for _, p := range players {
		p.Lobby().SetReady(true)
	}
	m.await("the match", 5*time.Second, func() bool {
		return !slices.ContainsFunc(players, func(p *player) bool { return p.view == nil })
	})
}

// face has two newcomers start a match, as players 1 and 2.
func (m *match) face(first, second setup) (a, b *player) {
	m.t.Helper()
	a, b = m.join(first), m.join(second)
	m.gather(a, b)
	m.start(a, b)
	return a, b
}

// faceInPublic is face, in a room that may be watched.
func (m *match) faceInPublic(first, second setup) (a, b *player) {
	m.t.Helper()
	a, b = m.join(first), m.join(second)
	m.gatherInPublic(a, b)
	m.start(a, b)
	return a, b
}

// gatherInPublic is gather, in a room that may be watched.
func (m *match) gatherInPublic(owner *player, others ...*player) lobby.RoomID {
	m.t.Helper()
	id := m.gather(owner, others...)
	owner.Lobby().SetWatchable(true)
	m.settle()
	return id
}

var easyBot = lobby.BotFill(lobby.Bot(bot.Easy))

// setMap asks for a map by its name, which the host may not have.
func (p *player) setMap(name string) {
	p.Lobby().SetChoice(0, slices.Index(p.Lobby().Settings[0].Choices, name))
}

// finish has p give up, and waits for the result.
func (p *player) finish() {
	p.match.t.Helper()
	p.Resign()
	p.match.await("the result", 2*time.Second, func() bool { return p.view.Status.Result.Over() })
}

// heard counts p's messages that are from somebody, or from the host if that is empty, and have all the words.
func (p *player) heard(from string, words ...string) (n int) {
	for _, message := range p.Lobby().Messages {
		if message.From == from && rig.Mentions(message.Text, words...) {
			n++
		}
	}
	return n
}

// wantTold fails unless the host has said all the words to p, or soon does.
func (p *player) wantTold(words ...string) {
	p.match.t.Helper()
	if p.match.settle(); p.heard("", words...) == 0 {
		p.match.t.Errorf("%s was told %q, want a mention of %q", p.Lobby().Name, p.Lobby().Messages, words)
	}
}

// dart returns the first unit that p can move.
func (p *player) dart() game.UnitID {
	return p.view.Units[slices.IndexFunc(p.view.Units, func(u online.Unit) bool { return u.Player == p.view.Player && u.Kind == game.Dart })].ID
}

// wantControl fails unless the host obeys p, in a duel.
func (p *player) wantControl() {
	t := p.match.t
	t.Helper()
	check(t, p.Err())
	id, x := p.dart(), map[game.Player]float64{1: 5, 2: 35}[p.view.Player]
	y := 17.0
	if p.view.Find(id).Pos.Y > 16 {
		y = 15
	}
	p.move(x, y, id)
	p.match.run(4 * time.Second)
	equal(t, "where the host has the unit", p.view.Find(id).Host, tiles(game.At(x, y)))
}

// undisturbed has p play on, in a duel, while the test does something else, and
// fails if p could tell. That something must not touch the match's players.
func (p *player) undisturbed(meanwhile func()) {
	m, t := p.match, p.match.t
	t.Helper()
	m.run(2 * time.Second)
	before, firstTick, began := p.view.Stats, p.view.RemoteTick, time.Now()
	var worst client.Stats
	id, clicks := p.dart(), 0
	p.onFrame = func(v *online.View) {
		worst.Silence, worst.RoundTrip = max(worst.Silence, v.Stats.Silence), max(worst.RoundTrip, v.Stats.RoundTrip)
	}
	finished, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for ; ; clicks++ {
			if err := p.Order(game.Order{Verb: game.Move, Units: []game.UnitID{id}, To: game.At(float64(3+clicks%2*6), 17)}); err != nil {
				t.Error(err)
			}
			m.run(time.Second)
			select {
			case <-finished:
				return
			default:
			}
		}
	}()
	func() {
		defer func() { close(finished); <-stopped }()
		meanwhile()
	}()

	p.onFrame = nil
	ticks := time.Since(began).Seconds() * float64(rate)
	between(t, "the bystander's ticks", p.view.RemoteTick-firstTick, ticks-2, ticks+2)
	atMost(t, "the bystander's longest silence", worst.Silence, rate.Duration(2))
	atMost(t, "the bystander's worst round trip", worst.RoundTrip, before.RoundTrip+5*ms)
	equal(t, "the bystander's late orders", p.view.Stats.LateOrders, before.LateOrders)
	equal(t, "the bystander's corrections", p.view.Stats.Corrections, before.Corrections)
	p.wantControl()
}

func (m *match) wantRefusals(cause host.Cause, n int64) {
	m.t.Helper()
	synctest.Wait()
	equal(m.t, "refusals for "+string(cause), m.host.Stats().Refusals[cause], n)
}
