package shelf

import (
	"bytes"
	"errors"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/fault"
	"example.com/headstart/net/lobby"
)

// ReadFile opens the replay at a path and checks all of it, so that damage is told at once.
func ReadFile(path string) (*online.Replay, error) {
	r, err := online.OpenReplay(path)
	if err != nil {
		return nil, err
	}
	if err := r.Verify(); err != nil {
		return nil, errors.Join(fault.Errorf("record.cannot_play", "cannot play %s: %w", path, err), r.Close())
	}
	return r, nil
}

// Read is [ReadFile] for one that is in memory.
func Read(name string, data []byte) (*online.Replay, error) {
	r, err := online.ReadReplay(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		err = r.Verify()
	}
	if err != nil {
		return nil, fault.Errorf("record.cannot_play", "cannot play %s: %w", name, err)
	}
	return r, nil
}

// Summary is what a list says of a replay.
type Summary struct {
	// Err is why it cannot be played. The rest is then zero.
	Err error

	Title   string
	Started time.Time
	Length  time.Duration // on the match's own clock, at its last tick
	Sides   []Side
	Result  game.Result
}

// Side is one of a match's players.
type Side struct {
	Name string
	Team game.Team
}

func summarise(path string) *Summary {
	r, err := ReadFile(path)
	if err != nil {
		return &Summary{Err: err}
	}
	defer r.Close()
	_, last := r.Ticks()
	end, err := r.At(last)
	if err != nil {
		return &Summary{Err: err}
	}
	s := &Summary{Title: r.Title, Started: r.Started, Length: r.Rules.TickRate.Duration(last), Result: end.Status(game.Neutral).Result}
	for _, seat := range end.Seats {
		if p := game.Player(seat.Player); p <= game.MaxPlayers {
			s.Sides = append(s.Sides, Side{lobby.CleanText(seat.Name, lobby.MaxName), r.Rules.Team(p)})
		}
	}
	return s
}
