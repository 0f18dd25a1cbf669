package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"example.com/headstart/net/record"
)

// recording is the replay of the state that a match is playing. It belongs to the match's goroutine.
type recording[S any] struct {
	writer *record.Writer[S] // nil once it has failed
	tape   *tape
}

// record begins the replay of a new state, if anyone could want one: a folder, a spectator, or its players once it is over.
func (m *match[S, H, O]) record() {
	m.endRecording()
	if m.tape = nil; m.folder.Path == "" && m.delay == 0 && (!m.wanted.Load() || m.rules.Over == nil || m.game.Lobby.Endless) {
		return
	}
	r := &recording[S]{tape: newTape(maxTapeBytes)}
	header := record.Header{Game: m.game.Name, TickRate: m.sync.TickRate, Started: time.Now().Round(0), Info: m.info}
	var err error
	r.writer, err = record.NewWriter(header, r.tape.add, m.rules.StoredParts()...)
	must(err)
	m.recording, m.tape, r.tape.first = r, r.tape, m.tick
	m.chores.Go(r.tape.run)
	if log, folder := m.log, m.folder; folder.Path != "" {
		m.chores.Go(func() {
			if err := save(r.tape, folder.Folder, header.Started, log); err != nil && folder.failed != nil {
				folder.failed(err)
			}
		})
	}
}

// recorded reports whether anything takes this match's ticks.
func (m *match[S, H, O]) recorded() bool { return m.recording != nil || m.onRecord != nil }

// recordTick adds the step that has just been taken, and reported.
func (m *match[S, H, O]) recordTick() {
	if !m.recorded() {
		return
	}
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
	if err := r.writer.Write(m.tick, m.state, seats); err != nil {
		m.log.Error("the replay is cut short", "cause", err)
		r.writer = nil // the tape runs on, since its end would show spectators all that it holds
	}
}

// endRecording finishes the replay, if one is being made.
func (m *match[S, H, O]) endRecording() {
	if r := m.recording; r != nil {
		if r.writer != nil {
			r.writer.Close()
		}
		close(r.tape.coded)
		m.recording = nil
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
	case err != nil && !playable: // or a full disk would gain a useless file with each match
		log.Error("the replay cannot be saved", "cause", errors.Join(err, os.Remove(file.Name())))
	case err != nil:
		log.Error("the replay is cut short", "file", file.Name(), "cause", err)
	default:
		log.Info("replay saved", "file", file.Name())
	}
	if err := folder.Prune(); err != nil {
		log.Warn("old replays cannot be removed", "cause", err)
	}
	return err
}
