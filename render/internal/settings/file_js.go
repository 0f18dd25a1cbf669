package settings

import (
	"cmp"
	"fmt"

	"example.com/headstart/net/webapi"
)

// read returns the settings that the browser keeps under a key, or blank ones if it has none.
func read(key string) (*document, error) {
	text, err := webapi.Lasting.Get(key)
	if err != nil {
		return nil, fmt.Errorf("the browser's storage: %w", err)
	}
	return parse(key, []byte(cmp.Or(text, blank)))
}

// lock does nothing: a browser has no lock that a page over plain HTTP may take.
func lock(string) (unlock func(), err error) { return func() {}, nil }

func replace(key string, text []byte) error { return webapi.Lasting.Set(key, string(text)) }
