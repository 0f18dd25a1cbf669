package hud

import (
	"regexp"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say/saytest"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

func TestSideBySideNothingOverlapsAndAllFitsTheDesignSize(t *testing.T) {
	s := busiest(t)
	rapid.Check(t, func(t *rapid.T) {
		on := func(name string) bool { return rapid.Bool().Draw(t, name) }
		s.Sides = &Sides{Rate: game.DefaultTickRate, Shown: online.Incident{Kind: online.Aimed}, Frozen: on("frozen")}
		for i := range s.Sides.Panes {
			s.Sides.Panes[i].Camera = camera.New()
		}
		s.Open, s.Lesson, s.Replay, s.Time = Open{}, nil, on("replay"), Time{}
		if !s.Replay {
			s.Open, s.Time = Open{false, on("ghosts"), on("graph"), on("inspector"), on("panel")}, Time{Alone: true, Paused: on("paused")}
		}
		if !s.Replay && on("lesson") {
			s.Lesson = &Lesson{Of: 2}
		}
		s.Large = rapid.SampledFrom([]Part{Field, Field, Graph, Inspector, Strip, Why}).Draw(t, "enlarged")
		other := pixel.Pt(float64(rapid.IntRange(720, 2000).Draw(t, "width")), float64(rapid.IntRange(480, 1200).Draw(t, "height")))
		for _, window := range []pixel.Point{other, {X: ui.DesignWidth, Y: ui.DesignHeight}} {
			s.Arrange(window)
			if expectApart(t, s.Layout, window); s.Layout.Stage().Size().Y < window.Y/4 {
				t.Fatalf("%v: the panes have only %v", window, s.Layout.Stage())
			}
		}
		if s.Lesson != nil && s.Large == Field && !s.Panel && s.Layout.Rect(LessonCard).Empty() {
			t.Error("the lesson is hidden")
		}
		for _, part := range []Part{PaneHead, PaneHead + HostPane, PaneHead + OtherPane, Chips, Strip, Why} {
			if s.Large == Field && !s.Graph && !s.Panel && s.Layout.Rect(part).Empty() {
				t.Errorf("part %d is missing", part)
			}
		}
	})
}

func TestTheRollbackLessonCanBeReadInTheSmallestWindow(t *testing.T) {
	s := busiest(t)
	s.Sides = &Sides{Rate: game.DefaultTickRate, Shown: online.Incident{Kind: online.Corrected}}
	for i := range s.Sides.Panes {
		s.Sides.Panes[i].Camera = camera.New()
	}
	s.Open, s.Lesson, s.Time = Open{Ghosts: true, Inspector: true}, &Lesson{Of: 2}, Time{Alone: true, Paused: true}
	s.Arrange(pixel.Pt(720, 480))
	for _, part := range []Part{LessonCard, Inspector, TimeStrip, Chips, PaneHead + OtherPane} {
		if s.Layout.Rect(part).Empty() {
			t.Errorf("part %d is missing", part)
		}
	}
}

func TestEveryStoryFitsItsCardAndSaysWhetherAnythingWasRewound(t *testing.T) {
	saytest.Each(t, storiesFit)
}

func storiesFit(t *testing.T) {
	t.Helper()
	const ms = time.Millisecond
	rewound := regexp.MustCompile(`host rewound|would rewind|回溯 \d`)
	pen, teller := ui.NewPen(nil), instrument.Teller{Kinds: game.BuiltinKinds()}
	rapid.Check(t, func(t *rapid.T) {
		party := func(p game.Player) online.Party {
			source := online.Source(rapid.IntRange(0, int(online.Reported)).Draw(t, "source"))
			return online.Party{Clocks: online.Clocks{Player: p, Name: "Bartholomew the Great", Source: source, Delay: 444 * ms}, Kind: game.Lancer}
		}
		some := func(name string) time.Duration {
			return rapid.SampledFrom([]time.Duration{0, 444 * ms, 888 * ms}).Draw(t, name)
		}
		in := online.Incident{
			Kind: online.IncidentKind(rapid.IntRange(1, int(online.Corrected)).Draw(t, "kind")), Shooter: party(1), Target: party(2),
			Cause:  online.Cause(rapid.IntRange(0, int(online.Fighting)).Draw(t, "cause")),
			Actual: predict.Vec{X: float64(rapid.IntRange(0, 4).Draw(t, "gap"))}, Age: online.Age{Buffer: some("age")}, Overrun: online.Overrun{Lead: some("lead")},
		}
		if in.Kind == online.Aimed {
			in.Rewind = min(some("rewind"), in.Age.Sum())
		}
		story := teller.Tell(&in)
		for _, line := range story.Lines {
			if pen.Width(line, small) > whyWidth-2*inset-15 {
				t.Errorf("%q is too wide", line)
			}
		}
		says := rewound.MatchString(story.Lines[1])
		if says != (in.Rewind > 0) {
			t.Errorf("of a rewind of %v it says %q", in.Rewind, story.Lines[1])
		}
	})
}

func TestAnAxisEndsOnARoundValueJustAboveTheData(t *testing.T) {
	for x, want := range map[float64]float64{0.1: 0.1, 0.154: 0.2, 0.04: 0.04, 3: 4, 81: 100, 4000: 4000, 4001: 6000} {
		if got := roundUp(x); got < want*0.999999 || got > want*1.000001 {
			t.Errorf("%v is rounded up to %v, want %v", x, got, want)
		}
	}
}
