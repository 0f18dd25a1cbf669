package portmap

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"
)

const (
	searchTime  = 2500 * time.Millisecond // a router may wait for a second before it answers
	requestTime = 3 * time.Second
	// The most bytes in the header and the body of a router's reply.
	maxHeader, maxBody = 8 << 10, 256 << 10
)

var ssdpGroup = netip.MustParseAddrPort("239.255.255.250:1900")

// search returns where the gateway's description is. Package goupnp has a search of
// its own, but that does not say who answered, and fetches whatever anyone points it to.
func search(ctx context.Context, way route, targets ...netip.AddrPort) (*url.URL, error) {
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(way.own, 0)))
	if err != nil {
		return nil, err
	}
	defer socket.Close()
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	context.AfterFunc(ctx, func() { socket.Close() })
	for _, target := range targets {
		for _, version := range []int{1, 2, 1} { // a packet may be lost
			request := fmt.Appendf(nil, "M-SEARCH * HTTP/1.1\r\nHOST: %s\r\nMAN: \"ssdp:discover\"\r\nMX: 1\r\n"+
				"ST: urn:schemas-upnp-org:device:InternetGatewayDevice:%d\r\n\r\n", target, version)
			_, _ = socket.WriteToUDPAddrPort(request, target) // then nothing answers
		}
	}
	for buffer := make([]byte, maxHeader); ; {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		if err != nil {
			return nil, err
		}
		if location := locationIn(buffer[:n], way.gateway); location != nil && from.Addr() == way.gateway {
			return location, nil
		}
	}
}

// locationIn returns the URL in an answer to a search, or nil unless it has one on the gateway.
func locationIn(answer []byte, gateway netip.Addr) *url.URL {
	response, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(answer)), nil)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	if location, err := response.Location(); err == nil && isOn(location, gateway) {
		return location
	}
	return nil
}

func isOn(u *url.URL, gateway netip.Addr) bool {
	return u.Scheme == "http" && u.Hostname() == gateway.String()
}

// confinedTo returns a client that reaches one address, through no proxy, and reads only so much from it.
func confinedTo(gateway netip.Addr) *http.Client {
	transport := &http.Transport{DisableKeepAlives: true, DisableCompression: true, MaxResponseHeaderBytes: maxHeader}
	return &http.Client{Transport: confined{gateway, transport}, Timeout: requestTime}
}

type confined struct {
	gateway netip.Addr
	next    http.RoundTripper
}

// RoundTrip also sees each redirect.
func (c confined) RoundTrip(request *http.Request) (*http.Response, error) {
	if !isOn(request.URL, c.gateway) {
		return nil, fmt.Errorf("the router at %s names another address", c.gateway)
	}
	response, err := c.next.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxBody)
	}
	return response, err
}
