// Package pace is a clock that can be slowed, hurried, stopped and stepped, for a host
// and its client in one process. Give both the same [Clock], and all that they do
// keeps to it: ticks, prediction, interpolation, and the time that a datagram is in flight.
//
// QUIC keeps to real time, so its connection stays up and its congestion control goes on as
// usual, however long the clock stands still. flights.go has how the two are reconciled.
package pace

import (
	"fmt"
	"math"
	"sync"
	"time"
)

// Speed is how fast a clock runs, as a power of two. The zero value is real time.
type Speed int8

// The limits of a [Clock], which are 1/8 and 2 times.
const (
	Slowest Speed = -3
	Fastest Speed = 1
)

// stepSpeed is that of a step, which is then slow enough to follow and takes several frames.
const stepSpeed Speed = -2

// Times returns the seconds that pass on the clock in a real one.
func (s Speed) Times() float64 { return math.Ldexp(1, int(s)) }

func (s Speed) String() string {
	if s < 0 {
		return fmt.Sprintf("1/%d×", 1<<-s)
	}
	return fmt.Sprintf("%d×", 1<<s)
}

// Clock is the time of a game. Its methods may be called from any goroutine.
// A nil Clock can be read, and is real time.
type Clock struct {
	mu       sync.Mutex
	real, at time.Time // when it was last changed, and what it read then
	speed    Speed
	paused   bool
	step     time.Duration // that a paused clock had yet to run then
	changed  chan struct{} // is closed, and replaced, at each change

	flights flights
}

// New returns a clock that runs in real time until it is told otherwise.
func New() *Clock {
	now := time.Now()
	return &Clock{real: now, at: now, changed: make(chan struct{}), flights: newFlights()}
}

// Now returns the time. It never goes back.
func (c *Clock) Now() time.Time {
	if c == nil {
		return time.Now()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.read(time.Now())
}

func (c *Clock) read(now time.Time) time.Time {
	if c.paused {
		return c.at.Add(min(scale(now.Sub(c.real), stepSpeed), c.step))
	}
	return c.at.Add(scale(now.Sub(c.real), c.speed))
}

func scale(d time.Duration, by Speed) time.Duration {
	if by < 0 {
		return d >> -by
	}
	return d << by
}

// Speed returns how fast the clock runs when it is not paused.
func (c *Clock) Speed() Speed {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.speed
}

// Paused reports whether it is, which it also is during a step.
func (c *Clock) Paused() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.paused
}

// Running returns the speed at which the clock runs now. A pause is slower than [Slowest].
func (c *Clock) Running() Speed {
	if c == nil {
		return 0
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.paused {
		return Slowest - 1
	}
	return c.speed
}

// SetSpeed changes the speed, to the nearest within the limits. It does not end a pause.
func (c *Clock) SetSpeed(s Speed) { c.change(func() { c.speed = min(max(s, Slowest), Fastest) }) }

// SetPaused stops the clock, for any length of time, or lets it run on.
func (c *Clock) SetPaused(on bool) {
	c.change(func() {
		if c.paused = on; !on {
			c.step = 0
		}
	})
}

// Step pauses the clock, and lets just so much more time pass, at a quarter of real speed. Steps add up.
func (c *Clock) Step(d time.Duration) { c.change(func() { c.paused, c.step = true, c.step+max(d, 0) }) }

func (c *Clock) change(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	at := c.read(now)
	c.real, c.at, c.step = now, at, max(c.step-at.Sub(c.at), 0)
	f()
	close(c.changed)
	c.changed = make(chan struct{})
}

// Until returns the real time until the clock reads t. That holds until changed is closed.
// If it has paused short of t, the time is some hours.
func (c *Clock) Until(t time.Time) (wait time.Duration, changed <-chan struct{}) {
	if c == nil {
		return time.Until(t), nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	speed, ahead := c.speed, t.Sub(c.at)
	if c.paused {
		if speed = stepSpeed; ahead > c.step {
			return 24 * time.Hour, c.changed
		}
	}
	return time.Until(c.real.Add(scale(ahead+1, -speed))), c.changed
}
