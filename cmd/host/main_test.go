package main

import (
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
)

func TestMain(m *testing.M) { launchtest.Main(m, main) }

// start runs a host on a free port of loopback, which it learns from the first line.
func start(t *testing.T, args ...string) (*launchtest.Process, netip.AddrPort) {
	t.Helper()
	p := launchtest.Start(t, append([]string{"--listen", "127.0.0.1:0"}, args...)...)
	line := p.Line()
	text, ok := strings.CutPrefix(line, "listening on ")
	address, err := netip.ParseAddrPort(text)
	if !ok || err != nil || address.Port() == 0 {
		t.Fatalf("the first line is %q, want the address with its real port", line)
	}
	return p, address
}

func join(t *testing.T, address netip.AddrPort) *online.Client {
	t.Helper()
	c, err := online.Dial(t.Context(), client.Options{Address: address.String(), KnownHosts: filepath.Join(t.TempDir(), "known_hosts")})
	launchtest.Check(t, err)
	t.Cleanup(c.Close)
	return c
}

func TestBadInputExitsWithTwoAndOneMessage(t *testing.T) {
	wrong := launchtest.File(t, "wrong.toml", "[[group]]\nkind = \"dart\"\nplayer = 5\nat = [1, 1]\n")
	netcode := launchtest.File(t, "netcode.toml", "[netcode]\ntick-rate = 45\n")
	unbuilt := filepath.Dir(launchtest.File(t, "index.html", ""))
	for name, c := range map[string]struct{ args, words []string }{
		"unknown flag":              {[]string{"--lisen", "1"}, []string{"--lisen", "--help"}},
		"bad value":                 {[]string{"--loss", "much"}, []string{"--loss", "much"}},
		"bad port":                  {[]string{"--listen", "127.0.0.1:99999"}, []string{"--listen", "65535"}},
		"unknown scenario":          {[]string{"--scenario", "nowhere"}, []string{"nowhere", "sandbox"}},
		"wrong scenario":            {[]string{"--scenario", wrong}, []string{"wrong.toml:3", "player"}},
		"half a key pair":           {[]string{"--cert", wrong}, []string{"--cert", "--key"}},
		"no certificate":            {[]string{"--cert", wrong, "--key", wrong}, []string{"wrong.toml", "PEM"}},
		"a public URL and no page":  {[]string{"--public-url", "https://example.com/"}, []string{"--http"}},
		"a bad public URL":          {[]string{"--http", "127.0.0.1:0", "--public-url", "example.com/play"}, []string{"--public-url"}},
		"a bad proxy":               {[]string{"--http", "127.0.0.1:0", "--trusted-proxy", "nginx"}, []string{"--trusted-proxy"}},
		"a directory and no domain": {[]string{"--acme-directory", "https://127.0.0.1:1/dir"}, []string{"--domain"}},
		"a URL for a domain":        {[]string{"--domain", "https://play.test", "--acme-directory", "https://127.0.0.1:1/dir"}, []string{"not a domain name"}},
		"a bad directory":           {[]string{"--domain", "play.test", "--acme-directory", "pebble"}, []string{"ACME directory"}},
		"no page address":           {[]string{"--web", "."}, []string{"--http", "--web"}},
		"missing page":              {[]string{"--http", "127.0.0.1:0", "--web", "nowhere"}, []string{"nowhere", "scripts/build-web"}},
		"unbuilt page":              {[]string{"--http", "127.0.0.1:0", "--web", unbuilt}, []string{"game.wasm", "scripts/build-web"}},
		"file for a page":           {[]string{"--http", "127.0.0.1:0", "--web", wrong}, []string{"--web", "wrong.toml"}},
		"wrong netcode":             {[]string{"--scenario", netcode}, []string{"netcode.toml:2", "30"}},
		"too many updates":          {[]string{"--scenario", "sandbox", "--snapshot-rate", "60"}, []string{"--snapshot-rate", "30"}},
		"no updates":                {[]string{"--scenario", "sandbox", "--snapshot-rate", "0"}, []string{"--snapshot-rate"}},
		"odd tick rate":             {[]string{"--scenario", "sandbox", "--tick-rate", "45"}, []string{"--tick-rate", "60"}},
		"no rooms":                  {[]string{"--max-rooms", "0"}, []string{"0 rooms"}},
		"two mistakes":              {[]string{"--max-clients", "0", "--key", wrong}, []string{"clients"}},
		"stored scenario":           {[]string{"--scenario", "sandbox", "--data", unbuilt}, []string{"--scenario", "--data"}},
		"two stores":                {[]string{"--nats", "127.0.0.1:1", "--data", unbuilt}, []string{"--nats", "--data"}},
		"file for data":             {[]string{"--data", wrong}, []string{"--data", "wrong.toml"}},
		"empty NATS":                {[]string{"--nats", ""}, []string{"--nats", "URL"}},
		"not NATS":                  {[]string{"--nats", "http://127.0.0.1:1"}, []string{"--nats", "nats://"}},
		"no such address":           {[]string{"--advertise", "0.0.0.0:7777"}, []string{"--advertise", "players"}},
		"only a port":               {[]string{"--advertise", "7777"}, []string{"--advertise", "players"}},
		"unwritable log":            {[]string{"--tick-log", filepath.Join(wrong, "ticks")}, []string{"tick log", "ticks"}},
	} {
		t.Run(name, func(t *testing.T) {
			launchtest.Start(t, append([]string{"--listen", "127.0.0.1:0"}, c.args...)...).WantFailure(2, c.words...)
		})
	}
}

func TestAScenariosNetcodeHoldsUnlessAFlagSaysOtherwise(t *testing.T) {
	file := launchtest.File(t, "slow.toml", "[netcode]\ntick-rate = 60\nsnapshot-rate = 5\nlag-comp = false\n")
	for want, args := range map[int][]string{5: nil, 47: {"--snapshot-rate", "47"}} {
		_, address := start(t, append(args, "--scenario", file)...)
		v := join(t, address).Frame()
		if v.Rules.TickRate != 60 || v.Sync.SnapshotRate != want || v.Sync.LagComp || !v.Sync.KeyPoints {
			t.Errorf("with %q, the host has %d ticks a second and %+v", args, v.Rules.TickRate, v.Sync)
		}
	}
}

func TestABusyPortExitsWithOneAndSparesTheLog(t *testing.T) {
	_, address := start(t)
	log := launchtest.File(t, "ticks.jsonl", "the running host's\n")
	launchtest.Start(t, "--listen", address.String(), "--tick-log", log).
		WantFailure(1, "UDP", strconv.Itoa(int(address.Port())), "in use")
	if text, err := os.ReadFile(log); err != nil || len(text) == 0 {
		t.Errorf("the log holds %q, %v; want it untouched", text, err)
	}
}

func TestASignalTellsTheClientsFlushesTheLogAndExitsWithZero(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			log := filepath.Join(t.TempDir(), "ticks.jsonl")
			p, address := start(t, "--scenario", "sandbox", "--tick-log", log)
			c := join(t, address)
			launchtest.AwaitText(t, log, `"tick":3,`)
			p.Signal(signal)
			r := p.WantSuccess()
			launchtest.WantMention(t, r.Stderr, "client joined", `reason="the host is shutting down"`)

			_, err := lab.Play(t.Context(), c, nil, time.Minute, func(*online.View) {})
			if err == nil || !strings.Contains(err.Error(), "shutting down") {
				t.Errorf("the client's error is %v, want the shutdown", err)
			}
			for i, entry := range launchtest.ReadLog(t, log) {
				if entry.Tick != i+1 || len(entry.Units) == 0 {
					t.Fatalf("line %d of the log is %+v", i+1, entry)
				}
			}
		})
	}
}
