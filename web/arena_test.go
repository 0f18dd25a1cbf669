//go:build browser

package web

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/headstart/internal/launch/launchtest"
)

// The arena has the plain page that any game can have.
func TestTheArenaJoinsItsHostOrSaysWhyNot(t *testing.T) {
	dir, program := t.TempDir(), filepath.Join(t.TempDir(), "arena")
	for _, args := range [][]string{{"run", "example.com/headstart/net/webpage/build", dir}, {"build", "-o", program}} {
		cmd := exec.Command("go", args...)
		cmd.Dir = "../examples/arena"
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, out)
		}
	}
	cmd := exec.CommandContext(t.Context(), program, "-host", "127.0.0.1:0", "-page", dir)
	stderr, err := cmd.StderrPipe()
	launchtest.Check(t, err)
	launchtest.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test has killed it
	defer time.AfterFunc(2*patience, func() { stderr.Close() }).Stop()
	log := bufio.NewScanner(stderr)
	after := func(words string) string {
		for log.Scan() {
			if _, rest, ok := strings.Cut(log.Text(), words); ok {
				return rest
			}
		}
		t.Fatalf("the host never logged %q", words)
		return ""
	}

	b := newTab(t)
	b.do(chromedp.Navigate(after("page=")))
	after("client joined")
	b.draw()
	b.await(`document.querySelector("canvas") !== null && document.body.innerText.trim() === ""`)
	b.screenshot("arena")

	hostless := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer hostless.Close()
	b.do(chromedp.Navigate(hostless.URL))
	b.await(`document.body.innerText.includes("no host behind the page")`)
	b.screenshot("hostless")
}
