package settings

import (
	"cmp"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/webapi"
)

// read returns the settings that the browser keeps under a key, or blank ones if it has none.
func read(key string) (*document, error) {
	text, err := webapi.Lasting.Get(key)
	if err != nil {
		return nil, say.Error("settings.storage", err)
	}
	return parse(key, []byte(cmp.Or(text, blank)))
}

// lock does nothing: a browser has no lock that a page over plain HTTP may take.
func lock(string) (unlock func(), err error) { return func() {}, nil }

func replace(key string, text []byte) error { return webapi.Lasting.Set(key, string(text)) }
