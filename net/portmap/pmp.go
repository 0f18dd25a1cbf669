package portmap

import (
	"context"
	"net/netip"
	"strings"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"

	"example.com/headstart/net/fault"
)

// pmpTime allows for three requests, as the protocol spaces them.
const pmpTime = 1500 * time.Millisecond

// pmp is a router that speaks NAT-PMP (RFC 6886).
type pmp struct{ client *natpmp.Client }

func findPMP(_ context.Context, way route) (router, error) {
	r := pmp{natpmp.NewClientWithLocalAndTimeout(way.gateway.AsSlice(), way.own.AsSlice(), pmpTime)}
	if _, err := r.address(); err != nil && !isResult(err, "2") {
		return nil, err
	}
	return r, nil
}

// isResult reports whether the router answered with a result code. The client has no type for that.
func isResult(err error, code string) bool {
	return err != nil && strings.Contains(err.Error(), "result code "+code+" ")
}

func (pmp) String() string { return "NAT-PMP" }

func (r pmp) address() (netip.Addr, error) {
	result, err := r.client.GetExternalAddress()
	if isResult(err, "3") { // it has none
		return netip.Addr{}, nil
	} else if err != nil {
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(result.ExternalIPAddress), nil
}

func (r pmp) add(m mapping) (mapping, error) {
	result, err := r.client.AddPortMappingWithDuration(strings.ToLower(string(m.protocol)), int(m.inside), int(m.outside), m.life)
	switch {
	case isResult(err, "2"):
		return m, fault.Errorf("portmap.not_allowed", "it does not allow the ports")
	case err != nil:
		return m, err
	case result.InternalPort != m.inside || result.MappedExternalPort == 0 || result.PortMappingLifetimeInSeconds == 0:
		return m, fault.Errorf("portmap.not_granted", "it did not grant what was asked")
	}
	m.outside, m.life = result.MappedExternalPort, time.Duration(result.PortMappingLifetimeInSeconds)*time.Second
	return m, nil
}

func (r pmp) remove(m mapping) {
	_, _ = r.client.AddPortMapping(strings.ToLower(string(m.protocol)), int(m.inside), 0, 0) // or else its lease runs out
}
