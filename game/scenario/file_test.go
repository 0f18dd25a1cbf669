package scenario

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/headstart/assets"
	"example.com/headstart/game"
)

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryBuiltInLoadsInAnyLetterCase(t *testing.T) {
	for _, name := range assets.ScenarioNames() {
		s, err := Load(strings.ToUpper(name))
		if err != nil {
			t.Fatal(err)
		}
		if players := s.Players(); len(players) == 0 || players[0] != 1 {
			t.Errorf("%s has players %v, and so no seat for the user", name, players)
		}
	}
}

func TestUnreadableFileIsExplained(t *testing.T) {
	for path, want := range map[string]string{
		"sandpit":   "no such file, and the built-in scenarios are " + strings.Join(assets.ScenarioNames(), ", "),
		t.TempDir(): "is a folder",
		writeFile(t, strings.Repeat("\n", scenarioFile.Limit+1)): "is over 1 MiB",
	} {
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestEndlessFileIsRefused(t *testing.T) {
	if _, err := os.Stat("/dev/zero"); err != nil {
		t.Skip("this system has no /dev/zero")
	}
	if _, err := Load("/dev/zero"); err == nil || !strings.Contains(err.Error(), "is over 1 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestFileAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(sample)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := mustParse(t, sample)
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-8 mark":       "\uFEFF" + sample,
		"UTF-16 LE":        utf16(unicode.LittleEndian),
		"UTF-16 BE":        utf16(unicode.BigEndian),
		"blank lines":      strings.ReplaceAll(sample, "\n", " \n\n\t"),
		"no last newline":  strings.TrimSpace(sample),
		"exactly the most": sample + strings.Repeat("\n", scenarioFile.Limit-len(sample)),
		"capital keys":     regexp.MustCompile(`(?m)^[\[a-z]+`).ReplaceAllStringFunc(sample, strings.ToUpper),
		"capital values":   regexp.MustCompile(`(map|kind|do|group|target) = .*`).ReplaceAllStringFunc(sample, strings.ToUpper),
		"other numerals":   strings.NewReplacer("5000", "5_000", "count = 3", "count = 3.0", "32", "0x20", "8.0", "+0.8e1").Replace(sample),
	} {
		got, err := Load(writeFile(t, text))
		if err == nil {
			got.files = want.files // which are as they were written
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

// checkBounded plays a file through, and fails if that takes memory out of
// proportion to the file, or gives a fault that is not one short line.
func checkBounded(t *testing.T, data []byte) (err error) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s, err := Parse("test.toml", data, game.BuiltinKinds())
	if err == nil {
		if n := len(s.NewWorld(game.DefaultTickRate).Units); n > game.MaxUnits {
			t.Errorf("%d units", n)
		}
		for _, p := range s.Players() {
			s.Script(p).Due(maxTime, nowhere)
		}
	} else if !shortFault.MatchString(err.Error()) {
		t.Errorf("fault %q", err)
	}
	runtime.ReadMemStats(&after)
	if used, most := after.TotalAlloc-before.TotalAlloc, uint64(16<<20+256*len(data)); used > most {
		t.Errorf("%d bytes of file allocated %d bytes", len(data), used)
	}
	return err
}

var shortFault = regexp.MustCompile(`^test\.toml:\d+: .{1,600}$`)

func TestHugeStructuresAreRefusedInBoundedMemory(t *testing.T) {
	fill := func(piece string) string { return strings.Repeat(piece, (scenarioFile.Limit-20)/len(piece)) }
	for name, text := range map[string]string{
		"nested lists":  "name = " + fill("["),
		"nested tables": "name = " + fill("{a="),
		"dotted key":    fill("a.") + "a = 1",
		"long key":      fill("a") + " = 1",
		"long list":     "name = [" + fill("1,") + "]",
		"empty groups":  "group = [" + fill("{},") + "]",
	} {
		if checkBounded(t, []byte(text)) == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestManyOrdersOnABigGroupShareItsUnits(t *testing.T) {
	text := `group = [{name = "all", player = 1, kind = "dart", count = 16000, at = [64, 64]}]` + "\n" +
		strings.Repeat("[[order]]\ntime = 0\ngroup = 'all'\ndo = 'stop'\n", 5000)
	if err := checkBounded(t, []byte(text)); err != nil {
		t.Error(err)
	}
}

func FuzzAnyFileLoadsOrGivesOneShortFault(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(twoSides))
	f.Add([]byte("\xff\xfea\x00="))
	f.Fuzz(func(t *testing.T, data []byte) { _ = checkBounded(t, data) })
}
