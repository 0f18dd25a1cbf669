// Package transport carries bytes between a host and its clients over QUIC.
//
// A [Conn] has two channels. Datagrams are for what goes stale, such as snapshots:
// they may be lost, and a new one replaces one that is still waiting. Messages
// are for what must arrive, such as the map: they share one reliable stream.
// Sending never blocks on either channel, so one bad link cannot hold up a tick.
//
// datagrams.go and departure.go show how datagrams are kept fresh under congestion
// control; messages.go and frame.go make messages out of a stream.
// A browser gets the same two channels over WebTransport: see web*.go.
// Where UDP is blocked, any client gets them over a WebSocket: see fallback.go, tunnel.go and flight.go.
package transport
