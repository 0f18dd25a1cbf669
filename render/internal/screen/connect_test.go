package screen

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/settings"
)

func (u *user) write(text string) { u.frame(input.State{Typing: input.Typing{Text: text}}) }

func (u *user) edit(keys input.Edits) { u.frame(input.State{Typing: input.Typing{Pressed: keys}}) }

func connecting(t *testing.T, settingsFile string) *user {
	t.Helper()
	u := newUser(t, settingsFile, Match{})
	u.click("Multiplayer")
	return u
}

func TestJoiningCanBeCancelledAndFailsInPlace(t *testing.T) {
	u := connecting(t, "")
	if u.key(ebiten.KeyEnter) != Nothing {
		t.Error("joined with no address")
	}
	u.write(" key@example.org ")
	if r := u.key(ebiten.KeyEnter); r != Join || u.Login() != (Login{Address: "key@example.org"}) {
		t.Errorf("request %d for %+v", r, u.Login())
	}
	u.wantShown("Connecting example.org")
	if u.key(ebiten.KeyEnter) != Nothing || u.click("Cancel") != Abort || u.click("Join") != Join {
		t.Error("could not cancel and try again")
	}

	u.ShowFailure(fmt.Errorf("the host wants a %w", client.ErrPassword))
	u.wantShown("The host wants a password", "key@example.org")
	u.write("open sesame ")
	if strings.Contains(u.page(), "sesame") || u.key(ebiten.KeyEnter) != Join || u.Login().Password != "open sesame " {
		t.Errorf("logged in as %+v, from %s", u.Login(), u.page())
	}
}

func TestAPasswordIsForgottenWhenTheAddressChanges(t *testing.T) {
	u := connecting(t, "")
	join := func(want Login) {
		t.Helper()
		if u.key(ebiten.KeyEnter) != Join || u.Login() != want {
			t.Errorf("logged in as %+v, want %+v", u.Login(), want)
		}
		u.ShowFailure(errors.New("no answer"))
	}
	u.click("if the host has one")
	u.write("swordfish") // before there is any address
	u.click("such as 192.0.2.7 or example.org:7777")
	u.write("a.")
	u.write("example")
	join(Login{Address: "a.example", Password: "swordfish"})
	join(Login{Address: "a.example", Password: "swordfish"})
	u.write("2")
	join(Login{Address: "a.example2"})

	u.click("if the host has one")
	u.write("sesame")
	u.click("a.example2")
	u.write("3")
	join(Login{Address: "a.example23"})
}

func TestALongFailureIsShownWhole(t *testing.T) {
	u := connecting(t, "")
	u.click("Open to others")
	u.ShowFailure(errors.New(strings.Repeat("no answer from a.example:7777\n", 40) + "the end"))
	u.frame(input.State{})
	u.wantShown("the end")
	u.wantSound()
	u.click("Close")
	u.wantShown("Open to others")
}

func TestEnterInTheHostsFieldsOpensAHost(t *testing.T) {
	u := connecting(t, "")
	u.write("example.org")
	u.click("none: anyone may join")
	u.write("swordfish")
	if r := u.key(ebiten.KeyEnter); r != Share || u.Login() != (Login{Address: "7777", Password: "swordfish"}) {
		t.Errorf("request %d for %+v", r, u.Login())
	}
}

func TestTheNameAndHostsAreRememberedAndThePasswordIsNot(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.toml")
	u := connecting(t, file)
	u.store.Recent = settings.Recent{"key@new.example", "old.example"}
	u.key(ebiten.KeyTab)
	u.write("swordfish")
	u.click("Player")
	u.write("Ada")
	if u.click("old.example") != Join || u.Login() != (Login{Address: "old.example", Name: "Ada"}) {
		t.Errorf("a recent host was given %+v", u.Login())
	}
	u.store.Close()

	if text, err := os.ReadFile(file); err != nil || strings.Contains(string(text), "swordfish") {
		t.Errorf("%v: %s", err, text)
	}
	u = connecting(t, file)
	if u.key(ebiten.KeyEnter) != Join || u.Login() != (Login{Address: "key@new.example", Name: "Ada"}) {
		t.Errorf("the next run logs in as %+v", u.Login())
	}
}

func TestAFieldIsEditedAtItsCaret(t *testing.T) {
	u := connecting(t, "")
	u.store.Bind(input.Cancel, input.Chord{Key: ebiten.KeyX})
	u.write("aé\x00c")
	u.edit(input.CaretLeft)
	u.edit(input.Backspace)
	u.frame(input.State{Pressed: input.Actions(0).With(input.Cancel), Typing: input.Typing{Text: "x"}})
	u.edit(input.CaretHome)
	u.edit(input.Delete)
	u.edit(input.CaretEnd)
	u.write("!")
	start := u.at("xc!").Sub(pixel.Pt(connectColumn/2-18, 0))
	u.frame(input.State{Cursor: start, Left: input.Button{Pressed: true, Released: true}})
	u.write(">")
	u.wantShown(">xc!")
}

func TestAHeldKeyRepeatsByTheClockAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int64{1, 7, 100} {
		u := connecting(t, "")
		u.write("0123456789")
		u.frame(input.State{Typing: input.Typing{Pressed: input.Backspace, Held: input.Backspace}})
		for start, n := u.clock, int64(1); n <= frames; n++ {
			u.clock = start.Add(time.Duration(int64(repeatDelay+3*repeatEvery) * n / frames))
			u.frame(input.State{Typing: input.Typing{Held: input.Backspace}})
		}
		u.clock = u.clock.Add(time.Second)
		if u.page(); u.connect.address.String() != "01234" {
			t.Errorf("in %d frames: %q is left", frames, u.connect.address.String())
		}
	}
}

func TestAPasteDoesNotHoldUpTheFrameAndSaysIfItFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u, answer := connecting(t, ""), make(chan error)
		u.form.clipboard.read = func() (string, error) { return "key@example.org\r\n", <-answer }
		for _, err := range []error{errors.New("no xclip"), nil} {
			u.edit(input.Paste)
			answer <- err
			synctest.Wait()
			if err != nil {
				u.wantShown("cannot paste: no xclip")
			}
		}
		if u.page(); string(u.connect.address.text) != "key@example.org" {
			t.Errorf("pasted %q", string(u.connect.address.text))
		}
	})
}

func TestAPastedNameIsSavedLikeATypedOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := connecting(t, "")
		u.form.clipboard.read = func() (string, error) { return "Ada", nil }
		u.click("Player")
		u.edit(input.Paste)
		synctest.Wait()
		if u.page(); u.store.Name != "Ada" {
			t.Errorf("saved the name %q", u.store.Name)
		}
	})
}

func TestNoTypingTakesAFieldPastItsLimitOrItsCaretOutOfSight(t *testing.T) {
	u := connecting(t, "")
	u.click("Player")
	rapid.Check(t, func(t *rapid.T) {
		u.frame(input.State{Ctrl: rapid.Bool().Draw(t, "ctrl"), Typing: input.Typing{
			Text:    rapid.StringMatching(`[Wi é\t\x00]{0,12}`).Draw(t, "text"),
			Pressed: input.Edits(rapid.IntRange(0, int(input.Paste)-1).Draw(t, "keys")),
		}})
		name := &u.connect.name
		if len(name.text) > lobby.MaxName || strings.ContainsAny(string(name.text), "\t\x00") {
			t.Fatalf("the name is %q", string(name.text))
		}
		for i, p := range u.form.placed {
			if box := u.form.placed[max(i-1, 0)]; p.look == caret && (p.corner.X < box.corner.X || p.corner.X > box.corner.X+box.size.X) {
				t.Fatalf("the caret is at %v, outside its field", p.corner)
			}
		}
	})
}
