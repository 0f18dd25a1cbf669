package client

import (
	"math"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/identity"
)

// untrustedKeyError is a host's having the wrong key. Dialling again would not help.
type untrustedKeyError struct{ error }

func (d *untrustedKeyError) Unwrap() error { return d.error }

// trust decides whether the host that holds a key is the right one, before it is
// sent anything. If so, the key is remembered: in t, and for later runs.
func (o *Options) trust(t *target, key identity.Fingerprint, vouched bool) error {
	switch {
	case t.pinned != nil && *t.pinned != key && (t.met == nil || !vouched): // a certificate may be renewed while the client plays
		return fault.Errorf("client.key_differs", "the host at %s has the key %s, not the %s of the join string: ask its owner for a new one", t.address, key, t.pinned)
	case t.met != nil && *t.met == key:
		return nil
	case t.met != nil && !vouched: // whatever the file has come to say since
		return fault.Errorf("client.another_host", "another host now answers at that address, with the key %s", key)
	}

	hosts, seats, name := identity.KnownHosts(o.KnownHosts), seatTokens(o.Tokens), t.filedAs()
	switch listed, err := hosts.Check(name, key); {
	case listed:
		t.met = &key
		return nil
	case t.pinned != nil: // the owner's word, which is better than having been seen first
		hosts.Replace(name, key)
	case vouched || err == nil:
		hosts.Add(name, key)
	default:
		return err
	}
	// Any seats that are remembered under the name were another key's to give.
	for _, token := range seats.For(name, math.MaxInt) {
		seats.Replace(name, token, "")
	}
	t.met, t.stranger = &key, true
	if name == t.address {
		return nil
	}
	if listed, _ := hosts.Check(t.address, key); listed { // earlier versions left the path out
		for _, token := range seats.For(t.address, math.MaxInt) {
			seats.Replace(name, "", token)
		}
		t.stranger = false
	}
	return nil
}

// noticeKey takes the word of a host that is trusted for the key, if any, that it will show from now on.
func (c *connection) noticeKey(text string) {
	if text == "" {
		return
	}
	key, err := identity.ParseFingerprint(text)
	if err != nil {
		return
	}
	for _, t := range []*target{&c.host, &c.fleet.home} {
		if t.address == c.host.address {
			t.pinned, t.met = &key, &key
		}
	}
	c.lobby.JoinString = key.String() + "@" + c.host.address
}
