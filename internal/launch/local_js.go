package launch

import (
	"fmt"
	"net"
	"os"
	"sync/atomic"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/internal/jsonlog"
)

// localSockets returns the two ends of a network in memory, since a browser has no
// loopback. Local play is still real QUIC, with the artificial link under it.
func localSockets() (host net.PacketConn, client func() net.PacketConn) {
	var router simnet.PerfectRouter
	var ports atomic.Int32
	open := func() net.PacketConn {
		return simnet.NewSimConn(&net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(ports.Add(1))}, &router)
	}
	return open(), open
}

func createFrameLog(where string) (*jsonlog.FrameLog, error) {
	if where != "console" {
		return nil, fmt.Errorf("the setting frame-log cannot be %.40q: a page can write it only to the console", where)
	}
	return jsonlog.NewFrameLog(os.Stdout), nil
}
