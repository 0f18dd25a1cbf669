package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// recording is the replay of the state that a match is playing. It belongs to the match's goroutine.
// A match that is stored has one even if nobody wants a replay. That has no tape, and only the ticks of its checkpoints.
type recording[S any] struct {
	writer  *record.Writer[S] // nil once it has failed or ended
	written predict.Tick      // the last
	tape    *tape
	ended   bool

	// These are for its checkpoints.
	stored  bool
	header  record.Piece
	chunks  []record.Piece // finished since the last
	earlier []span
}

func (r *recording[S]) add(p record.Piece) {
	if r.writer == nil {
		r.header = p // which a writer emits as it is made
	}
	if r.tape != nil {
		if r.tape.add(p); r.stored && p.End() > 0 {
			r.chunks = append(r.chunks, p)
		}
	}
}

// record begins the replay of a new state, if anyone could want one: a folder, a spectator, its players once it
// is over, or the store. from is nil, or the replay so far of a match that has come from there.
func (m *match[S, H, O]) record(from *earlierReplay) {
	r := &recording[S]{written: -1, stored: m.keeper != nil}
	if m.folder.Path != "" || m.delay > 0 || m.wanted.Load() && m.rules.Over != nil && !m.game.Lobby.Endless {
		r.tape = newTape(maxTapeBytes)
		r.tape.first = m.tick
	}
	if m.recording = nil; r.tape == nil && !r.stored {
		return
	}
	header, parts := record.Header{Game: m.game.Name, TickRate: m.sync.TickRate, Started: time.Now().Round(0), Info: m.info}, m.rules.StoredParts()
	if from != nil {
		header.Started = from.end.Started
	}
	var err error
	r.writer, err = record.NewWriter(header, r.add, parts...)
	must(err)
	m.recording = r

	var earlier func(func(record.Piece))
	if log, keeper := m.log, m.keeper; fleets && from != nil {
		must(r.writer.Copy(from.end))
		if r.written = m.tick; from.Recorded && r.tape != nil {
			r.tape.first, r.earlier = from.First, from.spans(r.header.Bytes())
			earlier = func(add func(record.Piece)) {
				if err := fetchSpans(keeper, from.UID, r.earlier, header, parts, add); err != nil {
					log.Error("the replay has a gap", "cause", err)
				}
			}
		}
	}
	if r.tape == nil {
		return
	}
	m.chores.Go(func() { r.tape.run(earlier) })
	if log, folder := m.log, m.folder; folder.Path != "" {
		m.chores.Go(func() {
			if err := save(r.tape, folder.Folder, header.Started, log); err != nil && folder.failed != nil {
				folder.failed(err)
			}
		})
	}
}

// tape returns that of the present state, or nil.
func (m *match[S, H, O]) tape() *tape {
	if m.recording == nil {
		return nil
	}
	return m.recording.tape
}

// recorded reports whether anything takes every one of this match's ticks.
func (m *match[S, H, O]) recorded() bool {
	return m.tape() != nil && !m.recording.ended || m.onRecord != nil
}

// recordTick adds the step that has just been taken, and reported, unless a checkpoint has.
func (m *match[S, H, O]) recordTick() {
	if m.recorded() && (m.recording == nil || m.recording.written != m.tick) {
		m.writeTick()
	}
}

func (m *match[S, H, O]) writeTick() {
	seats := m.described[:0]
	for i := range m.sides {
		side := &m.sides[i]
		seats = append(seats, record.Seat{Player: side.Player, Bot: m.unattended(side), Connected: side.seat != nil})
		if side.occupant != nil {
			seats[i].Name = side.occupant.name
		} else if int(side.Bot) < len(m.game.Lobby.Bots) {
			seats[i].Name = m.game.Lobby.Bots[side.Bot]
		}
		if s := side.seat; s != nil && s.traffic != nil {
			s.describe(&seats[i])
		}
	}
	if m.described = seats; m.rules.Store != nil {
		m.rules.Store(m.state)
	}
	if m.onRecord != nil {
		m.onRecord(m.state, seats)
	}
	r := m.recording
	if r == nil || r.writer == nil {
		return
	}
	r.written = m.tick
	if err := r.writer.Write(m.tick, m.state, seats); err != nil {
		m.log.Error("the replay is cut short", "cause", err, "stored", r.stored)
		r.writer = nil // the tape runs on, since its end would show spectators all that it holds
	}
}

// endRecording finishes the replay, if one is being made.
func (m *match[S, H, O]) endRecording() {
	r := m.recording
	if r == nil || r.ended {
		return
	}
	if r.writer != nil {
		r.writer.Close()
	}
	if r.writer, r.ended = nil, true; r.tape != nil {
		close(r.tape.coded)
	}
}

// breakOffRecording leaves the replay of a match that goes on elsewhere unfinished.
// Unless the match was halted for that, its last seconds may not have happened there, and are left out.
func (m *match[S, H, O]) breakOffRecording() {
	if r := m.recording; r != nil && r.writer != nil {
		if m.halted {
			r.writer.Flush()
		}
		r.writer = nil
	}
}

func (m *match[S, H, O]) wait() { m.chores.Wait() }

// archive is where a host writes replays, and whom it tells when it cannot.
type archive struct {
	record.Folder
	failed func(error) // or nil
}

// save writes a tape to a folder as it grows.
func save(t *tape, folder record.Folder, started time.Time, log *slog.Logger) error {
	file, err := folder.Create(started)
	if err != nil {
		log.Error("the replay cannot be saved", "cause", err)
		return err
	}
	limit, size, playable := min(folder.Capacity(), record.MaxSize), int64(0), false
	err = t.follow(context.Background(), 0, func(p tapePiece) error {
		if size += int64(len(p.data)); size > limit {
			return fmt.Errorf("it has reached the limit of %d bytes", limit)
		}
		_, err := file.Write(p.data)
		playable = playable || err == nil && p.end > 0
		return err
	})
	switch err = errors.Join(err, file.Close()); {
	case err == nil && !playable: // it went to another host at once
		err = os.Remove(file.Name())
	case !playable: // or a full disk would gain a useless file with each match
		log.Error("the replay cannot be saved", "cause", errors.Join(err, os.Remove(file.Name())))
	case err != nil:
		log.Error("the replay is cut short", "file", file.Name(), "cause", err)
	default:
		log.Info("replay saved", "file", file.Name())
		_ = folder.Supersede(file.Name()) // at worst, its start is there twice
	}
	if err := folder.Prune(); err != nil {
		log.Warn("old replays cannot be removed", "cause", err)
	}
	return err
}
