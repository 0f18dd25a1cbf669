package screen

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/net/client"
)

func (u *user) wantHidden(words ...string) {
	u.t.Helper()
	for _, w := range words {
		if page := u.page(); strings.Contains(page, w) {
			u.t.Errorf("%q is on the page: %s", w, page)
		}
	}
}

func TestInABrowserOnlyThePagesHostCanBeJoined(t *testing.T) {
	u := newUser(t, "", Match{})
	u.SetHome("example.org:443")
	u.wantHidden("Quit")
	u.click("Multiplayer")
	u.wantHidden("Open to others", "ADDRESS", "PASSWORD")
	u.write("Ada")
	if r := u.click("Join"); r != Join || u.Login() != (Login{Address: "example.org:443", Name: "Ada"}) {
		t.Errorf("request %d for %+v", r, u.Login())
	}
	u.ShowFailure(errors.New(strings.Repeat("no answer ", 30) + "at all"))
	u.wantShown("at all")
	u.wantSound()
	u.click("Play on your own")
	u.wantShown("Lessons")
}

func TestInABrowserAPasswordIsAskedForOnceItIsWanted(t *testing.T) {
	u := newUser(t, "", Match{})
	u.SetHome("example.org:443")
	u.ShowRefusal(fmt.Errorf("no %w", client.ErrPassword))
	u.wantShown("asks for a password")
	u.wantHidden("No password")
	u.write("guess")
	if r := u.key(ebiten.KeyEnter); r != Join || u.Login().Password != "guess" {
		t.Errorf("request %d for %+v", r, u.Login())
	}
	u.ShowFailure(fmt.Errorf("wrong %w", client.ErrPassword))
	u.wantShown("Wrong password")
}
