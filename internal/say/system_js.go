package say

import (
	"encoding/json"
	"fmt"

	"example.com/headstart/internal/launch/browser"
)

func preferred() []string { return browser.Languages() }

// Load fetches any language but English, as internal/pagewords wrote it. It waits for as long as that takes.
func Load(l Language) (*Catalog, error) {
	if l == English {
		return english(), nil
	}
	c, name := &Catalog{language: l}, FileOf(l)
	if err := json.Unmarshal(browser.Fetch(name), &c.Messages); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}
