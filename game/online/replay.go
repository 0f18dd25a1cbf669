package online

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/fault"
	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// Replay is the record of a match. It is not safe for concurrent use.
type Replay struct {
	*record.File
	// Title is the name of its map or its scenario.
	Title string
	Rules *game.Rules

	reader *record.Reader[state]
	// held are the ticks that were read last, each at its number's remainder.
	held   [heldTicks]*Recorded
	closer io.Closer
}

// heldTicks is how many a replay keeps ready: enough for a frame at the highest speed, seen by clocks that differ.
const heldTicks = 32

// Recorded is one tick of a replay. The caller must not change it, and it is valid until a tick 32 away is read.
type Recorded struct {
	*game.State
	Spells []game.Spell // that were accepted in its step
	Orders []Given
	Seats  []record.Seat

	asked game.Tick // which differs from Tick where the replay has a gap, or has ended
	rules *game.Rules
	frame record.Frame[state]
}

// OpenReplay opens the file at a path. Its error names that.
func OpenReplay(path string) (*Replay, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() { // opening a pipe would wait
		err = fault.Errorf("record.cannot_play", "cannot play %s: %w", path, record.ErrForeign)
	}
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := ReadReplay(file, info.Size())
	if err != nil {
		return nil, errors.Join(fault.Errorf("record.cannot_play", "cannot play %s: %w", path, err), file.Close())
	}
	r.closer = file
	return r, nil
}

// ReadReplay opens a replay of so many bytes.
func ReadReplay(data io.ReaderAt, size int64) (*Replay, error) {
	file, err := record.Open(data, size)
	if err != nil {
		return nil, err
	} else if file.Game != Name {
		return nil, fault.Errorf("record.other_game", "%w of %s, but of %.40q", record.ErrForeign, Name, file.Game)
	}
	r := &Replay{File: file}
	if r.Rules, r.Title, err = parseInfo(file.Info); err == nil && int(r.Rules.TickRate) != file.TickRate {
		err = errOutOfRange
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", record.ErrDamaged, err)
	}
	r.reader, err = record.NewReader(file, storedParts(r.Rules)...)
	return r, err
}

// Close closes the file, if OpenReplay opened one.
func (r *Replay) Close() error {
	if r.closer == nil {
		return nil
	}
	return r.closer.Close()
}

// Ticks returns the first in the replay, and the last.
func (r *Replay) Ticks() (first, last game.Tick) {
	from, to := r.Span()
	return game.Tick(from), game.Tick(to)
}

// At returns a tick or, if the replay lacks that, the last one before it, or else the first of all.
func (r *Replay) At(tick game.Tick) (*Recorded, error) {
	first, last := r.Ticks()
	tick = min(max(tick, first), last)
	slot := &r.held[tick%heldTicks]
	if *slot == nil {
		*slot = &Recorded{rules: r.Rules}
	} else if (*slot).asked == tick {
		return *slot, nil
	}
	return *slot, (*slot).read(r.reader, tick)
}

func (t *Recorded) read(reader *record.Reader[state], tick game.Tick) error {
	t.asked = -1
	if err := reader.Read(predict.Tick(tick), &t.frame); err != nil {
		return err
	}
	kept := &t.frame.State.stored
	kept.Tick = game.Tick(t.frame.Tick)
	t.State, t.Spells, t.Orders, t.Seats, t.asked = &kept.State, kept.spells, kept.orders, t.frame.Seats, tick
	return nil
}

// Sees reports whether a player could see one of the tick's units.
func (t *Recorded) Sees(p game.Player, u *game.Unit) bool {
	return t.frame.State.stored.sees(t.rules, p, u)
}

// castsAfter yields each cast that was pending a tick before, and whether it has landed since. Casts keep their order while they wait.
func (t *Recorded) castsAfter(was *Recorded) iter.Seq2[game.Spell, bool] {
	return func(yield func(game.Spell, bool) bool) {
		waiting := t.Pending
		for _, spell := range was.Pending {
			landed := len(waiting) == 0 || waiting[0] != spell
			if !landed {
				waiting = waiting[1:]
			}
			if !yield(spell, landed) {
				return
			}
		}
	}
}

// Seat returns who played a side, or false if the match had no such player.
func (t *Recorded) Seat(p game.Player) (record.Seat, bool) {
	i := slices.IndexFunc(t.Seats, func(s record.Seat) bool { return game.Player(s.Player) == p })
	if i < 0 {
		return record.Seat{}, false
	}
	return t.Seats[i], true
}
