package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/pflag"
)

// lab returns a program whose one subcommand ends with outcome or, if that is
// nil, fails unless it was told --prediction off.
func lab(outcome error) Command {
	prediction := OneOf("on", "off")
	return Command{Name: "lab", Summary: "Measures netcode.", Subcommands: []Command{{
		Name: "run", Summary: "Runs a scenario.", Examples: "\n\t\tlab run --prediction off\n",
		Flags: func(flags *pflag.FlagSet) { flags.Var(prediction, "prediction", "predict own units") },
		Run: func(context.Context) error {
			if outcome == nil && prediction.String() == "on" {
				return errors.New("still predicting")
			}
			return outcome
		},
	}}}
}

func execute(ctx context.Context, cmd Command, line string) (code ExitCode, stdout, stderr string) {
	var out, errOut strings.Builder
	code = Execute(ctx, cmd, strings.Fields(line), &out, &errOut)
	return code, out.String(), errOut.String()
}

func TestGoodCallsExitZeroAndWriteOnlyToStandardOutput(t *testing.T) {
	version = "v1.2.3"
	defer func() { version = "" }()
	for line, want := range map[string]string{
		"run --prediction off": "",
		"run --prediction=OFF": "",
		"--help":               "Commands:\n  run  Runs a scenario.\n",
		"run -h":               "Examples:\n  lab run --prediction off\n",
		"run --help":           "--prediction on|off   predict own units (default on)",
		"--version":            "lab v1.2.3\n",
		"run --version":        "lab v1.2.3\n",
	} {
		code, stdout, stderr := execute(t.Context(), lab(nil), line)
		if code != ExitOK || stderr != "" || !strings.Contains(stdout, want) {
			t.Errorf("lab %s: exit %d, stdout %q, stderr %q; want %q", line, code, stdout, stderr, want)
		}
	}
}

func TestMisuseExitsTwoWithOneLineThatNamesTheCause(t *testing.T) {
	for line, want := range map[string]string{
		"":                       "a command is needed: choose from run",
		"walk":                   `unknown command "walk": choose from run`,
		"--fast run":             "unknown flag: --fast (see 'lab --help')",
		"run --fast":             "unknown flag: --fast (see 'lab run --help')",
		"run now":                `unexpected argument "now"`,
		"run --prediction":       "needs an argument: --prediction",
		"run --prediction maybe": "want on or off",
	} {
		code, stdout, stderr := execute(t.Context(), lab(nil), line)
		if code != ExitBadInput || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
			t.Errorf("lab %s: exit %d, stdout %q, stderr %q; want %q", line, code, stdout, stderr, want)
		}
	}
}

func TestAProgramGoesByTheNameOfItsFile(t *testing.T) {
	for file, name := range map[string]string{
		"/usr/local/bin/headstart-lab": "headstart-lab",
		"headstart-lab.EXE":            "headstart-lab",
		"./lab-1.2":                    "lab-1.2",
		"":                             "lab",
	} {
		for line, want := range map[string]string{
			"run --help": "Examples:\n  NAME run --prediction off\n",
			"--help":     "Usage:\n  NAME COMMAND [flags]\n",
			"run --fast": "NAME: unknown flag: --fast (see 'NAME run --help')",
		} {
			want = strings.ReplaceAll(want, "NAME", name)
			if _, stdout, stderr := execute(t.Context(), lab(nil).installedAt(file), line); !strings.Contains(stdout+stderr, want) {
				t.Errorf("%q %s: got %q, want %q", file, line, stdout+stderr, want)
			}
		}
	}
}

func TestTheExitCodeSaysWhoseFaultItWas(t *testing.T) {
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	broken := errors.New("broken")
	for _, tc := range []struct {
		ctx     context.Context
		outcome error
		code    ExitCode
		stderr  string
	}{
		{t.Context(), broken, ExitFailure, "lab: broken\n"},
		{t.Context(), fmt.Errorf("a.toml: %w", BadInput(broken)), ExitBadInput, "lab: a.toml: broken\n"},
		{t.Context(), context.Canceled, ExitFailure, "lab: context canceled\n"},
		{interrupted, fmt.Errorf("dialling: %w", context.Canceled), ExitOK, ""},
		{interrupted, broken, ExitOK, "lab: broken\n"},
	} {
		if code, _, stderr := execute(tc.ctx, lab(tc.outcome), "run"); code != tc.code || stderr != tc.stderr {
			t.Errorf("%v: exit %d, stderr %q; want %d, %q", tc.outcome, code, stderr, tc.code, tc.stderr)
		}
	}
}

func TestBadInputKeepsTheErrorItMarks(t *testing.T) {
	if BadInput(nil) != nil || !errors.Is(BadInput(os.ErrNotExist), os.ErrNotExist) {
		t.Error("BadInput changed the error")
	}
}

// The test binary plays the program, since Main exits and signals go to a process.
func TestASignalCancelsRunAndExitsZero(t *testing.T) {
	const asProgram = "HEADSTART_TEST_AS_PROGRAM"
	if os.Getenv(asProgram) != "" {
		os.Args = os.Args[:1]
		Main(Command{Name: "host", Run: func(ctx context.Context) error {
			fmt.Println("ready")
			<-ctx.Done()
			return context.Cause(ctx)
		}})
	}
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process these signals")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		var stderr strings.Builder
		program := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		program.Env, program.Stderr = append(os.Environ(), asProgram+"=1"), &stderr
		stdout, err := program.StdoutPipe()
		if err := errors.Join(err, program.Start()); err != nil {
			t.Fatal(err)
		}
		_, err = bufio.NewReader(stdout).ReadString('\n')
		if err := errors.Join(err, program.Process.Signal(signal), program.Wait()); err != nil || stderr.Len() > 0 {
			t.Errorf("%v: %v, stderr %q", signal, err, &stderr)
		}
	}
}

func TestConfigDirIsUnderTheUsersOwn(t *testing.T) {
	base, err := os.UserConfigDir()
	if err != nil {
		t.Skip("this user has no settings folder")
	}
	if dir, err := ConfigDir(); err != nil || dir != filepath.Join(base, "headstart") {
		t.Errorf("ConfigDir() = %q, %v", dir, err)
	}
}
