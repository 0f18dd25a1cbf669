package host

import (
	"context"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// A replay shows all that was hidden. So a player is sent it only once the match is over, and a spectator only what is old enough.

const (
	// A replay goes in slices of so many bytes, one at a time, so that other notices never wait long behind it.
	replaySlice = 16 << 10
	replayPoll  = 10 * time.Millisecond
)

// handout is a replay that a member may have.
type handout struct {
	match wire.MatchID
	tape  *tape
	age   time.Duration // of the tape, pauses left out
	// A spectator is sent it for as long as it has its seat, and so far behind.
	seat   seatHandle
	delay  time.Duration
	behind predict.Tick
}

// handOut has a seat sent the match's replay, if it may have that and wants it.
func (m *match[S, H, O]) handOut(s *seat[S, H, O]) {
	h := handout{match: m.id, tape: m.tape()}
	if s.watching && m.delay > 0 {
		h.seat, h.delay, h.behind = s, m.delay, m.rules.Rate.Ticks(m.delay)
	} else if !m.over.Load() || h.tape == nil || !s.member.replays {
		return
	}
	h.age = m.rules.Rate.Duration(m.tick - h.tape.first)
	select {
	case <-s.member.handouts: // of an earlier match, and not yet begun
	default:
	}
	select {
	case s.member.handouts <- h:
	default:
	}
}

// sendReplays sends the member those that it is handed, until ctx ends.
func (m *member) sendReplays(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case h := <-m.handouts:
			m.sendReplay(ctx, h)
		}
	}
}

func (m *member) sendReplay(ctx context.Context, h handout) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if h.seat != nil && !m.untilUnseated(h.seat, stop) {
		return
	}
	var header []byte
	sent := 0
	send := func(data []byte, last bool) {
		for m.conn.Unsent() > 0 && ctx.Err() == nil {
			pause(ctx, replayPoll)
		}
		notice := &wire.Notice{Replay: &wire.Replay{Match: h.match, First: sent == 0, Last: last, Delay: h.delay, Age: h.age, Data: data}}
		if sent += len(data); h.seat == nil {
			m.notify(notice)
		} else {
			m.notifyAt(h.seat, notice)
		}
	}
	err := h.tape.follow(ctx, h.behind, func(p tapePiece) error {
		data := p.data
		if header == nil {
			header = data
		} else if sent+len(data) > wire.MaxReplayBytes { // a match that never ends starts a new file
			sent, data = 0, slices.Concat(header, data)
		}
		for slice := range slices.Chunk(data, replaySlice) {
			if send(slice, false); ctx.Err() != nil {
				break
			}
		}
		return ctx.Err()
	})
	if err == nil {
		send(nil, true)
	}
}
