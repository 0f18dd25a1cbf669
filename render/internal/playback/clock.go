// Package playback is the time in a replay: where it stands, how it moves, and what is worth going to.
package playback

import (
	"fmt"
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// Speed is how fast a replay plays, as a power of two. The zero value is the speed of the match.
type Speed int8

// The limits, which are 1/8 and 16 times.
const (
	Slowest Speed = -3
	Fastest Speed = 4
)

// Times returns the seconds of the match that pass in one second.
func (s Speed) Times() float64 { return math.Ldexp(1, int(s)) }

func (s Speed) String() string {
	if s < 0 {
		return fmt.Sprintf("1/%d×", 1<<-s)
	}
	return fmt.Sprintf("%d×", 1<<s)
}

// longestFrame keeps a replay from leaping after a stall.
const longestFrame = 250 * time.Millisecond

// Clock is a place in a replay, and the way that it moves. It reads no real clock.
type Clock struct {
	Rate        game.TickRate
	First, Last game.Tick
	// Growing says that Last will move on, so that the clock waits there and does not pause.
	Growing bool

	Speed            Speed
	Paused, Backward bool

	at predict.Moment
}

// At returns where it stands.
func (c *Clock) At() predict.Moment {
	return min(max(c.at, predict.Moment(c.First)), predict.Moment(c.Last))
}

// Tick returns the last whole one.
func (c *Clock) Tick() game.Tick { return game.Tick(c.At()) }

// Seek goes to a moment, or as near as the replay reaches.
func (c *Clock) Seek(to predict.Moment) {
	c.at = to
	c.at = c.At()
}

// Advance plays for some real time. It pauses at either end.
func (c *Clock) Advance(elapsed time.Duration) {
	if c.Paused {
		return
	}
	ticks := predict.Moment(min(max(elapsed, 0), longestFrame).Seconds() * c.Speed.Times() * float64(c.Rate))
	if c.Backward {
		ticks = -ticks
	}
	c.Seek(c.At() + ticks)
	c.Paused = c.atEnd()
}

func (c *Clock) atEnd() bool {
	if c.Backward {
		return c.At() == predict.Moment(c.First)
	}
	return c.At() == predict.Moment(c.Last) && !c.Growing
}

// Toggle pauses, or else plays forward.
func (c *Clock) Toggle() {
	if c.Paused {
		c.Play(false)
	} else {
		c.Paused = true
	}
}

// Play plays in one direction. If there is nothing left that way, it starts from the other end.
func (c *Clock) Play(backward bool) {
	if c.Paused, c.Backward = false, backward; c.atEnd() {
		c.Seek(predict.Moment(c.First+c.Last) - c.At())
	}
}

// Step pauses so many whole ticks on, or back.
func (c *Clock) Step(ticks game.Tick) {
	from := math.Floor(float64(c.At()))
	if ticks < 0 {
		from = math.Ceil(float64(c.At()))
	}
	c.Paused = true
	c.Seek(predict.Moment(from) + predict.Moment(ticks))
}

// Quicken doubles the speed so many times, or halves it.
func (c *Clock) Quicken(by Speed) { c.Speed = min(max(c.Speed+by, Slowest), Fastest) }

// Share returns how far along the replay a moment is, from 0 to 1.
func (c *Clock) Share(m predict.Moment) float64 {
	return float64(m-predict.Moment(c.First)) / float64(max(c.Last-c.First, 1))
}

// Along returns the tick that is so far along the replay.
func (c *Clock) Along(share float64) game.Tick {
	return c.First + game.Tick(math.Round(min(max(share, 0), 1)*float64(c.Last-c.First)))
}
