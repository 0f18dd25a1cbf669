package predict

// Tick counts steps of the simulation. The state "at tick n" is the one that step n left.
type Tick int64

// Moment is a time in ticks, with a fraction. Frames fall between ticks.
type Moment float64

// Split returns the last tick at or before m, and the share of the next that has passed.
func (m Moment) Split() (Tick, float64) {
	tick := Tick(m)
	if Moment(tick) > m {
		tick--
	}
	return tick, float64(m - Moment(tick))
}
