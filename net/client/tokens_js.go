package client

import (
	"encoding/hex"

	"example.com/headstart/net/webapi"
)

// seatTokens remembers a tab's seat, so that it is offered again after a reload.
// That is only a convenience, so no method fails.
type seatTokens string // the prefix of the keys; with none, nothing is remembered

// For returns the token for a host, if there is one.
func (t seatTokens) For(address string, _ int) []string {
	text, _ := webapi.OfTab.Get(string(t) + "/" + address)
	if token, err := hex.DecodeString(text); err == nil && len(token) > 0 {
		return []string{string(token)}
	}
	return nil
}

// Replace forgets one token for a host and remembers another. Either may be empty.
func (t seatTokens) Replace(address, old, token string) {
	if t != "" && (old != "" || token != "") {
		_ = webapi.OfTab.Set(string(t)+"/"+address, hex.EncodeToString([]byte(token)))
	}
}
