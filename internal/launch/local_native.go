//go:build !js

package launch

import (
	"net"

	"example.com/headstart/internal/jsonlog"
)

// localSockets returns none, so a local host and its client open their own, on loopback.
func localSockets() (host net.PacketConn, client func() net.PacketConn) { return nil, nil }

func createFrameLog(path string) (*jsonlog.FrameLog, error) { return jsonlog.CreateFrameLog(path) }
