package host

import (
	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

const (
	// packetOverhead is about what QUIC adds to a datagram, in bytes.
	packetOverhead = 35
	// minDatagram is the smallest packet worth sending.
	minDatagram = packetOverhead + wire.SnapshotOverhead + snapshot.MinBlock
	// maxDatagrams is the most that one snapshot takes, however good the link.
	maxDatagrams = 4
	// windowShare is how much of the congestion window snapshots may fill. A
	// loss shrinks the window to this share, so they still fit just after one.
	windowShare = 0.7
)

// budget returns the bytes that one snapshot may put on the link.
//
// QUIC datagrams obey congestion control: those that the window has no room for
// wait, and arrive stale. So a snapshot is sized to what the window lets through
// in a tick, and what does not fit is left for a later one.
func budget(path transport.Path, rate game.TickRate) int {
	period := rate.Duration(1)
	// An acknowledgement may wait about a tick for a packet to ride in.
	inFlight := float64(path.RTT+period) / float64(period)
	return max(int(windowShare*float64(path.Window)/inFlight), minDatagram)
}
