package outward

import (
	"fmt"
	"net/netip"
	"testing"
)

func TestTheAddressOnTheRoutersNetworkComesFirst(t *testing.T) {
	at := netip.MustParseAddr
	for routed, want := range map[string]string{
		"192.168.1.5": "[192.168.1.5 172.17.0.1 2001:db8::5 10.8.0.2]",
		"10.8.0.2":    "[172.17.0.1 192.168.1.5 2001:db8::5 10.8.0.2]",
	} {
		found := []candidate{{at("10.8.0.2"), true}, {at("2001:db8::5"), false}, {at("172.17.0.1"), false}, {at("192.168.1.5"), false}}
		if got := fmt.Sprint(rank(found, at(routed))); got != want {
			t.Errorf("routed from %s: %s", routed, got)
		}
	}
	if got := fmt.Sprint(rank(nil, netip.Addr{})); got != "[127.0.0.1]" {
		t.Errorf("with no network: %s", got)
	}
}
