// Package link is an artificial network link: it delays, drops, reorders,
// duplicates and throttles packets, so that netcode can be felt and measured on
// one machine.
//
// The link belongs under the transport, where congestion control meets the same
// loss and delay as the game does. Wrap the socket at one end only, since a
// wrapped socket impairs both directions.
//
// The model is in path.go. It has no clock and moves no bytes: told the time and
// a packet's size, it says when the packet arrives. The rest of the package
// holds real packets until then.
package link
