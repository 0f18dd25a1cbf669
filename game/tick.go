package game

import "time"

// Tick counts the steps of a match. The state "at tick n" is the one that step n left.
type Tick int64

// TickRate is a number of steps a second: 30 or 60. The rules are stated in
// seconds, so the game runs at one speed at either.
type TickRate int32

// DefaultTickRate is the rate of a match unless its host chooses another.
const DefaultTickRate TickRate = 30

// Valid reports whether a match can run at r.
func (r TickRate) Valid() bool { return r == 30 || r == 60 }

// Ticks returns the number of whole ticks in d.
func (r TickRate) Ticks(d time.Duration) Tick {
	return Tick(d/time.Second)*Tick(r) + Tick(d%time.Second)*Tick(r)/Tick(time.Second)
}

// Duration returns how long n ticks take, rounded up so that Ticks undoes it.
func (r TickRate) Duration(n Tick) time.Duration {
	seconds, rest := n/Tick(r), n%Tick(r)
	return time.Duration(seconds*Tick(time.Second) + (rest*Tick(time.Second)+Tick(r)-1)/Tick(r))
}

// stride returns the part of a second's travel that falls in one tick. The
// parts of a second add up exactly, so rounding bends no line and slows no unit.
func (r TickRate) stride(velocity Vec, tick Tick) Vec {
	n := int64(tick % Tick(r))
	return velocity.Scale(n+1, int64(r)).Sub(velocity.Scale(n, int64(r)))
}
