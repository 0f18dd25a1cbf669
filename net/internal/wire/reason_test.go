package wire

import (
	"testing"

	"example.com/headstart/net/lobby"
)

func FuzzClosing(f *testing.F) {
	f.Add(uint32(firstCloseCode+1), "1024 0 0 ")
	f.Add(uint32(firstCloseCode+10), "-1 2 3 it ends early")
	f.Add(uint32(firstCloseCode+1), "1 2")
	f.Fuzz(func(t *testing.T, code uint32, phrase string) {
		why, ok := ParseClosing(code, phrase)
		if again, still := ParseClosing(Closing(why)); still != ok || again != why {
			t.Errorf("%d %q gives %#v, and then %#v", code, phrase, why, again)
		}
	})
}

func TestOnlyAHostsOwnCloseHoldsAReason(t *testing.T) {
	want := lobby.BadMessage.About("it ends early", -1, 2, 1<<30)
	if got, ok := ParseClosing(Closing(want)); !ok || got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
	for code, phrase := range map[uint32]string{0: "1 2 3 ", 0x100: "1 2 3 ", firstCloseCode + 1: "go away", 1 << 31: "1 2 3 "} {
		if got, ok := ParseClosing(code, phrase); ok {
			t.Errorf("%d %q gives %#v", code, phrase, got)
		}
	}
}
