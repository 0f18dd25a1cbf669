package render

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/ui"
)

// inLesson returns a shell that plays a lesson at its own round trip, once that has explained
// something. It must be called inside a synctest bubble.
func inLesson(t *testing.T, name string) *shell {
	t.Helper()
	lesson, err := knob.Load(name)
	launchtest.Check(t, err)
	settings := knob.Default()
	launchtest.Check(t, settings.Adopt(lesson))
	s := alone(t, func(s *shell) { s.sessions.start(Match{Scenario: lesson, Link: &settings.Link}) })
	for s.laidOutAfter(noInput, 4*time.Second); s.bench.sides.shown.Kind == 0 || s.match.view.Elapsed < 6500*time.Millisecond; {
		if s.laidOutAfter(noInput, time.Second); s.match.view.Elapsed > 15*time.Second {
			t.Fatal("the lesson explains nothing")
		}
	}
	return s
}

// laidOutAfter gives some input and lets time pass, with every frame laid out as the window would.
func (s *shell) laidOutAfter(in input.State, d time.Duration) hud.State {
	for end := time.Now().Add(d); ; in = (input.State{Cursor: in.Cursor}) {
		s.update(in, designWindow, ui.Theme{Scale: 1}, time.Now())
		state := s.match.status()
		if state.Arrange(designWindow); !time.Now().Before(end) {
			return state
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func TestAClickStopsTheThreePanesAtAShotWithItsTargetOnEachMark(t *testing.T) {
	for name, place := range map[string]func(online.Incident) [hud.Panes]float64{
		"lag-compensation": func(in online.Incident) [hud.Panes]float64 { return [...]float64{in.Seen.X, in.Actual.X, in.Felt.X} },
		"behind-cover":     func(in online.Incident) [hud.Panes]float64 { return [...]float64{in.Felt.X, in.Actual.X, in.Seen.X} },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := inLesson(t, name)
				s.laidOutAfter(noInput, time.Second)
				state := s.laidOutAfter(s.clickOn(hud.Button{Role: hud.Explain}), 100*time.Millisecond)
				in := state.Sides.Shown
				if !state.Sides.Frozen || !in.Killed || in.Rewind < 300*time.Millisecond || in.Actual.X-in.Seen.X < 1.5 {
					t.Fatalf("frozen %v at %+v", state.Sides.Frozen, in)
				}
				for i, x := range place(in) {
					if u := s.bench.sides.panes[i].view.Find(in.Target.Unit); u == nil || max(u.Pos.X-x, x-u.Pos.X) > 0.3 {
						t.Errorf("pane %d has the target as %+v, and its mark at %.2f", i, u, x)
					}
				}
				if ticks := s.ticksAfter(noInput); ticks != 0 {
					t.Errorf("%v ticks passed behind the frozen panes", ticks)
				}
				if ticks := s.ticksAfter(keyDown(input.Cancel)); ticks < 25 || s.bench.sides.frozen || s.screens.Covering() {
					t.Errorf("%v ticks passed once they were let go", ticks)
				}
			})
		})
	}
}

func TestTheRollbackLessonExplainsItsCorrectionAndSavesItsFigures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := inLesson(t, "rollback")
		if in := s.bench.sides.shown; in.Kind != online.Corrected || in.Cause != online.Blocked {
			t.Errorf("it explains %+v", in)
		}
		e := exporter{folder: filepath.Join(t.TempDir(), "exports"), done: make(chan hud.Notice, 1)}
		s.laidOutAfter(keyDown(input.ToggleGraph), 0)
		for part, want := range map[hud.Part]string{hud.Graph: "seconds,round_trip_ms,", hud.Inspector: "tick,unit,", hud.Why: ",correction,", hud.Strip: "1,snapshot,arrived,"} {
			if s.bench.Graph = part == hud.Graph; part == hud.Strip {
				s.bench.Inspector = false
			}
			s.laidOutAfter(s.clickOn(hud.Button{Role: hud.Enlarge, Index: int(part)}), 0)
			state := s.laidOutAfter(s.clickOn(hud.Button{Role: hud.SaveCSV, Index: int(part)}), 0)
			var paths []string
			for range 2 { // in the same second
				e.export(&state, nil, time.Now())
				e.writing.Wait()
				paths = append(paths, e.notice(time.Now()).Detail)
			}
			if data, err := os.ReadFile(paths[0]); err != nil || !strings.Contains(string(data), want) || paths[0] == paths[1] {
				t.Errorf("part %d was saved to %q as %.200q: %v", part, paths, data, err)
			}
			if state = s.laidOutAfter(keyDown(input.Cancel), 0); state.Large != hud.Field || state.Export != (hud.Button{}) {
				t.Errorf("part %d is still enlarged, or is saved again", part)
			}
			s.bench.Inspector = true
		}
	})
}

func TestAnOrderShowsOnceInTheStripFromItsClick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := inLesson(t, "lag-compensation")
		s.laidOutAfter(keyDown(input.SelectArmy), 3*time.Second) // which takes the lesson over
		for in := rightClick(s.match.camera.panes[hud.HostPane].Viewport().Centre()); s.match.view.Elapsed < 11*time.Second || in.Right.Pressed; in = noInput {
			state := s.laidOutAfter(in, 20*time.Millisecond)
			orders := slices.DeleteFunc(slices.Clone(state.Sides.Flights), func(f online.Flight) bool { return f.Cargo != online.Order || f.Player != 1 })
			if len(orders) != 1 {
				t.Fatalf("at %v the strip has the orders %+v", s.match.view.Elapsed, orders)
			}
		}
	})
}

func TestTheTruthIsNotShownOnAHostThatOthersPlayOn(t *testing.T) {
	m := start(t)
	if m.play(press(input.ToggleSides)); m.status().Sides != nil || m.status().Refused != hud.NoTruth {
		t.Error("the view side by side was not refused")
	}
}

func TestAReplayIsShownSideBySideAndAClickPausesItAtADeath(t *testing.T) {
	c := watchKept(t)
	frame := func(in input.State) *hud.Sides {
		c.run(in)
		state := c.viewer.status()
		state.Arrange(designWindow)
		return state.Sides
	}
	c.viewer.seek(4300)
	sides := frame(press(input.ToggleSides))
	for sides.Recent[0].Kind == 0 && !c.viewer.clock.Paused {
		sides = frame(noInput)
	}
	newest, chip := sides.Recent[0], c.viewer.layout.Find(hud.Button{Role: hud.Explain}).Centre()
	for range 10 { // the list holds still under the cursor
		frame(input.State{Cursor: chip})
	}
	if sides = frame(click(chip)); newest.Kind == 0 || sides.Shown != newest || !sides.Frozen || !c.viewer.clock.Paused {
		t.Fatalf("a click on %+v shows %+v", newest, sides.Shown)
	}
	if sides.Panes[hud.OwnPane].Source != online.Bot || sides.Panes[hud.OtherPane].Player != 2 {
		t.Errorf("the panes are %+v", sides.Panes)
	}
	if sides = frame(press(input.PlayOrPause)); sides.Frozen {
		t.Error("playing on leaves the panes frozen")
	}
	if sides = frame(click(c.viewer.layout.Find(hud.Button{Role: hud.NextPlayer}).Centre())); sides.Panes[hud.OwnPane].Player != 2 || sides.Panes[hud.OtherPane].Player != 1 {
		t.Errorf("after a change of player the panes are %+v", sides.Panes)
	}
	if frame(click(c.viewer.layout.Find(hud.For(input.ToggleSides)).Centre())) != nil {
		t.Error("its button does not close it")
	}
}
