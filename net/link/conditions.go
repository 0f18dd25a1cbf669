package link

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// Conditions says how bad a link is. The zero value is a perfect link. All but
// RTT apply to each direction and each peer separately.
type Conditions struct {
	// RTT is the added round trip, half each way. At most 10 s.
	RTT time.Duration
	// Jitter moves each packet's delay by up to this much either way, though
	// never below zero or ahead of an earlier packet. At most 5 s.
	Jitter time.Duration

	// Loss is the share of packets that vanish.
	Loss Share
	// Reorder is the share held back for 50 ms, so that later ones overtake them.
	Reorder Share
	// Duplicate is the share that arrive twice.
	Duplicate Share
	// Burst is the mean length of a run of losses, from 1 to 1,000; at 0 losses
	// are independent. It never changes the share lost, so where Loss is too
	// high for runs so short they come out longer.
	Burst float64
	// TCP has the link hide its faults as TCP does, and so as a WebSocket meets them. A packet
	// that is lost is sent again, and all behind it wait for it. None comes twice, or out of order.
	TCP bool

	// Bandwidth limits the payload carried, to between 8 kbit/s and 100 Gbit/s;
	// 0 is unlimited. A packet that would queue for over 250 ms is dropped.
	Bandwidth BitRate
	// Trace, if not nil, limits capacity to that of a recorded link, of which a
	// packet's IP and UDP headers take their share. One that finds about 96 kB queued is dropped.
	Trace *Trace
}

const (
	maxRTT    = 10 * time.Second
	maxJitter = 5 * time.Second
	maxBurst  = 1000

	minBandwidth = 8 * kilobit // any slower, and a QUIC handshake times out
	maxBandwidth = 100 * gigabit
)

// Check reports the first field that is outside its stated limits.
func (c Conditions) Check() error {
	err := cmp.Or(
		within("round trip", c.RTT, 0, maxRTT),
		within("jitter", c.Jitter, 0, maxJitter),
		within("loss", c.Loss, 0, 1),
		within("reordering", c.Reorder, 0, 1),
		within("duplication", c.Duplicate, 0, 1),
	)
	if c.Burst != 0 {
		err = cmp.Or(err, within("burst", c.Burst, 1, maxBurst))
	}
	if c.Bandwidth != 0 {
		err = cmp.Or(err, within("bandwidth", c.Bandwidth, minBandwidth, maxBandwidth))
	}
	if c.Trace != nil && c.Trace.empty() {
		err = cmp.Or(err, errors.New("the trace is empty"))
	}
	return err
}

// clamped returns the valid conditions nearest to c.
func (c Conditions) clamped() Conditions {
	c.RTT = clamp(c.RTT, 0, maxRTT)
	c.Jitter = clamp(c.Jitter, 0, maxJitter)
	c.Loss = clamp(c.Loss, 0, 1)
	c.Reorder = clamp(c.Reorder, 0, 1)
	c.Duplicate = clamp(c.Duplicate, 0, 1)
	c.Burst = clamp(c.Burst, 1, maxBurst)
	c.Bandwidth = clamp(c.Bandwidth, minBandwidth, maxBandwidth)
	if c.Trace != nil && c.Trace.empty() {
		c.Trace = nil
	}
	return c
}

func within[T cmp.Ordered](name string, v, least, most T) error {
	if least <= v && v <= most { // this way round, NaN fails
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", name, least, most, v)
}

// clamp keeps a positive v within its limits. Anything else, NaN included,
// becomes zero, which turns an impairment off.
func clamp[T ~int64 | ~float64](v, least, most T) T {
	if v > 0 {
		return min(max(v, least), most)
	}
	return 0
}
