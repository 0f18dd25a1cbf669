package client

import (
	"encoding/hex"

	"example.com/headstart/net/webapi"
)

// seatTokens remembers a tab's seat, so that it is offered again after a reload.
// That is only a convenience, so no method fails.
type seatTokens struct{ prefix string } // of the keys; with none, nothing is remembered

func newSeatTokens(prefix string) seatTokens { return seatTokens{prefix} }

// For returns the token for a host, if there is one.
func (t seatTokens) For(address string, _ int) []string {
	text, _ := webapi.OfTab.Get(t.prefix + "/" + address)
	if token, err := hex.DecodeString(text); err == nil && len(token) > 0 {
		return []string{string(token)}
	}
	return nil
}

// Forget forgets the token for a host.
func (t seatTokens) Forget(address string) {
	for _, token := range t.For(address, 1) {
		t.Replace(address, token, "")
	}
}

// Replace forgets one token for a host and remembers another. Either may be empty.
func (t seatTokens) Replace(address, old, token string) {
	if t.prefix != "" && (old != "" || token != "") {
		_ = webapi.OfTab.Set(t.prefix+"/"+address, hex.EncodeToString([]byte(token)))
	}
}
