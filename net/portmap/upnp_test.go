package portmap

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

var loopback = route{gateway: netip.MustParseAddr("127.0.0.1"), own: netip.MustParseAddr("127.0.0.1")}

func description(base, control string) string {
	return `<root><URLBase>` + base + `</URLBase><device><serviceList><service><serviceType>urn:schemas-upnp-org:service:WANPPPConnection:1</serviceType>` +
		`<controlURL>` + control + `</controlURL></service></serviceList></device></root>`
}

func reply(w http.ResponseWriter, body string) {
	fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`, body)
}

func refuse(w http.ResponseWriter, code int, reason string) {
	w.WriteHeader(http.StatusInternalServerError)
	reply(w, fmt.Sprintf(`<s:Fault><detail><UPnPError><errorCode>%d</errorCode><errorDescription>%s</errorDescription></UPnPError></detail></s:Fault>`, code, reason))
}

func described(t *testing.T, handler http.HandlerFunc) (router, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	location, _ := url.Parse(server.URL)
	return describe(t.Context(), loopback, location)
}

// answering returns a router that answers each action as a function does, given the request's body.
func answering(t *testing.T, act func(w http.ResponseWriter, request string)) router {
	t.Helper()
	r, err := described(t, func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPost {
			act(w, string(body))
		} else {
			fmt.Fprint(w, description("", "/control"))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestNothingIsFetchedFromAnotherAddress(t *testing.T) {
	var fetched atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { fetched.Add(1) }))
	defer server.Close()
	other := strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	for name, handler := range map[string]http.HandlerFunc{
		"a redirect":    func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other, http.StatusFound) },
		"a base":        func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, description(other, "/control")) },
		"a control URL": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, description("", other)) },
	} {
		r, err := described(t, handler)
		if err == nil {
			_, err = r.add(mapping{udp, 1, 1, lease})
		}
		if err == nil || fetched.Load() != 0 {
			t.Errorf("by %s: %d requests, and the error %v", name, fetched.Load(), err)
		}
	}
}

func TestAnEndlessDescriptionIsCutOff(t *testing.T) {
	_, err := described(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<root>", strings.Repeat(" ", 2*maxBody)) })
	if _, ok := errors.AsType[*http.MaxBytesError](err); !ok {
		t.Error(err)
	}
}

func TestARoutersWordsAreShortAndPlain(t *testing.T) {
	r := answering(t, func(w http.ResponseWriter, _ string) { refuse(w, 606, "Not\n\u202eallowed"+strings.Repeat("!", 9999)) })
	if _, err := r.add(mapping{udp, 1, 1, lease}); err == nil || !strings.HasPrefix(err.Error(), `UPnP error 606, "Not allowed!`) || len(err.Error()) > 2*maxReason {
		t.Error(err)
	}
}

func TestARouterWithoutLeasesIsAskedForAPermanentMapping(t *testing.T) {
	r := answering(t, func(w http.ResponseWriter, request string) {
		if strings.Contains(request, "<NewLeaseDuration>0<") {
			reply(w, "<done/>")
		} else {
			refuse(w, onlyPermanent, "")
		}
	})
	if _, err := r.add(mapping{udp, 1, 1, lease}); err != nil {
		t.Error(err)
	}
}

func TestAnothersMappingIsLeftAloneAndOnesOwnIsNoConflict(t *testing.T) {
	for holder, want := range map[string]error{"127.0.0.1": nil, "127.0.0.9": errTaken} {
		var changes atomic.Int32
		r := answering(t, func(w http.ResponseWriter, request string) {
			if strings.Contains(request, "u:Get") {
				reply(w, "<r><NewInternalPort>1</NewInternalPort><NewInternalClient>"+holder+"</NewInternalClient></r>")
				return
			}
			changes.Add(1)
			refuse(w, conflict, "")
		})
		m, err := r.add(mapping{udp, 1, 1, lease})
		if r.remove(m); !errors.Is(err, want) || (changes.Load() == 0) != (want != nil) {
			t.Errorf("held by %s: %d changes, and the error %v", holder, changes.Load(), err)
		}
	}
}

func TestASearchHeedsOnlyTheGatewayAndOnlyAboutItself(t *testing.T) {
	listen := func(ip string) *net.UDPConn {
		socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.ParseIP(ip)})
		if err != nil {
			t.Skip("this system has only one loopback address:", err)
		}
		t.Cleanup(func() { socket.Close() })
		return socket
	}
	gateway, stranger := listen("127.0.0.1"), listen("127.0.0.2")
	go func() {
		_, asker, _ := gateway.ReadFromUDPAddrPort(make([]byte, 1000))
		answer := func(from *net.UDPConn, location string) {
			_, _ = from.WriteToUDPAddrPort([]byte("HTTP/1.1 200 OK\r\nLOCATION: "+location+"\r\n\r\n"), asker)
		}
		answer(stranger, "http://127.0.0.1/stranger")
		answer(gateway, "http://127.0.0.2/elsewhere")
		answer(gateway, "http://127.0.0.1:5000/right")
	}()
	if location, err := search(t.Context(), loopback, gateway.LocalAddr().(*net.UDPAddr).AddrPort()); err != nil || location.Path != "/right" {
		t.Errorf("found %v, %v", location, err)
	}
}

func FuzzAnAnswerLeadsOnlyToTheGateway(f *testing.F) {
	for _, location := range []string{"http://192.168.1.1:5000/root.xml", "http://192.168.1.1@a.example/", "//192.168.1.1", "file://192.168.1.1/"} {
		f.Add([]byte("HTTP/1.1 200 OK\r\nLocation: " + location + "\r\n\r\n"))
	}
	f.Fuzz(func(t *testing.T, answer []byte) {
		if u := locationIn(answer, home.gateway); u != nil && !strings.HasPrefix(u.Scheme+"://"+strings.Trim(u.Host, "[]")+":", "http://192.168.1.1:") {
			t.Errorf("led to %v", u)
		}
	})
}
