package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/agones"
	"example.com/headstart/net/host"
	"example.com/headstart/net/metrics"
)

// startAt runs a host whose settings are in home, and returns where it listens.
func startAt(t *testing.T, home, listen string, args ...string) (*launchtest.Process, netip.AddrPort) {
	t.Helper()
	p := launchAt(t, home, listen, args...)
	return p, netip.MustParseAddrPort(after(t, p, "listening on "))
}

func launchAt(t *testing.T, home, listen string, args ...string) *launchtest.Process {
	t.Helper()
	return launchtest.StartWith(t, func(cmd *exec.Cmd) {
		cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+home, "HOME="+home, "AppData="+home)
	}, append([]string{"--listen", listen}, args...)...)
}

// find returns the paths under dir that end in name.
func find(t *testing.T, dir, name string) (paths []string) {
	t.Helper()
	launchtest.Check(t, filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
		if filepath.Base(path) == name {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// deadNATS returns an address of loopback at which nothing listens.
func deadNATS(t *testing.T) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	launchtest.Check(t, err)
	defer l.Close()
	return l.Addr().String()
}

func TestEachPortHasItsOwnFolderAndOneThatWasChosenLeavesNone(t *testing.T) {
	home := t.TempDir()
	first, address := startAt(t, home, "127.0.0.1:0")
	second, _ := startAt(t, home, "127.0.0.1:0")
	startAt(t, home, "127.0.0.1:0", "--scenario", "sandbox")
	folders := find(t, home, fmt.Sprint(address.Port()))
	if stores := find(t, home, "jetstream"); len(stores) != 2 || len(folders) != 1 {
		t.Fatalf("the stores are %q", stores)
	}
	launchAt(t, home, address.String()).WantFailure(1, "UDP", "in use")
	launchAt(t, home, "127.0.0.1:0", "--data", folders[0]).WantFailure(1, folders[0], "another host")
	for _, p := range []*launchtest.Process{first, second} {
		p.Signal(syscall.SIGTERM)
		p.WantSuccess()
	}
	if stores := find(t, home, "jetstream"); len(stores) != 0 {
		t.Errorf("%q are left", stores)
	}
}

func TestAHostWhoseDefaultFolderCannotBeMadeWarnsAndServes(t *testing.T) {
	home := t.TempDir()
	startAt(t, home, "127.0.0.1:0", "--scenario", "sandbox")
	launchtest.Check(t, os.WriteFile(filepath.Join(filepath.Dir(find(t, home, "host.key")[0]), "data"), nil, 0o600))
	p, address := startAt(t, home, "127.0.0.1:0")
	playAlone(t, join(t, address))
	p.Signal(syscall.SIGTERM)
	launchtest.WantMention(t, p.WantSuccess().Stderr, "WARN", "--data")
}

func TestTheAdvertisedAddressIsInTheJoinString(t *testing.T) {
	for given, want := range map[string]string{"play.example.com:9": "play.example.com:9", "192.0.2.7": "192.0.2.7:PORT", "2001:db8::7": "[2001:db8::7]:PORT"} {
		p, address := start(t, "--advertise", given)
		if _, got, _ := strings.Cut(after(t, p, "join with "), "@"); got != strings.Replace(want, "PORT", fmt.Sprint(address.Port()), 1) {
			t.Errorf("--advertise %s gives %s, want %s", given, got, want)
		}
	}
}

func TestUnderAgonesAHostTakesItsAddressAndReportsItsLife(t *testing.T) {
	told := make(chan string, 1000)
	sidecar := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/gameserver" {
			_, _ = io.WriteString(w, `{"status": {"address": "127.0.0.1", "ports": [{"name": "default", "port": 7614}]}}`) // the host would say so
		} else if r.URL.Path != "/health" {
			told <- r.URL.Path
		}
	}))
	defer sidecar.Close()
	p := launchtest.StartWith(t, func(cmd *exec.Cmd) {
		cmd.Env = append(cmd.Env, fmt.Sprint(agones.PortVariable, "=", sidecar.Listener.Addr().(*net.TCPAddr).Port))
	}, "--listen", "127.0.0.1:0", "--nats", "nats://ada:hunter2@"+deadNATS(t))
	address := netip.MustParseAddrPort(after(t, p, "listening on "))
	launchtest.WantMention(t, p.Line(), "@127.0.0.1:7614")
	life := <-told
	join(t, address)
	life += <-told
	p.Signal(syscall.SIGTERM)
	if r := p.WantSuccess(); strings.Contains(r.Stderr+r.Stdout, "hunter2") {
		t.Errorf("the password for NATS is in %+v", r)
	}
	if life += <-told; life != "/ready/allocate/shutdown" {
		t.Errorf("Agones was told %s", life)
	}
}

func TestEveryMetricThatAnAlertNamesExists(t *testing.T) {
	rules, err := os.ReadFile("../../deploy/alerts.yml")
	launchtest.Check(t, err)
	server := httptest.NewServer(metrics.NewServer(metrics.Source{
		Stats: func() host.Stats { return host.Stats{Fleet: new(host.FleetStats)} }, DroppedLogLines: func() int64 { return 0 },
	}).Handler)
	defer server.Close()
	served, names := get(t, server.URL+"/metrics"), regexp.MustCompile(`headstart_\w+`).FindAllString(string(rules), -1)
	if len(names) == 0 {
		t.Error("the rules name no metric")
	}
	for _, name := range names {
		if !regexp.MustCompile(`\n` + name + `[ {]`).MatchString(served) {
			t.Errorf("there is no %s", name)
		}
	}
}

func TestNeitherTheWindowNorThePageLinksNATS(t *testing.T) {
	for _, c := range []struct {
		command string
		env     []string
		links   bool
	}{{"host", nil, true}, {"game", nil, false}, {"game", []string{"GOOS=js", "GOARCH=wasm"}, false}} {
		list := exec.Command("go", "list", "-deps", "../"+c.command)
		list.Env = append(os.Environ(), c.env...)
		packages, err := list.Output()
		launchtest.Check(t, err)
		if links := strings.Contains(string(packages), "nats-io"); links != c.links {
			t.Errorf("%s %q links NATS: %t", c.command, c.env, links)
		}
	}
}
