//go:build wine

package winetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"example.com/headstart/internal/launch/launchtest"
)

// randomness defines bcryptprimitives.dll, which Go's runtime needs and Wine 8 lacks. Its one function is in another DLL, under an older name.
const randomness = `LIBRARY bcryptprimitives.dll
EXPORTS
ProcessPrng = advapi32.SystemFunction036
`

// prefix is the folder of Wine's Windows, which has the programs at the top of its drive.
var prefix string

func TestMain(m *testing.M) {
	var err error
	if prefix, err = os.MkdirTemp("", "headstart-wine"); err == nil {
		err = prepare()
	}
	code := 1
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		code = m.Run()
	}
	_ = command(context.Background(), "wineserver", "--kill").Run() // only this prefix's, which may have ended by itself
	os.RemoveAll(prefix)
	os.Exit(code)
}

func prepare() error {
	definition := filepath.Join(prefix, "bcryptprimitives.def")
	if err := os.WriteFile(definition, []byte(randomness), 0o600); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"wine", "wineboot", "--init"},
		{"ld", "-m", "i386pep", "--shared", "--entry=0", "-o", onDrive("windows/system32/bcryptprimitives.dll"), definition},
		{"go", "build", "-o", onDrive("."), "../../cmd/host", "../../cmd/lab"},
	} {
		cmd := command(context.Background(), args...)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr // not pipes, which Wine's services would hold open
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", cmd, err)
		}
	}
	return errors.Join(dropNetReset(onDrive("host.exe")), dropNetReset(onDrive("lab.exe")))
}

// dropNetReset changes one byte of a program. On each UDP socket, Go's net package turns off two kinds of report about
// undelivered packets, and fails if it cannot. Wine 8 does not know the second, so this has Go turn off the first twice.
func dropNetReset(path string) error {
	const (
		connReset = "\xbb\x0c\x00\x00\x98" // MOVL $SIO_UDP_CONNRESET, BX
		netReset  = "\xbb\x0f\x00\x00\x98" // MOVL $SIO_UDP_NETRESET, BX
	)
	code, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if n := bytes.Count(code, []byte(netReset)); n != 1 {
		return fmt.Errorf("%s asks for SIO_UDP_NETRESET in %d places, and not in one", path, n)
	}
	return os.WriteFile(path, bytes.Replace(code, []byte(netReset), []byte(connReset), 1), 0o700)
}

func onDrive(path string) string { return filepath.Join(prefix, "drive_c", path) }

// command keeps Wine from opening windows, adding to the desktop's menus, and offering to download Mono and Gecko.
func command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0",
		"WINEPREFIX="+prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "DISPLAY=", "WAYLAND_DISPLAY=")
	return cmd
}

// program is a running Windows program.
type program struct {
	*exec.Cmd
	t      *testing.T
	output string // a file
}

func start(t *testing.T, name string, args ...string) program {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	launchtest.Check(t, err)
	defer output.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	p := program{command(ctx, append([]string{"wine", onDrive(name)}, args...)...), t, output.Name()}
	p.Dir, p.Stdout, p.Stderr = onDrive("."), output, output
	launchtest.Check(t, p.Start())
	t.Cleanup(func() {
		cancel()
		_ = p.Wait() // it has ended already, or has just been killed
		t.Logf("%s said:\n%s", name, p.said())
	})
	return p
}

func (p program) said() string {
	p.t.Helper()
	text, err := os.ReadFile(p.output)
	launchtest.Check(p.t, err)
	return string(text)
}

// after waits for a line that has some words, and returns the rest of it.
func (p program) after(words string) string {
	p.t.Helper()
	launchtest.AwaitText(p.t, p.output, words)
	return regexp.MustCompile(regexp.QuoteMeta(words) + "(.*)").FindStringSubmatch(p.said())[1]
}
