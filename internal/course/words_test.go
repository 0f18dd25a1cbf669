package course

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/headstart/assets"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
)

func TestEveryBuiltInIsTranslatedAndNothingElse(t *testing.T) {
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		messages, err := say.Load(say.Current())
		if err != nil {
			t.Fatal(err)
		}
		unused := maps.Clone(messages.Messages)
		maps.DeleteFunc(unused, func(id say.ID, _ string) bool { return !strings.HasPrefix(string(id), "built_in.") })
		check := func(shown, written string) {
			t.Helper()
			if (shown == written) != (say.Current() == say.English || written == "") {
				t.Errorf("%q is shown as %q", written, shown)
			}
			maps.DeleteFunc(unused, func(_ say.ID, text string) bool { return text == shown })
		}
		for _, name := range assets.MapNames() {
			check(say.Title(name), name)
		}
		for _, name := range assets.ScenarioNames() {
			s, err := scenario.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			written, _ := s.Lesson()
			title, shown := Words(s)
			check(title, s.Name())
			check(shown.Summary, written.Summary)
			check(shown.Text, written.Text)
			check(shown.Then, written.Then)
		}
		if len(unused) > 0 {
			t.Errorf("nothing uses %v", slices.Sorted(maps.Keys(unused)))
		}
	})
}

func TestATeachersCopyOfALessonIsReadAsWritten(t *testing.T) {
	saytest.Use(t, say.Chinese)
	s, err := scenario.Load("../../assets/scenarios/snap.toml")
	if err != nil {
		t.Fatal(err)
	}
	written, _ := s.Lesson()
	if title, shown := Words(s); title != "Snap" || shown != written {
		t.Errorf("it is shown as %q: %q", title, shown.Text)
	}
}
