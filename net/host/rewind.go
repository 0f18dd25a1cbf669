package host

import (
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/predict"
)

const (
	// bufferSnapshots is the longest that a client's interpolation buffer gets.
	bufferSnapshots = 3
	// clickTime covers the frame on which a player aimed, and a repeat of a lost order.
	clickTime = 50 * time.Millisecond
	// longestWait is how early a client's orders arrive, jitter apart: its margin,
	// the rest of a tick, and the slack in its clock.
	longestWait = 120 * time.Millisecond
)

// allowance returns how far back an honest order can reach, if it arrived at some
// time into the match and applies in the step of tick. It goes by the host's own
// measure of the link, and by no figure that the client gives.
func allowance(path transport.Path, s Sync, arrived time.Duration, tick predict.Tick) predict.Allowance {
	applied, jitter := s.rate().Duration(tick), 4*path.Jitter
	return predict.Allowance{
		// The client chooses the tick. Stamping an order far ahead must not buy it an older view.
		Arrived: max(arrived, applied-longestWait-jitter), Applied: applied,
		ViewAge: path.RTT + jitter + bufferSnapshots*s.snapshotInterval() + clickTime,
	}
}
