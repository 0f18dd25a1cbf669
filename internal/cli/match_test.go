package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"example.com/headstart/assets"
)

func describeMatch(line string) (string, error) {
	var f MatchFlags
	flags := pflag.NewFlagSet("test", pflag.ContinueOnError)
	f.Register(flags)
	if err := flags.Parse(strings.Fields(line)); err != nil {
		return "", BadInput(err)
	}
	setup, level, err := f.Setup()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s %d %d %v %v", setup.Map.Name, setup.Teams, setup.SupplyCap, level, f.Given()), nil
}

func TestMatchFlagsDescribeAMatch(t *testing.T) {
	for line, want := range map[string]string{
		"":                          "crossroads [1 2] 0 normal false",
		"--map Citadel":             "citadel [1 2] 0 normal true",
		"--players 3":               "crossroads [1 2 3] 0 normal true",
		"--teams 1,2,1,2":           "crossroads [1 2 1 2] 0 normal true",
		"--teams 1,1,2 --players 3": "crossroads [1 1 2] 0 normal true",
		"--bots EASY":               "crossroads [1 2] 0 easy true",
		"--supply 250":              "crossroads [1 2] 250 normal true",
	} {
		if got, err := describeMatch(line); got != want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestOwnMapsComeFromTheFlagsFolderOrElseTheSettingsFolder(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	usual, other := new(MatchFlags).MapFolder(), t.TempDir()
	file, _ := assets.Map("citadel")
	for _, path := range []string{filepath.Join(usual, "yard.map"), filepath.Join(other, "bay.map")} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, file, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"--map yard":                 "yard [1 2] 0 normal true",
		"--map bay --maps " + other:  "bay [1 2] 0 normal true",
		"--map yard --maps " + other: "",
		"--maps " + other:            "crossroads [1 2] 0 normal false",
	} {
		if got, err := describeMatch(line); got != want {
			t.Errorf("%q gave %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestBadMatchFlagIsBadInputWithItsCause(t *testing.T) {
	for line, want := range map[string]string{
		"--map moon":              `map "moon": no such file`,
		"--units moon.toml":       "moon.toml: no such file",
		"--maps moon":             "want a folder that exists",
		"--units=":                "want the path of a file",
		"--players 5":             "from 2 to 4",
		"--teams 1,,2":            "such as 1,2,1,2",
		"--teams 1,1":             "at least two teams",
		"--teams 1,2,1,2,1":       "2 to 4 players, not 5",
		"--teams 1,2 --players 4": "--teams lists 2 players, but --players is 4",
		"--bots tough":            "choose from easy, normal, hard",
		"--supply 251":            "from 10 to 250",
	} {
		if _, err := describeMatch(line); err == nil || !strings.Contains(err.Error(), want) || exitCodeOf(err) != ExitBadInput {
			t.Errorf("%q gave %v; want %q", line, err, want)
		}
	}
}
