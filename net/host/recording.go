package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
)

// recording is the replay of the state that a match is playing. It belongs to the match's goroutine.
type recording[S any] struct {
	writer *record.Writer[S]
	tape   *tape
	seats  []record.Seat
	sent   []replicate.Seq // to each of those, as of the last tick
}

// record begins the replay of a new state, if anyone could want one: a folder, a spectator, or its players once it is over.
func (m *match[S, H, O]) record() {
	m.endRecording()
	if m.tape = nil; m.folder.Path == "" && m.delay == 0 && (!m.wanted.Load() || m.rules.Over == nil || m.game.Lobby.Endless) {
		return
	}
	r := &recording[S]{tape: newTape(maxTapeBytes), seats: make([]record.Seat, len(m.sides)), sent: make([]replicate.Seq, len(m.sides))}
	header := record.Header{Game: m.game.Name, TickRate: m.sync.TickRate, Started: time.Now().Round(0), Info: m.info}
	var err error
	r.writer, err = record.NewWriter(header, r.tape.add, m.rules.StoredParts()...)
	must(err)
	m.recording, m.tape = r, r.tape
	m.chores.Go(r.tape.run)
	if log, folder := m.log, m.folder; folder.Path != "" {
		m.chores.Go(func() { save(r.tape, folder, header.Started, log) })
	}
	m.recordTick()
}

// recordTick adds the step that has just been taken, and reported.
func (m *match[S, H, O]) recordTick() {
	r := m.recording
	if r == nil {
		return
	}
	for i := range m.sides {
		side, was := &m.sides[i], r.seats[i]
		r.seats[i] = record.Seat{Player: side.Player, Bot: side.unattended(), Connected: side.seat != nil}
		if side.occupant != nil {
			r.seats[i].Name = side.occupant.name
		} else if int(side.Bot) < len(m.game.Lobby.Bots) {
			r.seats[i].Name = m.game.Lobby.Bots[side.Bot]
		}
		if s := side.seat; s != nil {
			s.describe(&r.seats[i], was)
			r.seats[i].Sent, r.sent[i] = uint8(min(max(s.lastSeq-r.sent[i], 0), maxDatagrams)), s.lastSeq
		}
	}
	if m.rules.Store != nil {
		m.rules.Store(m.state)
	}
	if err := r.writer.Write(m.tick, m.state, r.seats); err != nil {
		m.log.Error("the replay is cut short", "cause", err)
		close(r.tape.coded)
		m.recording = nil
	}
}

// describe fills in how a seat's link is. was is how it was a tick ago.
func (s *seat[S, H, O]) describe(now *record.Seat, was record.Seat) {
	m := s.in
	// The link is looked at twice a second, which keeps it cheap to measure and to store.
	if now.RoundTrip, now.Lead, now.Delay = was.RoundTrip, was.Lead, was.Delay; !was.Connected || m.tick%max(m.rules.Rate.Ticks(rosterInterval), 1) == 0 {
		const usualMargin = 40 * time.Millisecond
		trip := s.path().RTT
		now.RoundTrip, now.Lead, now.Delay = record.Round(trip), record.Round(trip/2+usualMargin), record.Round(trip/2+m.sync.snapshotInterval()*4/3)
	}
	for i := range slices.Backward(s.due) {
		if in := &s.due[i]; !in.Held {
			now.Orders, now.Waited = now.Orders+1, record.Round(m.due(m.tick).Sub(in.arrived))
		}
	}
}

// endRecording finishes the replay, if one is being made.
func (m *match[S, H, O]) endRecording() {
	if r := m.recording; r != nil {
		r.writer.Close()
		close(r.tape.coded)
		m.recording = nil
	}
}

func (m *match[S, H, O]) wait() { m.chores.Wait() }

// save writes a tape to a folder as it grows.
func save(t *tape, folder record.Folder, started time.Time, log *slog.Logger) {
	file, err := folder.Create(started)
	if err != nil {
		log.Error("the replay cannot be saved", "cause", err)
		return
	}
	left := min(folder.Capacity(), record.MaxSize)
	err = t.follow(context.Background(), 0, func(p tapePiece) error {
		if left -= int64(len(p.data)); left < 0 {
			return fmt.Errorf("it has reached the limit of %d bytes", min(folder.Capacity(), record.MaxSize))
		}
		_, err := file.Write(p.data)
		return err
	})
	if err := errors.Join(err, file.Close()); err != nil {
		log.Error("the replay is cut short", "file", file.Name(), "cause", err)
	} else {
		log.Info("replay saved", "file", file.Name())
	}
	if err := folder.Prune(); err != nil {
		log.Warn("old replays cannot be removed", "cause", err)
	}
}
