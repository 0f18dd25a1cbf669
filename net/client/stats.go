package client

import (
	"time"

	"example.com/headstart/predict"
)

// Stats is what the client has measured of its link and its prediction.
type Stats struct {
	RoundTrip time.Duration
	Loss      float64       // the share of the host's recent datagrams that never came
	Lead      time.Duration // how far ahead of the host's clock own entities are drawn: negative, with prediction off
	Delay     time.Duration // how far behind it other entities are drawn
	Silence   time.Duration // since the newest snapshot arrived
	// SnapshotAge is how far the newest snapshot is behind the host's clock, and
	// Buffer how far it is ahead of what is drawn: negative once the buffer is dry.
	SnapshotAge, Buffer time.Duration

	// WebSocket says that the connection is one, and so that a lost packet holds up those behind it.
	WebSocket bool

	// BytesDown and BytesUp count UDP payload since the connection began. Budget is
	// what the host would allow itself to send, in bytes a second.
	BytesDown, BytesUp int64
	Budget             int

	// Response is the time from the last answered order to the first frame that
	// showed it, and ResponseFrames the same in frames. Both are zero until then.
	Response       time.Duration
	ResponseFrames int
	// Journey is that of the last order that has been to the host and back.
	Journey Journey

	Corrections Corrections
	Rollbacks   int          // snapshots that differed from the prediction
	ReplayDepth predict.Tick // from the newest exact state to the present: what a rollback replays
	LateOrders  int          // predicted inputs that the host applied after their tick
}

// Corrections counts the frames in which a rollback moved an entity, each under the
// tier of its largest error.
type Corrections struct{ Accepted, Smooth, Hard int }

// Journey itemises the time from a click until the host's answer to it could be
// drawn. That is the response with prediction off, and what prediction hides with it on.
type Journey struct {
	Whole time.Duration // measured on the client's clock alone; the parts add up to it

	Click    time.Duration // until the order left in a packet
	Uplink   time.Duration // until the host had it, repeats included
	Wait     time.Duration // until its tick was due
	Tick     time.Duration // until a snapshot with that tick in it was sent
	Downlink time.Duration // until that arrived
	Buffer   time.Duration // until the drawn time got there
	Frame    time.Duration // until a frame was made
}
