package client

import (
	"fmt"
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

func TestAnAddressMayBeAPageOrALink(t *testing.T) {
	for text, want := range map[string]string{
		"http://192.0.2.1:7777":                  "192.0.2.1:7777 http://192.0.2.1:7777/",
		"HTTPS://Example.com/play?room=ABCD#top": "example.com:443 https://Example.com/play/",
		"http://[::1]/a/index.html":              "[::1]:80 http://[::1]/a/",
		"example.com?room=ABCD":                  "example.com:7777 <nil>",
		"ftp://example.com":                      "bad address",
		"http://ada:secret@example.com":          "bad address",
		"http://":                                "bad address",
	} {
		host, err := parseTarget(" " + text + "\r\n") // as pasted
		got := fmt.Sprint(host.address, " ", host.page)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestALinkNamesTheHostAsThisClientReachedIt(t *testing.T) {
	for _, c := range []struct{ dialled, said, want string }{
		{"localhost", "http://192.168.1.5:7777/", "http://192.168.1.5:7777/"},
		{"192.168.1.5", "http://203.0.113.9:7777/", "http://203.0.113.9:7777/"},
		{"example.com", "https://play.example.com/", "https://play.example.com/"},
		{"example.com", "http://172.17.0.2:8080/", "http://example.com:8080/"},
		{"https://example.com/play", "http://172.17.0.2:8080/", "https://example.com/play/"},
		{"example.com", "http://127.0.0.1:8080/", ""},
		{"example.com", "", ""},
	} {
		if host, err := parseTarget(c.dialled); err != nil || host.pageFor(c.said) != c.want {
			t.Errorf("%+v gives %q, with the error %v", c, host.pageFor(c.said), err)
		}
	}
}
