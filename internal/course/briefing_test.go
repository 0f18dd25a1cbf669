package course

import (
	"bytes"
	"compress/flate"
	"io"
	"log/slog"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/host"
)

// serve returns the options of a host that has a folder, and runs a lesson unless that is empty.
func serve(tb testing.TB, f Folder, running string, log io.Writer) (o host.Options) {
	tb.Helper()
	teacher := &Teacher{Folder: f, Path: running, Override: knob.Turns{knob.RoundTrip: 80}.Apply, Logger: slog.New(slog.NewTextHandler(log, nil))}
	if running != "" {
		var err error
		teacher.Running, err = knob.LoadWith(running, f.kinds())
		launchtest.Check(tb, err)
	}
	launchtest.Check(tb, teacher.Serve(&o))
	return o
}

func received(t *testing.T, o host.Options) Briefing {
	t.Helper()
	b, err := Unpack(o.Briefing())
	launchtest.Check(t, err)
	return b
}

func TestAPupilGetsTheLessonsWithTheirMapsUnitsAndFaults(t *testing.T) {
	f := folderOf(t, map[string]string{"1.toml": lessonFile(""), "2.toml": lessonFile(`map = "maps/corner.map"`), "maps/corner.map": mapFile(16), "3.toml": "?"})
	var err error
	f.Kinds, err = game.ParseKinds("units", []byte(game.BuiltinKinds().Text()+"\n# The teacher's\n"))
	launchtest.Check(t, err)
	o := serve(t, f, filepath.Join(f.Path, "2.toml"), io.Discard)
	b := received(t, o)

	b.Course.want(t, []string{"1", "2"}, "3.toml:1")
	rules := b.Running.NewWorld(game.DefaultTickRate).Rules
	if !o.BriefingOnly || b.Running != b.Course.Lessons[1] || b.Settings != "rtt=80" || !rules.Terrain.Wall(15, 15) || rules.Kinds.Text() != f.Kinds.Text() {
		t.Errorf("got %s, with %q", NameOf(b.Running), b.Settings)
	}
	if _, words := Words(b.Running); words.Text != "看，它先动了。" || words.Then != "<b>Then</b> %s" {
		t.Errorf("the text became %q and %q", words.Text, words.Then)
	}
}

func TestTheLessonThatAHostRunsNeedNotBeInItsFolder(t *testing.T) {
	f := folderOf(t, map[string]string{"1.toml": lessonFile("")})
	b := received(t, serve(t, f, launchtest.File(t, "today.toml", lessonFile("")), io.Discard))
	if b.Course.want(t, []string{"today", "1"}); b.Running != b.Course.Lessons[0] {
		t.Error("the wrong one runs")
	}
	b = received(t, serve(t, f, "Blocked", io.Discard))
	if name, _ := b.Running.BuiltIn(); name != "blocked" {
		t.Errorf("the built-in one arrived as %q", name)
	}
	if o := serve(t, Folder{}, "", io.Discard); o.BriefingOnly || o.Briefing() != nil {
		t.Error("a host with no lessons sends some")
	}
}

func TestAnEditNeedsNoRestartAndABadOneLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		f := folderOf(t, map[string]string{"1.toml": lessonFile(`name = "First draft"`)})
		o := serve(t, f, filepath.Join(f.Path, "1.toml"), &log)
		after := func(name, text string) Briefing {
			f.write(t, name, text)
			time.Sleep(rereadAfter)
			return received(t, o)
		}
		if name := after("1.toml", lessonFile(`name = "Second"`)).Running.Name(); name != "Second" {
			t.Errorf("after an edit, pupils get %q", name)
		}
		after("1.toml", "name = ")
		b := after("2.toml", lessonFile(""))
		if b.Course.want(t, []string{"1", "2"}, "1.toml:1"); b.Running.Name() != "Second" || strings.Count(log.String(), "1.toml:1") != 1 {
			t.Errorf("after a bad edit, pupils get %q, and the log has:\n%s", b.Running.Name(), &log)
		}
	})
}

func TestTheFullestCourseFitsInABriefing(t *testing.T) {
	files := map[string]string{}
	for i := range MaxFiles + 1 {
		files[strconv.Itoa(i)+strings.Repeat("课", 60)+".toml"] = lessonFile("#" + strings.Repeat("-", MaxBytes/(MaxFiles-10)))
	}
	o := serve(t, folderOf(t, files), launchtest.File(t, "today.toml", lessonFile("")), io.Discard)
	if c := received(t, o).Course; len(c.Lessons)+len(c.Faults) != MaxFiles+2 || maxUnpacked > host.MaxBriefing*9/10 {
		t.Errorf("%d lessons and %d faults", len(c.Lessons), len(c.Faults))
	}
}

func entries(s entrySort, count int, f scenario.Files) []byte {
	return deflate(bytes.Repeat(appendEntry(nil, s, f), count))
}

func TestNothingThatAHostSendsIsTakenForAPath(t *testing.T) {
	f := folderOf(t, map[string]string{"own.toml": lessonFile(""), "own.map": mapFile(16)})
	t.Chdir(f.Path)
	for name, packed := range map[string][]byte{
		"a built-in's name": entries(builtInEntry, 1, scenario.Files{Name: "own.toml"}),
		"a map's name":      entries(runningEntry, 1, scenario.Files{Name: "own.toml", Text: []byte(lessonFile(`map = "own.map"`))}),
		"a map's path":      entries(runningEntry, 1, scenario.Files{Text: []byte(lessonFile("map = '" + filepath.Join(f.Path, "own.map") + "'"))}),
	} {
		if _, err := Unpack(packed); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}

func TestABriefingPastItsLimitsIsRefused(t *testing.T) {
	for name, packed := range map[string][]byte{
		"not compressed": []byte("lesson"),
		"cut short":      deflate([]byte{byte(lessonEntry), 9, 'a'}),
		"too many":       entries(faultEntry, maxEntries+1, scenario.Files{}),
		"too large":      entries(faultEntry, 1, scenario.Files{Text: make([]byte, maxUnpacked)}),
		"unknown":        entries(faultEntry+1, 1, scenario.Files{}),
	} {
		if _, err := Unpack(packed); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	folder := folderOf(f, map[string]string{"1.toml": lessonFile(`map = "1.map"`), "1.map": mapFile(8), "2.toml": "?"})
	for _, running := range []string{"", "snap", filepath.Join(folder.Path, "1.toml")} {
		plain, err := io.ReadAll(flate.NewReader(bytes.NewReader(serve(f, folder, running, io.Discard).Briefing())))
		launchtest.Check(f, err)
		f.Add(plain)
	}
	f.Fuzz(func(t *testing.T, plain []byte) {
		b, _ := Unpack(deflate(plain))
		lines := b.Course.Faults
		for _, s := range b.Course.Lessons {
			launchtest.Check(t, knob.Check(s))
			s.NewWorld(game.DefaultTickRate)
			title, words := Words(s)
			lines = append(lines, NameOf(s), title, words.Summary, words.Text, words.Then)
		}
		for _, line := range lines {
			if len(line) > 2000 || strings.ContainsAny(line, "\n\x1b\u202e") {
				t.Errorf("%q would be shown", line)
			}
		}
	})
}

func TestAFlagThatAgreedWithTheFileHoldsOnceThatIsEdited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := folderOf(t, map[string]string{"1.toml": strings.Replace(lessonFile(""), "300", "80", 1)})
		o := serve(t, f, filepath.Join(f.Path, "1.toml"), io.Discard)
		f.write(t, "1.toml", lessonFile(""))
		time.Sleep(rereadAfter)
		if got := received(t, o).Settings; got != "rtt=80" {
			t.Errorf("the flags have become %q", got)
		}
	})
}
