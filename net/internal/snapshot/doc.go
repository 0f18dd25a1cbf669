// Package snapshot says how the game is replicated: what a player may see of the world
// (view.go), and the schema by which package replicate sends that (schema.go).
//
// A player's own army arrives exactly, against a forecast that steps it with no
// enemies. Other units are tracked, and casts are events.
package snapshot
