//go:build !js

package transport

import (
	"context"
	"fmt"
	"net"
)

func dialNetwork(ctx context.Context, options DialOptions) (*Conn, error) {
	// One socket reaches both families, or IPv4 where that is all there is.
	socket, err := net.ListenPacket("udp", ":0")
	if err != nil {
		return nil, fmt.Errorf("cannot open a UDP socket: %w", err)
	}
	return dialOn(ctx, socket, options)
}
