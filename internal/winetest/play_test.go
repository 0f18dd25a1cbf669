//go:build wine

package winetest

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/headstart/internal/launch/launchtest"
)

func TestAnOrderIsObeyedAndBothEndsAgreeOnWhere(t *testing.T) {
	// As Notepad saves it.
	const scenario = "\ufeffname = 'Walk'\r\n" +
		"group = [{ name = 'scout', player = 1, kind = 'dart', at = [60, 60] }]\r\n" +
		"order = [{ time = 1, group = 'scout', do = 'move', to = [63, 60] }]\r\n"
	launchtest.Check(t, os.WriteFile(onDrive("my walk.toml"), []byte(scenario), 0o600))
	host := start(t, "host.exe", "--listen", "127.0.0.1:0", "--scenario", `C:\My Walk.toml`, "--tick-log", `C:\ticks.jsonl`)
	client := start(t, "lab.exe", "play", "--connect", host.after("join with "), "--scenario", `C:\My Walk.toml`,
		"--duration", "5s", "--frame-log", `C:\walk.jsonl`)
	launchtest.Check(t, client.Wait())
	launchtest.Check(t, host.Process.Kill())
	_ = host.Wait() // it was killed

	for _, name := range []string{"ticks.jsonl", "walk.jsonl"} {
		log := launchtest.ReadLog(t, onDrive(name))
		if scout := log[len(log)-1].Units[0]; math.Hypot(scout[2]-63, scout[3]-60) > 0.1 {
			t.Errorf("%s ends with the scout at %g, %g", name, scout[2], scout[3])
		}
	}
}

func TestAMatchOutlivesItsHostInTheDefaultStore(t *testing.T) {
	first := start(t, "host.exe", "--listen", "127.0.0.1:0")
	client := start(t, "lab.exe", "play", "--connect", first.after("join with "), "--duration", "2m", "--frame-log", `C:\match.jsonl`)
	awaitTick(t, 60)
	launchtest.Check(t, first.Process.Kill())
	_ = first.Wait() // it was killed
	reached := lastTick(t)

	second := start(t, "host.exe", "--listen", first.after("listening on "))
	second.after("room taken over")
	awaitTick(t, reached+60)
	if said := first.said() + second.said() + client.said(); strings.Count(said, "match started") != 1 || strings.Contains(said, "ERROR") {
		t.Error("there was not just one match, or there was an error")
	}
}

// lastTick returns how far the client has drawn the host's units.
func lastTick(t *testing.T) float64 {
	t.Helper()
	text, _ := os.ReadFile(onDrive("match.jsonl")) // it may not exist yet
	var frame struct {
		RemoteTick float64 `json:"remote_tick"`
	}
	if lines := bytes.Split(text, []byte("\n")); len(lines) > 1 {
		launchtest.Check(t, json.Unmarshal(lines[len(lines)-2], &frame)) // the last is not whole
	}
	return frame.RemoteTick
}

func awaitTick(t *testing.T, tick float64) {
	t.Helper()
	for start := time.Now(); lastTick(t) < tick; time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("the client got to tick %g, and not to %g", lastTick(t), tick)
		}
	}
}
