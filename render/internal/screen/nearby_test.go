package screen

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
)

// street is a network whose hosts a test sets.
type street struct {
	hosts    []Neighbour
	err      error
	searches int // that are going on
}

func (s *street) List() ([]Neighbour, error) { return s.hosts, s.err }
func (s *street) Close()                     { s.searches-- }

func (s *street) add(name string, locked, compatible bool) {
	s.hosts = append(s.hosts, Neighbour{name, netip.MustParseAddrPort(fmt.Sprintf("10.0.0.%d:7777", len(s.hosts)+1)), locked, compatible})
}

func onStreet(t *testing.T) (*user, *street) {
	t.Helper()
	u, s := newUser(t, "", Match{}), &street{}
	u.SetBrowse(func() (Neighbours, error) { s.searches++; return s, nil })
	return u, s
}

func TestTheNetworkIsAskedOnlyWhileTheJoinPageIsOpen(t *testing.T) {
	u, s := onStreet(t)
	want := func(searches int) {
		t.Helper()
		if page := u.page(); s.searches != searches {
			t.Errorf("%d searches, at: %s", s.searches, page)
		}
	}
	want(0)
	for _, step := range []struct {
		click    string
		searches int
	}{{"Multiplayer", 1}, {"Open to others", 0}, {"Cancel", 1}, {"Back", 0}, {"Multiplayer", 1}} {
		u.click(step.click)
		want(step.searches)
	}
	if u.Close(); s.searches != 0 {
		t.Error("a search outlived the window")
	}
}

func TestANeighbourIsJoinedByOneClickAndGetsNoOthersPassword(t *testing.T) {
	u, s := onStreet(t)
	u.click("Multiplayer")
	u.wantShown("Looking for hosts")
	s.err = errors.New("no network")
	u.wantShown("No network")

	s.add("Ada", true, true)
	s.add("Bob", false, false)
	s.add(strings.Repeat("W", 40), false, true)
	s.add("Di", false, true)
	s.add("Ed", false, true)
	u.wantShown("Ada · 10.0.0.1 · locked", "Bob · 10.0.0.2 · other version", "W… · 10.0.0.3", "1 to 4 of 5")
	u.wantSound("WWW")
	u.click("if the host has one")
	u.write("swordfish")
	if u.click("More"); u.click("Ed · 10.0.0.5") != Join || u.Login() != (Login{Address: "10.0.0.5:7777"}) {
		t.Errorf("logged in as %+v", u.Login())
	}
}

func TestAPastedLinkIsJoinedWholeAndShownShort(t *testing.T) {
	const link = "http://192.0.2.7:7777/?room=K7M-2QX-9AD"
	u := connecting(t, "")
	if u.write(link); u.click("Join") != Join || u.Login().Address != link {
		t.Errorf("logged in as %+v", u.Login())
	}
	u.wantShown("Connecting 192.0.2.7:7777 ")
}
