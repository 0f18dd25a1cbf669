package portmap

import (
	"errors"
	"net"
	"net/netip"

	"github.com/libp2p/go-netroute"
)

// A route is the way to the router.
type route struct {
	gateway, own netip.Addr
	name         string // to give it
}

func defaultRoute() (route, error) {
	table, err := netroute.New()
	if err != nil {
		return route{}, err
	}
	// Any address beyond the local network would do. Nothing is sent to it.
	_, gatewayIP, ownIP, err := table.Route(net.IPv4(203, 0, 113, 1))
	if err != nil {
		return route{}, err
	}
	gateway, _ := netip.AddrFromSlice(gatewayIP.To4())
	own, _ := netip.AddrFromSlice(ownIP.To4())
	if !gateway.IsValid() || !own.IsValid() {
		return route{}, errors.New("no gateway")
	}
	return route{gateway: gateway, own: own}, nil
}
