package transport

// A signal wakes one goroutine, which then looks at the state it waits on.
// Raising it several times before that goroutine runs wakes it once.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

// raise never blocks.
func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
