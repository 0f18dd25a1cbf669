//go:build peers && linux

package main

import (
	"bytes"
	"os"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/host"
	"example.com/headstart/net/nettest/netns"
	"example.com/headstart/net/share"
	"example.com/headstart/render"
)

func TestAHostInTheListIsJoinedButItsKeyReplacesNoKnownOne(t *testing.T) {
	netns.Run(t, func() {
		board, err := scenario.LoadMap("crossroads")
		launchtest.Check(t, err)
		setup, st := &game.Setup{Map: board, Teams: []game.Team{1, 2}}, starterWith(t)
		search, err := browse()
		launchtest.Check(t, err)
		defer search.Close()
		join := func(name string) (*render.Session, error) {
			var list []render.Neighbour
			netns.Await(t, name, func() bool {
				list, _ = search.List()
				return len(list) == 1 && list[0].Name == name && list[0].Compatible
			})
			return st.Join(t.Context(), render.Login{Address: list[0].Address.String()})
		}

		owner, err := st.Share(t.Context(), render.Login{Address: "7777", Name: "Ada"}, render.Match{Setup: setup})
		launchtest.Check(t, err)
		guest, err := join("Ada")
		launchtest.Check(t, err)
		launchtest.Check(t, guest.Close())
		launchtest.Check(t, owner.Close())
		knownHosts, _ := launch.Memory()
		before, err := os.ReadFile(knownHosts)
		launchtest.Check(t, err)

		options := online.HostOptions{Options: host.Options{Lobby: true}, Setup: setup}
		rules, err := options.Game()
		launchtest.Check(t, err)
		other, err := share.Start(rules, options.Library(), share.Options{Announce: true, Name: "Eve"})
		launchtest.Check(t, err)
		defer other.Close()
		_, err = join("Eve")
		if after, _ := os.ReadFile(knownHosts); err == nil || !bytes.Equal(before, after) {
			t.Errorf("joining gave the error %v, and known_hosts went from %q to %q", err, before, after)
		}
	})
}
