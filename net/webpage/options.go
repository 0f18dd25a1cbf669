package webpage

import (
	"fmt"
	"io/fs"
	"log/slog"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"example.com/headstart/net/certs"
)

// Options say what page to serve, and how browsers come to it.
type Options struct {
	// Dir is the page's folder. If it is empty, the page is Files, such as those built into the program.
	// With neither, native clients can still join by WebSocket, and browsers are told how the page is built.
	Dir   string
	Files fs.FS
	// Build is the command that builds the page, for those words. By default it is that of package build.
	Build string
	// HTTPS, if set, has the certificate. The host must show the same one.
	HTTPS *certs.Keeper
	// PublicURL, if set, is the page's address as browsers see it, in front of a proxy. It may have a path.
	PublicURL string
	// PublicGame is the UDP address that the page at PublicURL dials. By default it has the URL's name and the host's port.
	PublicGame string
	// TrustedProxies are those whose X-Forwarded-For header is believed.
	TrustedProxies []netip.Prefix
	// Logger hears of faults. Nil means silence.
	Logger *slog.Logger
}

// maxPublicURL leaves an invite link short enough to send to clients.
const maxPublicURL = 160

// ParsePublicURL returns a page's address as a browser would write it, with a slash at its end.
func ParsePublicURL(text string) (*url.URL, error) {
	bad := fmt.Errorf("%.100q is not a page's address: write it like https://example.com/play/, in at most %d characters", text, maxPublicURL)
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || usualPorts[u.Scheme] == "" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, bad
	}
	name, port := u.Hostname(), portOf(u)
	if ip, notIP := netip.ParseAddr(name); notIP == nil && !ip.IsUnspecified() {
		name = ip.String()
	} else if name, err = idna.New(idna.MapForLookup(), idna.StrictDomainName(false)).ToASCII(name); err != nil || notIP == nil {
		return nil, bad
	}
	number, err := strconv.ParseUint(port, 10, 16)
	public := pageURL(u.Scheme, name, uint16(number))
	public.Path = strings.TrimSuffix(path.Clean("/"+strings.TrimSuffix(u.Path, "/"+indexFile)), "/") + "/"
	if err != nil || number == 0 || len(public.String()) > maxPublicURL {
		return nil, bad
	}
	return public, nil
}
