package portmap

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/huin/goupnp"
	"github.com/huin/goupnp/soap"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/lobby"
)

// The UPnP errors that have a remedy.
const conflict, onlyPermanent = 718, 725

const (
	maxServices = 4  // of a router, that are asked whether they are the connected one
	maxReason   = 80 // characters of a router's own words
)

// upnp is a router that is an Internet Gateway Device, of version 1 or 2.
type upnp struct {
	route
	client  *soap.SOAPClient
	service string
}

func findUPnP(ctx context.Context, way route) (router, error) {
	location, err := search(ctx, way, ssdpGroup, netip.AddrPortFrom(way.gateway, ssdpGroup.Port()))
	if err != nil {
		return nil, err
	}
	return describe(ctx, way, location)
}

// describe reads a router's description, and picks the service that has its connection to the internet.
func describe(ctx context.Context, way route, location *url.URL) (router, error) {
	client := confinedTo(way.gateway)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var root goupnp.RootDevice
	if err := xml.NewDecoder(response.Body).Decode(&root); err != nil {
		return nil, err
	}
	if base, err := url.Parse(strings.TrimSpace(root.URLBaseStr)); err == nil && base.IsAbs() {
		location = base
	}
	var found []upnp
	root.Device.VisitServices(func(s *goupnp.Service) {
		kind := strings.TrimSpace(s.ServiceType)
		control, err := location.Parse(strings.TrimSpace(s.ControlURL.Str))
		switch strings.TrimPrefix(kind, "urn:schemas-upnp-org:service:") {
		case "WANIPConnection:1", "WANIPConnection:2", "WANPPPConnection:1":
			if err == nil && len(found) < maxServices {
				found = append(found, upnp{way, &soap.SOAPClient{EndpointURL: *control, HTTPClient: *client}, kind})
			}
		}
	})
	if len(found) == 0 {
		return nil, fault.Errorf("portmap.forwards_none", "it forwards no ports")
	}
	for _, r := range found {
		if address, _ := r.address(); address.IsGlobalUnicast() || ctx.Err() != nil {
			return r, nil
		}
	}
	return found[0], nil
}

func (upnp) String() string { return "UPnP" }

// upnpError is a router's own refusal.
type upnpError struct {
	code   int
	reason string
}

func (e upnpError) Error() string { return fmt.Sprintf("UPnP error %d, %q", e.code, e.reason) }

func hasCode(err error, code int) bool {
	refusal, ok := errors.AsType[upnpError](err)
	return ok && refusal.code == code
}

// call is never cancelled, or a mapping could be made that nobody knows to remove. Its error is fit to show.
func (r upnp) call(action string, in, out any) error {
	err := r.client.PerformAction(r.service, action, in, out)
	if refusal, ok := errors.AsType[*soap.SOAPFaultError](err); ok {
		return upnpError{refusal.Detail.UPnPError.Errorcode, lobby.CleanText(refusal.Detail.UPnPError.ErrorDescription, maxReason)}
	} else if err != nil {
		return fault.Errorf("portmap.bad_answer", "it gave no proper answer to %s", action)
	}
	return nil
}

func (r upnp) address() (netip.Addr, error) {
	var out struct{ NewExternalIPAddress string }
	err := r.call("GetExternalIPAddress", nil, &out)
	address, _ := netip.ParseAddr(strings.TrimSpace(out.NewExternalIPAddress)) // it is empty if there is none
	return address, err
}

// entry names a mapping in the router's table.
type entry struct{ NewRemoteHost, NewExternalPort, NewProtocol string }

func entryOf(m mapping) *entry { return &entry{"", decimal(m.outside), string(m.protocol)} }

func decimal(port uint16) string { return strconv.Itoa(int(port)) }

func (r upnp) add(m mapping) (mapping, error) {
	// Some routers would give another machine's port away, and some call a renewal a conflict.
	taken, ours := r.holder(m)
	if taken && !ours {
		return m, errTaken
	}
	err := r.addFor(m, m.life)
	if hasCode(err, onlyPermanent) {
		err = r.addFor(m, 0)
	}
	switch {
	case !hasCode(err, conflict):
		return m, err
	case ours:
		return m, nil
	}
	return m, errTaken
}

func (r upnp) addFor(m mapping, life time.Duration) error {
	return r.call("AddPortMapping", &struct {
		NewRemoteHost, NewExternalPort, NewProtocol, NewInternalPort, NewInternalClient string
		NewEnabled, NewPortMappingDescription, NewLeaseDuration                         string
	}{"", decimal(m.outside), string(m.protocol), decimal(m.inside), r.own.String(), "1", r.name, strconv.Itoa(int(life.Seconds()))}, nil)
}

// holder reports whether the router says that a mapping's outside port is in use, and whether by that mapping.
func (r upnp) holder(m mapping) (taken, ours bool) {
	var out struct{ NewInternalPort, NewInternalClient string }
	taken = r.call("GetSpecificPortMappingEntry", entryOf(m), &out) == nil && out.NewInternalClient != ""
	return taken, taken && strings.TrimSpace(out.NewInternalClient) == r.own.String() && strings.TrimSpace(out.NewInternalPort) == decimal(m.inside)
}

func (r upnp) remove(m mapping) {
	if taken, ours := r.holder(m); ours || !taken { // after a restart, it may be another machine's
		_ = r.call("DeletePortMapping", entryOf(m), nil) // or else its lease runs out
	}
}
