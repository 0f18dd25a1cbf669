package client

import (
	"strings"
	"testing"
)

func FuzzJoinString(f *testing.F) {
	key := strings.Repeat("a", 52)
	for _, seed := range []string{"localhost", key + "@[::1]:9", " " + strings.ToUpper(key) + " @ Example.com\r\n", "@", key + "@@"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		host, err := parseTarget(text)
		if err != nil {
			return
		}
		if pinned := host.pinned != nil; pinned != strings.Contains(text, "@") {
			t.Fatalf("%q is pinned: %t", text, pinned)
		}
		if again, err := parseTarget(host.address); err != nil || again.address != host.address {
			t.Fatalf("%q reads back as %q, %v", host.address, again.address, err)
		}
	})
}
