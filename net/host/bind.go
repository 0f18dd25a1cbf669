package host

import (
	"net"

	"example.com/headstart/net/internal/transport"
)

// Bind opens the socket that [Listen] would, for [Options.Socket]. It is for
// a caller that must have the port before it can make the other options.
func Bind(address string) (net.PacketConn, error) { return transport.Bind(address) }
