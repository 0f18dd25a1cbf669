package endtoend

import (
	"bytes"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/host"
	"example.com/headstart/net/lobby"
)

func briefed(data []byte, only bool) func(*options) {
	return func(o *options) { o.Briefing, o.BriefingOnly = func() []byte { return data }, only }
}

func (p *player) wantBriefing(want []byte, wantOnly bool) {
	p.match.t.Helper()
	if got, only := p.Briefing(); !bytes.Equal(got, want) || only != wantOnly {
		p.match.t.Errorf("a briefing of %d bytes, only %t; want %d, %t", len(got), only, len(want), wantOnly)
	}
}

func TestAnyNumberGetOnlyTheBriefingAndLeaveTheSeatsToOthers(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, briefed([]byte("lesson"), true))
		for range 30 {
			p := m.join(setup{briefing: true})
			p.wantBriefing([]byte("lesson"), true)
			equal(t, "whether it has a match", p.view != nil, false)
		}
		p := m.join(person("Ada"))
		p.wantBriefing(nil, false)
		equal(t, "the seat of the first who does not ask", p.view.Player, 1)
		p.wantControl()
	})
}

func TestTheLargestBriefingComesBeforeTheLobbyAndOnlyOnce(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		data, sent := bytes.Repeat([]byte{7}, host.MaxBriefing), 0
		m := newLobby(t, func(o *options) { o.Briefing = func() []byte { sent++; return data } })
		p := m.join(setup{briefing: true, rtt: 20 * ms})
		p.wantBriefing(data, false)
		equal(t, "whether it has a lobby", p.Lobby().Open, true)

		p.link.Cut(50 * time.Second)
		m.run(45 * time.Second)
		equal(t, "whether it is dialling again", p.Lobby().Redialling, true)
		m.run(20 * time.Second)
		equal(t, "whether it is still dialling", p.Lobby().Redialling || p.Err() != nil, false)
		equal(t, "briefings sent", sent, 1)
	})
}

func TestABriefingTakesThePasswordOrAnInvite(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		sent := 0
		m := newLobby(t, withPassword, func(o *options) { o.Briefing = func() []byte { sent++; return []byte("lesson") } })
		for _, s := range []setup{{briefing: true}, {briefing: true, password: "trout"}, {briefing: true, invite: string(lobby.NewInvite())}} {
			if _, err := m.tryJoin(s); err == nil || sent > 0 {
				t.Fatalf("%+v: %v, and %d briefings were sent", s, err, sent)
			}
		}
		owner := m.join(setup{password: "swordfish"})
		owner.Lobby().CreateRoom("Class")
		m.settle()
		m.join(setup{briefing: true, invite: string(owner.Lobby().Room.Invite)}).wantBriefing([]byte("lesson"), false)
	})
}
