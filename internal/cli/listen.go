package cli

import (
	"net"
	"strconv"

	"example.com/headstart/internal/say"
)

// ListenAddress is a flag's value that says where to serve: a port, with or without a host.
type ListenAddress string

// Set implements pflag.Value.
func (a *ListenAddress) Set(text string) error {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "", text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return say.Error("hosting.bad_port")
	}
	*a = ListenAddress(net.JoinHostPort(host, port))
	return nil
}

func (a ListenAddress) String() string { return string(a) }

// Type names the value in help.
func (ListenAddress) Type() string { return "address" }
