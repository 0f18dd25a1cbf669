package host

import (
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/replicate"
)

const (
	// packetOverhead is about what QUIC adds to a datagram, in bytes.
	packetOverhead = 35
	// minDatagram is the smallest packet worth sending.
	minDatagram = packetOverhead + wire.SnapshotOverhead + replicate.MinBlock
	// maxDatagrams is the most that one snapshot takes, however good the link.
	maxDatagrams = 4
	// ackWait is about how long an acknowledgement waits for a packet to ride in.
	ackWait = 33 * time.Millisecond
	// windowShare is how much of the congestion window snapshots may fill. A
	// loss shrinks the window to this share, so they still fit just after one.
	windowShare = 0.7
)

// budget returns the bytes that one snapshot may put on the link.
//
// QUIC datagrams obey congestion control: those that the window has no room for
// wait, and arrive stale. So a snapshot is sized to what the window lets through
// in one interval, and what does not fit is left for a later one.
func budget(path transport.Path, interval time.Duration, clean bool) int {
	share := windowShare
	if clean {
		share = 1 // the window grows only while it is nearly full
	}
	inFlight := max(float64(path.RTT+ackWait)/float64(interval), 1)
	return max(int(share*float64(path.Window)/inFlight), minDatagram)
}
