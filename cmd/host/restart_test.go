package main

import (
	"bytes"
	"encoding/hex"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
)

// contents returns all the files under dir, one after another.
func contents(t *testing.T, dir string) (all []byte) {
	t.Helper()
	launchtest.Check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		all = append(all, data...)
		return err
	}))
	return all
}

func TestAMatchAndItsLastOrderOutliveTheHost(t *testing.T) {
	for _, signal := range []os.Signal{os.Kill, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			const password = "swordfish"
			home, seats := t.TempDir(), t.TempDir()
			p, address := startAt(t, home, "127.0.0.1:0", "--password", password)
			c, err := online.Dial(t.Context(), client.Options{Address: after(t, p, "join with "), Password: password, Tokens: seats})
			launchtest.Check(t, err)
			defer c.Close()
			playAlone(t, c)
			await(t, c, "two seconds of play", func(v *online.View) bool { return v.Elapsed > 2*time.Second })
			rally := c.Frame().Rules.Terrain.Nearest(game.Vec{X: 20 * game.Tile, Y: 20 * game.Tile})
			launchtest.Check(t, c.Order(game.Order{Verb: game.Rally, To: rally}))
			await(t, c, "the order", func(v *online.View) bool { return v.Status.Economy.Rally == rally })
			p.Signal(signal)
			p.Wait()

			stored := contents(t, find(t, home, "jetstream")[0])
			files, err := os.ReadDir(seats)
			if err != nil || len(files) == 0 {
				t.Fatalf("the client has no token: %v", err)
			}
			_, name, _ := strings.Cut(files[0].Name(), "-")
			token, err := hex.DecodeString(name)
			launchtest.Check(t, err)
			for _, secret := range [][]byte{token, []byte(password)} {
				if bytes.Contains(stored, secret) {
					t.Errorf("%s is stored", secret)
				}
			}

			startAt(t, home, address.String(), "--password", password)
			launchtest.Check(t, c.Order(game.Order{Verb: game.Repeat}))
			await(t, c, "an order given in the gap", func(v *online.View) bool { return v != nil && v.Status.Economy.Repeat })
			if got := c.Frame().Status.Economy.Rally; got != rally {
				t.Errorf("the rally point is %v, want %v as ordered", got, rally)
			}
		})
	}
}

func TestWhileNATSIsDownAHostPlaysAndSaysWhyItIsNotReady(t *testing.T) {
	t.Parallel()
	p, address := start(t, "--nats", "nats://ada:hunter2@"+deadNATS(t), "--metrics", "127.0.0.1:0")
	url, c := after(t, p, "metrics on "), join(t, address)
	playAlone(t, c)
	await(t, c, "the probe to fail", func(*online.View) bool {
		response, err := http.Get(strings.TrimSuffix(url, "metrics") + "readyz")
		launchtest.Check(t, err)
		defer response.Body.Close()
		return response.StatusCode != http.StatusOK
	})
	wantProbe(t, url, "readyz", "NATS cannot be reached")
	wantProbe(t, url, "healthz", "")
	launchtest.WantMention(t, get(t, url), "\nheadstart_store_up 0\n", "\nheadstart_matches 1\n")
	p.Signal(os.Kill)
	log := p.Wait().Stderr
	if !strings.Contains(log, "NATS cannot be reached") || strings.Contains(log, "hunter2") {
		t.Errorf("the log is %q", log)
	}
}
