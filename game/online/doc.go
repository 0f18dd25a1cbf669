// Package online is Headstart as a user of the netcode in net.
//
// On both ends it says how a match is replicated: what a player may see (state.go), and by
// what schema that is sent (schema.go). A player's own army arrives exactly, against a forecast
// that steps it with no enemies. Other units are tracked, and casts are events.
//
// On a host it plays empty seats with bots or scripts (host.go). On a client it turns each
// frame into a [View], with all that only this game draws: casts, shots, leaps and confidence (viewer.go).
package online
