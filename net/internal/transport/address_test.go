package transport

import (
	"net"
	"strings"
	"testing"
)

var spellings = map[string]string{
	"example.com":           "example.com:7777",
	"\tExample.COM:080\r\n": "example.com:80",
	"my_pc.local.":          "my_pc.local.:7777",
	"192.0.2.1":             "192.0.2.1:7777",
	"::ffff:192.0.2.1":      "192.0.2.1:7777",
	"::1":                   "[::1]:7777",
	"[::1]":                 "[::1]:7777",
	"[2001:DB8:0::1]:9":     "[2001:db8::1]:9",
	"fe80::1%Eth0":          "[fe80::1%Eth0]:7777",
	"[fe80::1%3]:65535":     "[fe80::1%3]:65535",
}

var mistakes = map[string]string{
	"":                       "host is missing",
	":7777":                  "host is missing",
	"example.com:":           "1 to 65535",
	"example.com:0":          "1 to 65535",
	"example.com:65536":      "1 to 65535",
	"udp://example.com":      "a host and an optional port",
	"a:1:2":                  "a host and an optional port",
	"[::1":                   "a host and an optional port",
	"7777":                   "neither",
	"192.0.2.256":            "neither",
	"two words":              "neither",
	"a..b":                   "neither",
	"fe80::1%a\nb":           "neither",
	strings.Repeat("a", 300): "neither",
}

func TestAddressesGetOneSpellingAndAPort(t *testing.T) {
	for typed, want := range spellings {
		if got, err := NormalizeAddress(typed); got != want {
			t.Errorf("NormalizeAddress(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestMistypedAddressIsExplained(t *testing.T) {
	for typed, cause := range mistakes {
		_, err := NormalizeAddress(typed)
		wantMention(t, err, cause)
	}
}

func FuzzNormalizeAddress(f *testing.F) {
	for _, seeds := range []map[string]string{spellings, mistakes} {
		for typed := range seeds {
			f.Add(typed)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		normal, err := NormalizeAddress(typed)
		if err != nil {
			return
		}
		if _, _, err := net.SplitHostPort(normal); err != nil || strings.ContainsAny(normal, " \t\r\n#") {
			t.Errorf("%q became %q, which is not one host:port word", typed, normal)
		}
		if again, err := NormalizeAddress(normal); again != normal {
			t.Errorf("%q became %q, and then %q, %v", typed, normal, again, err)
		}
	})
}
