package lobby

import (
	"strings"
	"testing"
)

func TestACodeIsReadHoweverItIsTyped(t *testing.T) {
	const want = "K01-258-VAD"
	for _, text := range []string{
		want, "k01258vad", " K0 12 58 VAD\r\n", "\ufeffk01–258—vad", "koi-zsb-uad", "KOl 258 VAD",
		"https://example.com/play/?utm_source=chat&room=k01-258-vad#top", "key@192.0.2.7:7777?ROOM=K01%20258+VAD",
	} {
		if got, err := ParseInvite(text); got != want || err != nil {
			t.Errorf("%q is read as %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "K01-258-VA", "K01-258-VADD", "K01-2!8-VAD", "K01-2é-VAD", "https://example.com/"} {
		if got, err := ParseInvite(text); err == nil {
			t.Errorf("%q is read as %q", text, got)
		}
	}
}

func TestNewCodesDifferAndUseTheWholeAlphabet(t *testing.T) {
	seen, all := map[Invite]bool{}, ""
	for range 200 {
		invite := NewInvite()
		if seen[invite] || !invite.Valid() {
			t.Fatalf("drew %q", invite)
		}
		seen[invite], all = true, all+string(invite)
	}
	if missing := strings.Trim(inviteAlphabet, all); missing != "" {
		t.Errorf("never drew some of %q", missing)
	}
}

func TestALinkLeadsToThePageOrElseToTheJoinString(t *testing.T) {
	state := State{JoinString: "key@192.0.2.7:7777"}
	if link := state.InviteLink(); link != "" {
		t.Errorf("outside a room the link is %q", link)
	}
	state.Room = &Room{Invite: "K01-258-VAD"}
	for page, want := range map[string]string{
		"":                               "key@192.0.2.7:7777?room=K01-258-VAD",
		"https://example.com/play/":      "https://example.com/play/#room=K01-258-VAD",
		"https://example.com/?rtt=5#top": "https://example.com/?rtt=5#room=K01-258-VAD",
		"http://192.0.2.7:7777/":         "http://192.0.2.7:7777/#room=K01-258-VAD&key=key",
	} {
		if state.PageURL = page; state.InviteLink() != want {
			t.Errorf("the link is %q, want %q", state.InviteLink(), want)
		}
		if got, err := ParseInvite(want); got != state.Room.Invite {
			t.Errorf("%s has the code %q, with the error %v", want, got, err)
		}
	}
}

func FuzzParseInvite(f *testing.F) {
	f.Add("http://a/?room=koi-zsb-uad")
	f.Fuzz(func(t *testing.T, text string) {
		invite, err := ParseInvite(text)
		if again, _ := ParseInvite(invite.Link("host")); err == nil && (!invite.Valid() || again != invite) {
			t.Errorf("%q is read as %q, and its link as %q", text, invite, again)
		}
	})
}
