// Package snapshot codes the unit block of a snapshot: what one client is told of the world.
//
// A bad link carries about 300 bytes a tick, so the host sends only what the
// client cannot work out, and it does so in two ways.
//
// The client's own army must arrive exactly, because the client replays from it.
// Both ends step an acknowledged baseline forward with the game's own movement
// function (forecast.go), and only the difference from that is sent (army.go). An
// army that does not fit one datagram goes in parts (parts.go).
//
// Other units need only be close. Each has a key, a place and a velocity that the
// client extrapolates (sighting.go), and gets a new one when the truth has left
// that line (lookout.go). News is repeated until it is acknowledged (delivery.go),
// and when it does not all fit, the most urgent goes first (urgency.go, priority.go).
//
// An [Encoder] and a [Decoder] are the two ends of one connection in one match.
// Neither does I/O or is safe for concurrent use.
package snapshot
