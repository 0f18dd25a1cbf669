package wire

import (
	"errors"
	"time"

	"example.com/headstart/net/lobby"
	"example.com/headstart/predict"
)

// Countdown is how long a pause goes on after a player has ended it. That is longer than
// any client predicts, so each hears of it in time, and it lets the players find their keys.
const Countdown = 3 * time.Second

// PauseOverhead is the most bytes that a pause adds to a snapshot.
const PauseOverhead = 16

// MaxPauses is the most that a host may allow each player in a match.
const MaxPauses = 10

// Pause says that a match stands still once it has taken the step of Tick. The zero value is none.
type Pause struct {
	Tick predict.Tick
	// Length is for how long, in ticks. It starts as the longest allowed, and can only shrink.
	Length predict.Tick
	// Before is the length of all the match's earlier pauses.
	Before predict.Tick
	By     int64 // a player
}

// Heartbeat reports whether s was sent while its match stood still, or as it stopped.
func (s *Snapshot) Heartbeat() bool { return s.Pause.Length > 0 && s.Pause.Tick == s.Tick }

func (p *Pause) pack(to []byte) []byte {
	return appendUint(appendUint(appendUint(appendUint(to, p.Tick), p.Length), p.Before), p.By)
}

func unpackPause(from *unpacker) Pause {
	return Pause{Tick: predict.Tick(from.uint()), Length: predict.Tick(from.uint()), Before: predict.Tick(from.uint()), By: from.uint()}
}

func (p *Pause) check() error {
	if *p == (Pause{}) {
		return nil
	}
	const longest = 1 << 28 // which keeps a sum of ticks, as a duration, clear of overflow at any tick rate
	return errors.Join(
		within("tick of a pause", p.Tick, 1, maxTick),
		within("length of a pause", p.Length, 0, longest),
		within("length of earlier pauses", p.Before, 0, longest),
		within("player who paused", p.By, 1, lobby.MaxPlayers),
	)
}
