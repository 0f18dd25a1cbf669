// Package lobby holds what a host, its clients and a game share about rooms. It
// knows no game and does no I/O.
//
// A game describes its rooms with [Rules]. Players arrange a room, and the host
// turns it into the [Setup] that a match starts from. A client sees all of this
// as a [State]. Whatever the host has to tell a player is a [Reason]: a code with
// arguments, which the client puts into words.
package lobby
