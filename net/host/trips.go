package host

import (
	"cmp"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// inputWait is how long an acknowledgement may wait at a client for its next input.
const inputWait = 30 * time.Millisecond

// trips times a client's snapshots, from their sending to their acknowledgement.
//
// That finds delay which lies above QUIC, and which QUIC therefore cannot measure:
// a browser's artificial link is there. A client can draw these trips out, as it can
// QUIC's own, but only by seeming that slow to everyone.
type trips struct {
	sent            [256]departure // by seq
	acked           time.Time      // when the last that was timed came back
	mean, deviation time.Duration  // smoothed as in RFC 6298
}

type departure struct {
	seq replicate.Seq
	at  time.Time
}

func (t *trips) of(seq replicate.Seq) *departure { return &t.sent[int(seq)%len(t.sent)] }

func (t *trips) depart(seq replicate.Seq, now time.Time) { *t.of(seq) = departure{seq, now} }

// acknowledge takes the newest snapshot that a client has, and when it first said so.
func (t *trips) acknowledge(seq replicate.Seq, at time.Time) {
	left := t.of(seq)
	if left.seq != seq || !at.After(t.acked) || at.Before(left.at) {
		return
	}
	trip := min(at.Sub(left.at), predict.MaxRewind+inputWait) // an outage must not linger in the mean
	t.acked, t.mean = at, cmp.Or(t.mean, trip)
	t.deviation += ((trip - t.mean).Abs() - t.deviation) / 4
	t.mean += (trip - t.mean) / 8
}

// path returns QUIC's measure of the way to the client, lengthened by any delay above QUIC.
// Less than clickTime of that may be only a slow frame, and is allowed for anyway.
func (s *seat[S, H, O]) path() transport.Path {
	path := s.member.conn.Path()
	if t := &s.trips; t.mean-inputWait > path.RTT+clickTime {
		path.RTT, path.Jitter = t.mean-inputWait, max(path.Jitter, t.deviation)
	}
	return path
}
