package screen

import (
	"errors"
	"strings"
	"testing"
)

type ownHost struct{ reach Reach }

func (h *ownHost) Reach() Reach { return h.reach }

func (h *ownHost) AskRouter(on bool) {
	if h.reach.Asked = on; !on {
		h.reach.Refusal, h.reach.PublicPage, h.reach.PublicJoin = nil, "", ""
	}
}

func hostingFor(t *testing.T, reach Reach) (*user, *ownHost) {
	t.Helper()
	u, h := goOnline(t, "key@10.0.0.1:7777")
	own := &ownHost{reach}
	u.OpenRoom(own)
	h.wantAsked(t, "create")
	u.outwait()
	return u, own
}

func TestTheRouterIsAskedOnAClickAndItsAnswerIsShown(t *testing.T) {
	u, own := hostingFor(t, Reach{Page: "http://10.0.0.1:7777/"})
	if u.page(); own.reach.Asked {
		t.Error("the router was asked unbidden")
	}
	u.click("Open to the internet")
	u.wantShown("Asking your router", "http://10.0.0.1:7777/")

	own.reach.Refusal = errors.New("the router refused. " + strings.Repeat("Forward the port. ", 20) + "Goodbye")
	u.wantShown("The router refused", "Goodbye.")
	u.wantSound()
	u.clickEach("Done", "Not on the internet")

	own.reach.Refusal, own.reach.PublicPage, own.reach.PublicJoin = nil, "http://203.0.113.9:7778/", "key@203.0.113.9:7778"
	u.wantShown("http://203.0.113.9:7778/")
	u.click("Done")
	u.wantShown("key@203.0.113.9:7778")
	u.clickEach("Other address", "On the internet", "Close to the internet", "Done")
	if u.wantShown("key@10.0.0.1:7777", "Open to the internet"); own.reach.Asked {
		t.Error("the router is still asked")
	}
}

func TestAHostWithNoPageSaysHowToBuildOne(t *testing.T) {
	u, own := hostingFor(t, Reach{Unbuilt: "make", Unlisted: errors.New("no network")})
	u.click("Browsers cannot join")
	if u.wantShown("Run “make”", "no network"); own.reach.Asked {
		t.Error("the router was asked unbidden")
	}
}
