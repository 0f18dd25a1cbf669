package knob

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
)

func positions(k *Knob) []Value {
	all := k.Stops
	for i := range k.Words {
		all = append(all, Value(i))
	}
	return all
}

func load(t *testing.T, text string) (*scenario.Scenario, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestEveryPositionIsKeptAndMovesNoOtherKnob(t *testing.T) {
	for _, k := range All {
		for _, v := range positions(k) {
			before := Default()
			TickRate.Set(&before, 1)
			after := before
			if k.Set(&after, v); k.Format(k.Get(&after)) != k.Format(v) {
				t.Errorf("%s was set to %v and stands at %v", k.Name, v, k.Get(&after))
			}
			for _, other := range All {
				if other != k && k != Preset && other != Preset && other.Get(&before) != other.Get(&after) {
					t.Errorf("%s moved %s", k.Name, other.Name)
				}
			}
			if k.Stops != nil && k.Stop(k.Share(v)) != v {
				t.Errorf("%s at %v is drawn where a click gives %v", k.Name, v, k.Stop(k.Share(v)))
			}
		}
	}
}

func TestAScenarioCanSetEveryKnob(t *testing.T) {
	for _, k := range All {
		want := positions(k)[1]
		s, err := load(t, "[netcode]\n"+strings.ToUpper(k.Name)+` = "`+strings.ToUpper(k.Format(want))+`"`)
		if err != nil {
			t.Fatal(err)
		}
		got := Default()
		if err := got.Adopt(s); err != nil || k.Get(&got) != want {
			t.Errorf("%s: %v, %v; want %v", k.Name, k.Get(&got), err, want)
		}
	}
}

func TestSettingsBuildOnThePresetWhereverItIsWritten(t *testing.T) {
	s, err := load(t, "[netcode]\r\nrtt = 90\r\nsnapshot-rate = 60\r\nprediction = false\r\nlink = 'awful'\r\ntick-rate = 60\r\n")
	if err != nil {
		t.Fatal(err)
	}
	got := Default()
	if err := got.Adopt(s); err != nil || got.Link.RTT != 90*time.Millisecond || got.Link.Loss != 0.1 || got.Sync.SnapshotRate != 60 || got.Predicting {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestABadValueNamesItsLine(t *testing.T) {
	const lesson = "[lesson]\ntext = 'a'\nthen = 'b'\nlength = 5\nlook = [1, 1]\nswitch = 'remote'\n"
	for text, want := range map[string]string{
		"[netcode]\nrtt = -1":            `my.toml:2: rtt: must be a number from 0 to 10000 ms, not "-1"`,
		"[netcode]\nloss = nan":          `my.toml:2: loss: must be a number`,
		"[netcode]\nloss = [1]":          `my.toml:2: loss: must be a number`,
		"[netcode]\nsnapshot-rate = 2.5": `my.toml:2: snapshot-rate: must be a whole number from 1 to 60 Hz`,
		"[netcode]\nsnapshot-rate = 60":  `my.toml:2: snapshot-rate: must be at most the tick rate, 30`,
		"[netcode]\nping = 5":            `my.toml:2: ping: unknown key`,
		lesson + "to = 'cubic'":          `my.toml:7: to: must be "route" or "linear" or "spline" or "reckon", not "cubic"`,
		lesson:                           `my.toml:1: to: is missing`,
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestASwitchGoesBackToWhereTheLessonBegan(t *testing.T) {
	start := Default()
	start.Following, start.Link.RTT = online.Spline, 123*time.Millisecond
	for _, to := range []scenario.Setting{{Name: "remote", Value: "route"}, {Name: "link", Value: "lan"}, {Name: "loss", Value: "7"}} {
		w, err := NewSwitch(scenario.Lesson{Switch: to}, start)
		s := start
		if w.Flip(&s); err != nil || s == start || !w.IsFlipped(&s) {
			t.Errorf("%s did not flip: %v", to.Name, err)
		}
		if w.Flip(&s); s != start || w.IsFlipped(&s) {
			t.Errorf("%s came back to %+v", to.Name, s)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"on", "150ms", "1e309", "2 %", "0x1p-2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, k := range All {
			if v, err := k.Parse(text); err == nil {
				s := Default()
				if k.Set(&s, v); s.Link.Check() != nil || s.Sync.SnapshotRate < 1 || s.Sync.Threshold <= 0 {
					t.Errorf("%s = %q gives %+v", k.Name, text, s)
				}
			}
		}
	})
}

func TestALessonThatFlipsToTheRouteStartsOnStraightLines(t *testing.T) {
	const lesson = "[lesson]\ntext = 'a'\nthen = 'b'\nlength = 5\nlook = [1, 1]\nswitch = 'remote'\n"
	for text, want := range map[string]online.Following{
		"[netcode]\nrtt = 1":                                  online.Route,
		lesson + "to = 'spline'":                              online.Route,
		lesson + "to = 'route'":                               online.Linear,
		lesson + "to = 'route'\n[netcode]\nremote = 'reckon'": online.Reckon,
	} {
		file := filepath.Join(t.TempDir(), "my.toml")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		from, err := Load(file)
		if err != nil {
			t.Fatal(err)
		}
		if s := Default(); s.Adopt(from) != nil || s.Following != want {
			t.Errorf("%q starts with following %d, want %d", text, s.Following, want)
		}
	}
}

func TestEveryValueIsShownInThePlayersLanguageAndWrittenInEnglish(t *testing.T) {
	english := regexp.MustCompile(`[a-z]{3}`)
	for _, k := range All {
		for _, v := range append(positions(k), -1) {
			saytest.Use(t, say.English)
			written := k.Format(v)
			if k.Show(v) != written {
				t.Errorf("%s: %q is shown as %q", k.Name, written, k.Show(v))
			}
			if saytest.Use(t, say.Chinese); english.MatchString(k.Show(v)) || k.Format(v) != written {
				t.Errorf("%s: in Chinese %q is shown as %q and written as %q", k.Name, written, k.Show(v), k.Format(v))
			}
		}
	}
}
