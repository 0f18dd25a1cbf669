package main

import (
	"net"
	"regexp"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/host"
)

func serveLobby(t *testing.T, limits host.Limits) string {
	t.Helper()
	board, err := scenario.LoadMap(scenario.MapNames()[0])
	launchtest.Check(t, err)
	h, err := online.Listen(online.HostOptions{
		Options: host.Options{Address: "127.0.0.1:0", Lobby: true, Password: "swordfish", Limits: limits},
		Setup:   &game.Setup{Map: board, Teams: []game.Team{1, 2}},
	})
	launchtest.Check(t, err)
	served := make(chan error)
	go func() { served <- h.Serve(t.Context()) }()
	t.Cleanup(func() { launchtest.Check(t, <-served) })
	return h.JoinString(h.Addr().String())
}

func TestLoadSeatsEveryClientEvenAnOddOne(t *testing.T) {
	t.Parallel()
	p := launchtest.Start(t, "load", "--connect", serveLobby(t, host.Limits{}), "--password", "swordfish", "--clients", "5", "--duration", "8s")
	launchtest.WantMention(t, p.WantSuccess().Stdout, "5 of 5", "ticks a second")
}

func TestLoadVerifiesEveryMatchOnWhicheverHostIsUp(t *testing.T) {
	t.Parallel()
	deaf, err := net.ListenPacket("udp", "127.0.0.1:0")
	launchtest.Check(t, err)
	defer deaf.Close()
	p := launchtest.Start(t, "load", "--connect", serveLobby(t, host.Limits{})+","+deaf.LocalAddr().String(), "--password", "swordfish",
		"--duration", "9s", "--match-length", "2s", "--verify")
	out := p.WantSuccess().Stdout
	if !regexp.MustCompile(`(?s)2 of 2.*matches checked +[2-9], of which [2-9] by two.*applied once +[1-9].*failed +0`).MatchString(out) {
		t.Errorf("want both clients' matches and orders checked, in:\n%s", out)
	}
}

func TestLoadSaysWhyItCannotPlay(t *testing.T) {
	for name, c := range map[string]struct {
		args  []string
		code  int
		words string
	}{
		"no clients":    {[]string{"--clients", "0"}, 2, "--clients"},
		"a bad address": {[]string{"--connect", "localhost,localhost:x"}, 2, "--connect"},
		"no password":   {nil, 1, "needs a password"},
		"too few rooms": {[]string{"--password", "swordfish", "--clients", "4"}, 1, "no space for another room"},
		"no time":       {[]string{"--password", "swordfish", "--duration", "0"}, 1, "no client got into a match"},
	} {
		t.Run(name, func(t *testing.T) {
			address := serveLobby(t, host.Limits{Connections: 9, PerAddress: 9, Rooms: 1})
			launchtest.Start(t, append([]string{"load", "--connect", address}, c.args...)...).WantFailure(c.code, c.words)
		})
	}
}
