package link

import (
	"net"
	"testing"
	"time"
)

func portKey(port int) peerKey { return keyOf(&net.UDPAddr{IP: net.IPv4(10, 0, 0, 1), Port: port}) }

func TestACrowdOfAddressesIsBoundedAndEvictsNoActivePeer(t *testing.T) {
	p := newPeers(func() *path { return newPath(1) })
	active := p.get(portKey(0), 0)
	for port := 1; port < 5*generationSize; port++ {
		p.get(portKey(port), 0)
		if port%1000 == 0 && p.get(portKey(0), 0) != active {
			t.Fatalf("the active peer lost its path after %d others", port)
		}
	}
	if n := len(p.young) + len(p.old); n > 2*generationSize {
		t.Errorf("%d paths are kept", n)
	}
}

func TestAnIdlePeerIsForgotten(t *testing.T) {
	p := newPeers(func() *path { return newPath(1) })
	p.get(portKey(1), 0)
	for now := time.Second; now <= 2*generationAge; now += time.Second {
		p.get(portKey(2), now)
	}
	if p.young[portKey(1)] != nil || p.old[portKey(1)] != nil {
		t.Error("its path is still kept")
	}
}

func TestBothFormsOfAnIPv4AddressAreOnePeer(t *testing.T) {
	if short := keyOf(&net.UDPAddr{IP: net.IP{10, 0, 0, 1}, Port: 7}); short != portKey(7) {
		t.Errorf("%v differs from %v", short, portKey(7))
	}
}
