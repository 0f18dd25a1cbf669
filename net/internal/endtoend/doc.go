// Package endtoend tests a real host against connections that say what no client of ours
// would, and real clients against hosts that are not what they seem. They play a tiny game,
// over real QUIC, on a simulated network in virtual time.
//
// Tests that need only the public API play the RTS, in game/online/endtoend.
package endtoend
