package host

import (
	"cmp"
	"fmt"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// A pause is an entry in the match's timetable: it stands still at a tick that no client has predicted
// yet, until a time that is just as far off. Snapshots carry the entry, so each client stops and
// starts by its own clocks. In between, a heartbeat keeps those set and takes in orders for the next tick.

// Pauses bound how long one player can hold up the others.
type Pauses struct {
	// Each is how many a player has in a match, up to 10. Zero means 3, and a negative number none.
	Each int
	// Longest is after how long one ends by itself, from 5 s to 10 min. Zero means a minute.
	Longest time.Duration
}

func (p Pauses) withDefaults() Pauses {
	return Pauses{Each: max(cmp.Or(p.Each, 3), 0), Longest: cmp.Or(p.Longest, time.Minute)}
}

func (p Pauses) check() error {
	if p.Each > wire.MaxPauses {
		return fmt.Errorf("%d pauses for each player: the most is %d", p.Each, wire.MaxPauses)
	}
	if p.Longest < 5*time.Second || p.Longest > 10*time.Minute {
		return fmt.Errorf("pauses of %v: the longest must be from 5 s to 10 min", p.Longest)
	}
	return nil
}

// maxPauseLead is the longest that a match plays on before a pause. No client predicts further.
const maxPauseLead = 2 * time.Second

func (l *lobbyServer) setPaused(m *member, on bool) *refusal {
	if !m.playing() || !m.room.playing() {
		return refuse(causeRequest, lobby.NotPlaying)
	}
	m.seated().setPaused(on)
	return nil
}

func (s *seat[S, H, O]) setPaused(on bool) {
	m := s.in
	m.do(func() {
		switch side := m.side(s.player); {
		case m.over.Load():
		case side.resigned:
			s.notify(&wire.Notice{Refusal: lobby.NotPlaying.With()})
		case !on:
			m.resume(s.occupant.name)
		case m.table.Left(m.now()) > 0: // another player was quicker, and this one keeps their pause
		case m.pauses.Each == 0:
			s.notify(&wire.Notice{Refusal: lobby.NoPauses.With()})
		case side.paused >= m.pauses.Each:
			s.notify(&wire.Notice{Refusal: lobby.PausesSpent.With(m.pauses.Each)})
		default:
			m.pause(side)
		}
	})
}

func (m *match[S, H, O]) pause(by *side[S, H, O]) {
	by.paused++
	rate, last := m.rules.Rate, m.table.Latest()
	m.schedule(wire.Pause{
		Tick:   max(rate.Ticks(m.table.Match(m.now())+m.pauseLead()), m.tick, last.Tick) + 1,
		Length: rate.Ticks(m.pauses.Longest), Before: last.Before + last.Length, By: int64(by.Player),
	})
	m.tellAll(lobby.PlayerPaused.About(by.occupant.name, m.pauses.Each-by.paused))
	m.lookOver()
}

// tellAll is tell for news that spectators who are kept behind need at once too, since their replay stops growing.
func (m *match[S, H, O]) tellAll(what lobby.Reason) {
	m.tell(what)
	for _, s := range m.behind {
		s.notify(&wire.Notice{Chat: news(what)})
	}
}

// pauseLead returns how far ahead of the host a client may have predicted by the time that it
// hears of a pause, even if two snapshots are lost.
func (m *match[S, H, O]) pauseLead() time.Duration {
	var slowest time.Duration
	for _, s := range m.seats {
		if path := s.path(); !s.watching {
			slowest = max(slowest, path.RTT+4*path.Jitter)
		}
	}
	return min(slowest+longestWait+bufferSnapshots*m.sync.snapshotInterval(), maxPauseLead)
}

// resume starts the countdown to the end of a pause, unless it is that near already.
func (m *match[S, H, O]) resume(name string) {
	early := m.rules.Rate.Ticks(m.table.Left(m.now()) - wire.Countdown)
	if early > 0 {
		m.shorten(early)
		m.tellAll(lobby.PlayerResumed.About(name))
	}
}

// cancelPause calls off a pause that the match has not reached.
func (m *match[S, H, O]) cancelPause() {
	if p := m.table.Latest(); p.Tick >= m.tick && p.Length > 0 {
		m.shorten(p.Length)
	}
}

func (m *match[S, H, O]) shorten(by predict.Tick) {
	p := m.table.Latest()
	p.Length = max(p.Length-by, 0)
	m.schedule(p)
}

func (m *match[S, H, O]) schedule(p wire.Pause) {
	m.table.Enter(p)
	m.checkpointed = time.Time{} // so that the next is due
	for _, s := range m.seats {
		s.told = s.lastSeq + 1
	}
}

// stopping reports whether the step that was taken last is followed by a pause.
func (m *match[S, H, O]) stopping() bool {
	p := m.table.Latest()
	return p.Tick == m.tick && p.Length > 0
}

// pulse takes the place of a tick while the match stands still, and returns when the next is due.
func (m *match[S, H, O]) pulse() time.Time {
	now, interval := m.clock.Now(), m.sync.snapshotInterval()
	if now.Sub(m.reported) >= interval {
		m.reported = now
		for _, s := range m.seats {
			s.heartbeat()
		}
	}
	if now.Sub(m.lookedOver) >= rosterInterval {
		m.lookOver()
	}
	return m.reported.Add(interval)
}

// heartbeat sends the last snapshot again, under a new header. What the client has acknowledged of it is left out.
func (s *seat[S, H, O]) heartbeat() {
	if s.member.conn.Backlogged() {
		return
	}
	heard, ok := s.inbox.heard()
	if !ok {
		return
	}
	s.trips.acknowledge(heard.ack.Newest, heard.acked)
	s.address(&heard)
	blocks := s.blocks[len(s.blocks)-int(min(max(s.lastSeq-heard.ack.Newest, 0), replicate.Seq(len(s.blocks)))):]
	if len(blocks) == 0 {
		blocks = [][]byte{nil}
	}
	for i, block := range blocks {
		s.message.Seq, s.message.Block = s.lastSeq-replicate.Seq(len(blocks)-1-i), block
		s.datagrams[i] = append(s.datagrams[i][:0], s.codec.Encode(&s.message)...)
	}
	s.member.post(s.datagrams[:len(blocks)]...)
}
