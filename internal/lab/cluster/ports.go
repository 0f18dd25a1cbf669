package cluster

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
)

// Ports are chosen below those that systems hand out, or a client might be given a host's while that was down.
const firstPort, endPort = 20000, 32000

// freePorts returns so many addresses on loopback that are free for both TCP and UDP.
func freePorts(n int) (addresses []string, err error) {
	start := rand.N(endPort - firstPort)
	for i := 0; i < endPort-firstPort && len(addresses) < n; i++ {
		address := fmt.Sprint("127.0.0.1:", firstPort+(start+i)%(endPort-firstPort))
		if err = tryPort(address); err == nil {
			addresses = append(addresses, address)
		}
	}
	if len(addresses) < n {
		return nil, fmt.Errorf("no %d ports are free on loopback: %w", n, err)
	}
	return addresses, nil
}

func tryPort(address string) error {
	stream, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	packets, err := net.ListenPacket("udp", address)
	if err == nil {
		err = packets.Close()
	}
	return errors.Join(err, stream.Close())
}
