package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/headstart/assets"
	"example.com/headstart/internal/launch/launchtest"
)

// lessonFile returns a lesson with some settings before its tables.
func lessonFile(settings string) string {
	return settings + `
group = [{ player = 1, kind = "dart", at = [1.5, 1.5] }]
[netcode]
rtt = 300
[lesson]
text = "看，它先动了。"
switch = "lag-comp"
to = "off"
then = "<b>Then</b> %s"
length = 5
look = [2, 2]
`
}

// mapFile returns a square map with a wall in its last tile.
func mapFile(side int) string {
	rows := strings.Repeat(strings.Repeat(".", side)+"\n", side)
	return fmt.Sprintf("type octile\nheight %d\nwidth %[1]d\nmap\n%s@\n", side, rows[:len(rows)-2])
}

func folderOf(tb testing.TB, files map[string]string) Folder {
	tb.Helper()
	f := Folder{Path: tb.TempDir()}
	for name, text := range files {
		f.write(tb, name, text)
	}
	return f
}

func (f Folder) write(tb testing.TB, name, text string) {
	tb.Helper()
	path := filepath.Join(f.Path, name)
	launchtest.Check(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	launchtest.Check(tb, os.WriteFile(path, []byte(text), 0o600))
}

func (c Course) want(t *testing.T, names []string, faults ...string) {
	t.Helper()
	var got []string
	for _, s := range c.Lessons {
		got = append(got, NameOf(s))
	}
	if !slices.Equal(got, names) || !slices.EqualFunc(c.Faults, faults, strings.HasPrefix) {
		t.Errorf("the lessons are %q, and the faults %q; want %q and %q", got, c.Faults, names, faults)
	}
}

func TestEveryBuiltInLessonIsInTheStandardCourse(t *testing.T) {
	Standard().want(t, assets.LessonNames())
}

func TestAFolderIsInTheOrderThatPeopleCountIn(t *testing.T) {
	want := []string{"1", "1 b", "02-Lag", "3", "10", "99999999999999999999999", "a2", "A10", "b", "第2课", "第10课"}
	files := map[string]string{"notes.txt": "", "._1.toml": "\x00", "1.toml~": "", "old/0.toml": lessonFile("")}
	for i, name := range want {
		files[name+[]string{".toml", ".TOML"}[i%2]] = lessonFile("")
	}
	folderOf(t, files).Read().want(t, want)
}

func TestAFaultyFileIsNamedWithItsCauseAndHidesNoOther(t *testing.T) {
	f := folderOf(t, map[string]string{
		"1.toml": lessonFile("colour = 1"), "2.toml": lessonFile(""), "3.toml": `name = "No lesson"`, "4.toml": "",
		"5.toml": strings.Replace(lessonFile(""), "300", "-1", 1), "6.toml": lessonFile(`map = "gone.map"`),
		"7.toml": lessonFile(`map = "bad.map"`), "bad.map": "height tall", "8.toml/x": "", "9.toml": strings.Repeat("#", 1<<20+1),
		"10.toml": "\ufeff" + strings.ReplaceAll(lessonFile(""), "\n", "\r\n"),
	})
	c := f.Read()
	c.want(t, []string{"2", "10"}, "1.toml:1: colour", "3.toml: has no [lesson]", "4.toml: is empty", "5.toml:4: rtt: must be",
		"6.toml:1: map", "7.toml:1: map: bad.map:1", "8.toml: is not a file", "9.toml: is over 1 MiB")
	if all := strings.Join(c.Faults, "\n"); strings.Contains(all, f.Path) || c.FaultOf("5.TOML") != c.Faults[3] || c.FaultOf("2") != "" {
		t.Errorf("the faults give the folder away, or are not found by name:\n%s", all)
	}
}

func TestWhatIsPastALimitIsLeftOutAndSaidToBe(t *testing.T) {
	files, names := map[string]string{}, []string{}
	for i := range MaxFiles + 2 {
		names = append(names, fmt.Sprint(i+1))
		files[names[i]+".toml"] = lessonFile("")
	}
	folderOf(t, files).Read().want(t, names[:MaxFiles], "101.toml: is left out")

	large := lessonFile(`map = "large.map"`)
	files = map[string]string{"large.map": mapFile(1024), "1.toml": large, "2.toml": large, "3.toml": large, "4.toml": lessonFile("")}
	folderOf(t, files).Read().want(t, []string{"1", "2", "4"}, "3.toml: would take these lessons and their maps over the limit of 3 MiB")
}

func TestAMissingFolderHasNoLessonsAndNoFault(t *testing.T) {
	Folder{Path: filepath.Join(t.TempDir(), "lessons")}.Read().want(t, nil)
	Folder{Path: launchtest.File(t, "lessons", "")}.Read().want(t, nil, "the folder of lessons: ")
}

func TestATeachersCopyOfABuiltInLessonIsTheirOwn(t *testing.T) {
	text, _ := assets.Scenario("snap")
	own := folderOf(t, map[string]string{"Snap.toml": string(text)}).Read()
	copied, builtIn := Find(" snap.TOML", own, Standard()), Find("SNAP", Standard())
	if _, ok := copied.BuiltIn(); ok || own.Index(copied) != 0 || own.Index(builtIn) >= 0 || Standard().Index(copied) >= 0 || Standard().Index(builtIn) != 2 {
		t.Error("the two are taken for each other")
	}
}

func TestALessonOfTheFolderCanBeRunByItsName(t *testing.T) {
	f := folderOf(t, map[string]string{"2-Lag.toml": "", "snap.toml": ""})
	own := filepath.Join(f.Path, "2-Lag.toml")
	for name, want := range map[string]string{"2-lag": own, "2-lag.toml": own, "snap": "snap", "3": "3", "": "", "course.go": "course.go"} {
		if got := f.Locate(name); got != want {
			t.Errorf("%q is at %q, want %q", name, got, want)
		}
	}
}

func TestAFaultyMapOutsideTheFolderIsNamedAsTheLessonWroteIt(t *testing.T) {
	f := folderOf(t, map[string]string{
		"week/1.toml": lessonFile(`map = "../maps/a.map"`), "maps/a.map": "height tall",
		"week/2.toml": lessonFile(`map = "../maps/b.map"`), "maps/b.map/x": "",
	})
	Folder{Path: filepath.Join(f.Path, "week")}.Read().want(t, nil, "1.toml:1: map: ../"+filepath.FromSlash("maps/a.map:1"), "2.toml:1: map: ../maps")
}
