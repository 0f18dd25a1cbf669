package transport

// A Signal wakes one goroutine, which then looks at the state it waits on.
// Raising it several times before that goroutine runs wakes it once.
type Signal chan struct{}

// NewSignal returns one that has not been raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise never blocks.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
