package render

import (
	"log/slog"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/sound"
	"example.com/headstart/render/internal/ui"
)

// loadPage returns the shell of a page that has just been loaded.
func loadPage(t *testing.T, mark []byte) *shell {
	t.Helper()
	sessions := &sessions{ctx: t.Context(), host: pacedHost{}}
	t.Cleanup(func() { _ = sessions.close() })
	s, err := newShell(Options{Bookmark: mark}, sessions, settings.Open("", slog.Default()), nil, &sound.Speaker{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *shell) playFor(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		s.update(noInput, designWindow, ui.Theme{Scale: 1}, time.Now())
	}
}

func TestAReloadedPagePlaysOnWithItsMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		before := loadPage(t, nil)
		if before.bookmark() != nil {
			t.Error("the title left a bookmark")
		}
		chosen := before.screens.Chosen()
		knobs := knob.Default()
		knobs.Link.RTT, knobs.Sync.SnapshotRate = 220*time.Millisecond, 10
		knob.Prediction.Set(&knobs, 0)
		chosen.Bots, chosen.Knobs = bot.Hard, &knobs
		before.sessions.start(chosen)
		before.playFor(time.Second)
		m := before.match
		scouts := game.Order{Verb: game.Move}
		for _, u := range m.view.Units {
			if u.Player == m.view.Player && u.Kind != game.Core {
				scouts.Units = append(scouts.Units, u.ID)
			}
		}
		home := m.view.Rules.Starts[0]
		for _, scouts.To = range []game.Vec{m.view.Rules.Wells[0], home} { // so that some ground is explored but out of sight
			if err := m.client.Order(scouts); err != nil {
				t.Fatal(err)
			}
			before.playFor(4 * time.Second)
		}
		m.camera.LookAt(predict.Vec{X: 30, Y: 33})
		before.screens.ShowMenu()
		_, tick := before.sessions.current.Live.Archive().Ticks()
		want, _ := before.sessions.current.Live.Archive().At(tick)

		after := loadPage(t, before.bookmark())
		after = loadPage(t, after.bookmark()) // reloaded again before it had started
		after.settle(input.State{})
		session := after.sessions.current
		got, _ := session.Live.Archive().At(0)
		derived := cmpopts.IgnoreFields(game.Unit{}, "Velocity") // by each step
		if diff := cmp.Diff(want.State, got.State, cmpopts.EquateEmpty(), derived, cmp.Exporter(func(reflect.Type) bool { return true })); diff != "" {
			t.Errorf("it plays on from another state (-was +is):\n%s", diff)
		}
		if got := after.match.instruments.settings(); session.Bots != bot.Hard || got != knobs || !after.bench.tempo.paused {
			t.Errorf("the bots are %v, the settings are %+v, and paused is %t", session.Bots, got, after.bench.tempo.paused)
		}
		middle := designWindow.Scale(0.5)
		if got, want := after.match.camera.ToMap(middle), m.camera.ToMap(middle); got.Sub(want).Len() > 0.1 {
			t.Errorf("the camera is at %v, and was at %v", got, want)
		}
		for i, bits := range m.fog.Chart() {
			if bits&^after.match.fog.Chart()[i] != 0 {
				t.Fatal("explored ground is dark again")
			}
		}

		after.grant(screen.Resign)
		if after.playFor(time.Second); after.bookmark() != nil {
			t.Error("a match that is over left a bookmark")
		}
		after.grant(screen.Rematch)
		if after.playFor(time.Second); after.match.view.Status.Result.Over() || after.match.view.Elapsed > 2*time.Second {
			t.Errorf("the rematch is %v in", after.match.view.Elapsed)
		}
	})
}

func TestAHiddenPageStopsItsOwnMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := alone(t, func(s *shell) { s.grant(screen.Play) })
		s.hide(true)
		hidden := s.ticksAfter(noInput)
		s.hide(false)
		if shown := s.ticksAfter(noInput); hidden != 0 || shown < 25 {
			t.Errorf("a second has %.1f ticks in hiding, and %.1f after", hidden, shown)
		}
	})
}

func TestAReloadedSandboxKeepsItsScript(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		before := loadPage(t, nil)
		before.grant(screen.Sandbox)
		before.playFor(7 * time.Second)
		after := loadPage(t, before.bookmark())
		after.playFor(6 * time.Second)
		const patrol = 13
		was := after.match.view.Find(patrol).Pos
		if after.playFor(time.Second); after.match.view.Elapsed < 13*time.Second || after.match.view.Find(patrol).Pos.Sub(was).Len() < 1 {
			t.Errorf("%v in, the patrol stands at %v", after.match.view.Elapsed, was)
		}
	})
}

func TestADamagedBookmarkLeadsToTheTitle(t *testing.T) {
	for _, mark := range []string{"{", "null", `{"moment":"AAAA","player":1}`} {
		if s := loadPage(t, []byte(mark)); s.sessions.starting != nil || !s.screens.Covering() || s.bookmark() != nil {
			t.Errorf("%s started a match", mark)
		}
	}
}
