package cli

import (
	"errors"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// PublicAddress is a flag's value that says where others reach a socket: a host, with or without a port.
type PublicAddress string

var hostName = regexp.MustCompile(`^[\w.-]*[A-Za-z][\w.-]*$`)

// Set implements pflag.Value.
func (a *PublicAddress) Set(text string) error {
	text = strings.TrimSpace(text)
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host = strings.Trim(text, "[]")
	} else if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
		return errors.New("want a port from 1 to 65535, as in play.example.com:7777")
	}
	if ip, err := netip.ParseAddr(host); ip.IsUnspecified() || err != nil && !hostName.MatchString(host) {
		return errors.New("want a name or an address that players can dial, such as play.example.com, 192.0.2.7:7777 or [2001:db8::7]:7777")
	}
	*a = PublicAddress(text)
	return nil
}

// On returns the address, with the socket's port if it has none of its own.
func (a PublicAddress) On(listening net.Addr) string {
	if _, _, err := net.SplitHostPort(string(a)); err == nil {
		return string(a)
	}
	return net.JoinHostPort(strings.Trim(string(a), "[]"), strconv.Itoa(listening.(*net.UDPAddr).Port))
}

func (a PublicAddress) String() string { return string(a) }

// Type names the value in help.
func (PublicAddress) Type() string { return "address" }
