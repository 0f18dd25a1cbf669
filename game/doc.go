// Package game holds the rules of Headstart.
//
// A step is a pure function of the state and the orders. It uses integers
// only, never iterates over a map, and reads no clock, so a host and a client
// that step the same state get the same bits on any machine.
//
// The host steps a [World], which holds everything. A client steps only its own
// units, with a [Mover]: the same movement code that the world runs.
package game
