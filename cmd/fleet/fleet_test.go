//go:build fleet

package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/headstart/internal/lab/cluster"
	"example.com/headstart/internal/launch/launchtest"
)

// start runs the command with a folder of its own for temporary files, which must be empty once the test is over.
func start(t *testing.T, args ...string) *launchtest.Process {
	t.Helper()
	host, dir := filepath.Join(t.TempDir(), "host"), t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", host, "../host").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Cleanup(func() {
		if left, _ := filepath.Glob(filepath.Join(dir, "*")); len(left) > 0 && !t.Failed() {
			t.Errorf("it left %v behind", left)
		}
	})
	return launchtest.StartWith(t, func(cmd *exec.Cmd) { cmd.Env = append(cmd.Env, "TMPDIR="+dir) }, append(args, "--host", host)...)
}

func TestMatchesComeThroughFaults(t *testing.T) {
	t.Parallel()
	out := start(t, "--faults", "4", "--kinds", "kill-host,stop-host,freeze-host,kill-nats", "--clients", "8", "--match-length", "20s").WantSuccess().Stdout
	t.Log(out)
	for _, row := range []string{"room handed over", "room taken over", "match over", "moves to another host", "matches checked", "orders applied once"} {
		if !regexp.MustCompile(row + ` +[1-9]`).MatchString(out) {
			t.Errorf("the trial proves too little: it has no %q", row)
		}
	}
}

func TestAKilledProcessComesBackAndNoneOutlivesTheCommand(t *testing.T) {
	t.Parallel()
	p := start(t)
	p.Line() // the table's heading
	var rows [][]string
	for range 2 * cluster.Size {
		rows = append(rows, strings.Fields(p.Line()))
	}
	answers := func(row []string) bool {
		response, err := http.Get(row[2])
		return err == nil && response.Body.Close() == nil
	}

	last := rows[len(rows)-1]
	id, err := strconv.Atoi(last[1])
	launchtest.Check(t, err)
	victim, err := os.FindProcess(id)
	launchtest.Check(t, err)
	launchtest.Check(t, victim.Kill())
	time.Sleep(restartDelay)
	for limit := time.Now().Add(30 * time.Second); !answers(last); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatal(last[0], "has not come back")
		}
	}

	p.Signal(os.Interrupt)
	launchtest.WantMention(t, p.WantSuccess().Stderr, "signal: killed", "started it again")
	for _, row := range rows {
		if answers(row) {
			t.Error(row[0], "is still running")
		}
	}
}
