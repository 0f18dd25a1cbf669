package wire

import (
	"errors"
	"math"
	"time"

	"example.com/headstart/predict"
)

// Claim is what a player was looking at when they gave an order. The host bounds all of it.
type Claim struct {
	// An aimed shot says which two ticks were being interpolated, and the progress
	// between them in 1/256. Both are 0 if it does not.
	From, To predict.Tick
	Progress int64

	// Any other order says when its view was current, by the client's own clock, and
	// how far the host's clock is ahead of that. Both are 0 if it does not.
	Stamp, Offset time.Duration
}

// claimBytes is the most that a claim takes.
const claimBytes = 30

const wholeProgress = 256

// SetFrames records what was being interpolated.
func (c *Claim) SetFrames(f predict.Frames) {
	c.From, c.To, c.Progress = f.From, f.To, int64(math.Round(f.Share*wholeProgress))
}

// Viewed returns the time into the match that the client says it was showing, if it says.
func (c *Claim) Viewed(rate int) (time.Duration, bool) {
	switch {
	case c == nil:
		return 0, false
	case c.To != 0:
		f := predict.Frames{From: c.From, To: c.To, Share: float64(c.Progress) / wholeProgress}
		return time.Duration(float64(f.Moment()) / float64(rate) * float64(time.Second)), true
	default:
		return c.Stamp + c.Offset, c.Stamp != 0 || c.Offset != 0
	}
}

func (c *Claim) pack(to []byte) []byte {
	to = appendUint(to, c.From)
	to = appendInt(to, c.To-c.From)
	to = appendUint(to, c.Progress)
	to = appendInt(to, c.Stamp)
	return appendInt(to, c.Offset)
}

func unpackClaim(from *unpacker) *Claim {
	c := &Claim{From: predict.Tick(from.uint())}
	c.To, c.Progress = c.From+predict.Tick(from.int()), from.uint()
	c.Stamp, c.Offset = time.Duration(from.int()), time.Duration(from.int())
	return c
}

func (c *Claim) check() error {
	if c == nil {
		return nil
	}
	const longest = math.MaxInt64 / 4
	return errors.Join(
		within("first frame", c.From, 0, maxTick),
		within("second frame", c.To, 0, maxTick),
		within("progress", c.Progress, 0, wholeProgress),
		within("timestamp", c.Stamp, -longest, longest),
		within("clock offset", c.Offset, -longest, longest),
	)
}
