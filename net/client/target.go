package client

import (
	"cmp"
	"net"
	"net/url"
	"strings"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/lobby"
)

// target is a host to join.
type target struct {
	address string
	pinned  *identity.Fingerprint // from a join string
	page    *url.URL              // if that is known; the address is then the page's own, unless there is a referral
	carrier transport.Carrier

	met      *identity.Fingerprint // the key that it has been trusted under
	stranger bool                  // that key was not in the known hosts, so it is shown no remembered seat

	alias    string              // the address that its fleet knows it by, if it has one
	referral *transport.Referral // if another host has told of it
}

// filedAs returns what the host's key and seats are remembered under: its address, and
// the path of the page that the user named, since a proxy may have a host under each.
func (t *target) filedAs() string {
	if t.page == nil || t.referral != nil {
		return t.address
	}
	return identity.WithPath(t.address, t.page.Path)
}

// CheckAddress reports whether text could be a host's address, its join string, its page's URL or an invite link. No name is looked up.
func CheckAddress(text string) error {
	_, err := parseTarget(text)
	return err
}

func parseTarget(text string) (t target, err error) {
	text, fragment, _ := strings.Cut(strings.TrimSpace(text), "#")
	if values, _ := url.ParseQuery(fragment); values.Has(lobby.KeyParameter) { // the rest is nothing to this function
		key, err := identity.ParseFingerprint(values.Get(lobby.KeyParameter))
		if err != nil {
			return target{}, fault.Errorf("client.link_key", "the key in the link: %w", err)
		}
		t.pinned = &key
	}
	text, _, _ = strings.Cut(text, "?") // which is an invite, or settings for the page
	if key, address, pinned := strings.Cut(text, "@"); pinned && !strings.Contains(key, "/") {
		fingerprint, err := identity.ParseFingerprint(strings.TrimSpace(key))
		if err != nil {
			return target{}, fault.Errorf("client.join_string_key", "the part of a join string before its @: %w", err)
		}
		text, t.pinned = address, &fingerprint
	}
	if strings.Contains(text, "://") {
		if t.page, err = parsePage(text); err != nil {
			return target{}, err
		}
		text = net.JoinHostPort(t.page.Hostname(), cmp.Or(t.page.Port(), usualPorts[t.page.Scheme]))
	}
	t.address, err = transport.NormalizeAddress(text)
	return t, err
}

// parsePage returns the folder that a page's URL names.
func parsePage(text string) (*url.URL, error) {
	page, err := url.Parse(strings.TrimSpace(text))
	if err != nil || page.Scheme != "http" && page.Scheme != "https" || page.Host == "" || page.User != nil {
		return nil, fault.Errorf("client.bad_page", "bad address: write a page's like https://example.com/ or http://192.0.2.1:7777/, with no password in it")
	}
	page.Path, page.RawPath, page.RawQuery = strings.TrimSuffix(strings.TrimSuffix(page.Path, "/index.html"), "/")+"/", "", ""
	return page, nil
}
