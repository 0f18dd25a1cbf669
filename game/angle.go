package game

// Angle is a direction in 1/256 of a turn, clockwise from the X axis. It wraps
// as a direction should.
type Angle uint8

const fullTurn = 256

// Angle returns the direction of v, to within one step. That of zero is zero.
func (v Vec) Angle() Angle {
	x, y := int64(max(v.X, -v.X)), int64(max(v.Y, -v.Y))
	if x == 0 && y == 0 {
		return 0
	}
	// In the first octant, atan(t) is close to t * (32 + 11 * (1 - t)) steps.
	const one = 1 << 12
	t := min(x, y) * one / max(x, y)
	a := Angle(divRound(t*(32*one+11*(one-t)), one*one))
	if y > x {
		a = fullTurn/4 - a
	}
	if v.X < 0 {
		a = fullTurn/2 - a
	}
	if v.Y < 0 {
		a = -a
	}
	return a
}

// turnsPerSecond is how fast every unit turns. Turning never delays a walk: a
// unit sets off at once and its body follows.
const turnsPerSecond = 3

// Turned returns where a unit that faces a will face after turning toward goal,
// the short way round, for a number of ticks.
func (a Angle) Turned(goal Angle, ticks Tick, rate TickRate) Angle {
	most := int64(ticks) * divRound(fullTurn*turnsPerSecond, int64(rate))
	return a + Angle(min(max(int64(int8(goal-a)), -most), most))
}

// vec returns a vector of about length n that points along a.
func (a Angle) vec(n Fixed) Vec { return Vec{sine(a + fullTurn/4), sine(a)}.withLen(n) }

// sine returns the sine of a, in tiles, by Bhaskara's approximation.
func sine(a Angle) Fixed {
	const half = fullTurn / 2
	x := int64(a % half)
	p := x * (half - x)
	s := Fixed(int64(Tile) * 16 * p / (5*half*half - 4*p))
	if a >= half {
		return -s
	}
	return s
}
