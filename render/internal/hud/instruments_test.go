package hud

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

func TestInstrumentsNeverOverlapAndAllFitTheDesignSize(t *testing.T) {
	s := busiest(t)
	rapid.Check(t, func(t *rapid.T) {
		on := func(name string) bool { return rapid.Bool().Draw(t, name) }
		s.Open, s.Lesson = Open{on("split"), on("ghosts"), on("graph"), on("inspector"), on("panel")}, nil
		if on("lesson") {
			s.Lesson = &Lesson{Of: 2}
		}
		s.View.Following = rapid.SampledFrom([]online.Following{online.Linear, online.Reckon}).Draw(t, "following")
		other := pixel.Pt(float64(rapid.IntRange(720, 2000).Draw(t, "width")), float64(rapid.IntRange(480, 1200).Draw(t, "height")))
		for _, window := range []pixel.Point{other, {X: ui.DesignWidth, Y: ui.DesignHeight}} {
			s.Arrange(window)
			expectApart(t, s.Layout, window)
			if left, right := s.Layout.Rect(LeftBanner), s.Layout.Rect(RightBanner); left.Max.X > window.X/2 || !right.Empty() && right.Min.X < window.X/2 {
				t.Fatalf("%v: a banner is over the wrong side: %v and %v", window, left, right)
			}
		}
		for part, open := range map[Part]bool{
			Netcode: true, Minimap: true, Selection: true, Graph: s.Graph, Inspector: s.Inspector, Knobs: s.Panel,
			LeftBanner: s.Split, RightBanner: s.Split && (!s.Panel || !s.Inspector), LessonCard: s.Lesson != nil,
		} {
			if open && s.Layout.Rect(part).Empty() {
				t.Errorf("part %d is missing", part)
			}
		}
	})
}

func TestPanelsThatTouchInPointsNeverShareAPixel(t *testing.T) {
	for name, place := range map[string]func(*Layout, pixel.Rect){
		"cover": func(l *Layout, r pixel.Rect) { l.cover(Graph, nil, r) },
		"fit":   func(l *Layout, r pixel.Rect) { l.fit(Graph, nil, r) },
	} {
		// At this scale the first one's corner and its height both round up.
		l := &Layout{scale: 1.5, room: pixel.Box(0, 0, 100, 100)}
		l.rects[Netcode] = pixel.Box(1, 1, 11, 11)
		if place(l, pixel.Box(1, 12, 11, 11)); l.Rect(Graph).Empty() || l.Rect(Graph).Overlaps(l.Rect(Netcode)) {
			t.Errorf("%s: %v and %v", name, l.Rect(Netcode), l.Rect(Graph))
		}
	}
}

func TestTheDelayBarsPartsAddUpAsTheyAreWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var j client.Journey
		for _, part := range []*time.Duration{&j.Click, &j.Uplink, &j.Wait, &j.Tick, &j.Downlink, &j.Buffer, &j.Frame} {
			*part = time.Duration(rapid.Int64Range(0, int64(time.Second)).Draw(t, "part"))
			j.Whole += *part
		}
		var sum int64
		for _, l := range legs(j) {
			sum += l.took.Milliseconds()
		}
		if got := milliseconds(time.Duration(sum) * time.Millisecond); got != milliseconds(j.Whole) {
			t.Errorf("the parts make %s, and the whole is %s", got, milliseconds(j.Whole))
		}
	})
}

func TestEveryKnobsWordsFitThePanel(t *testing.T) { saytest.Each(t, knobsWordsFit) }

func knobsWordsFit(t *testing.T) {
	t.Helper()
	pen := ui.NewPen(nil)
	for k, row := range knobRows(knobsHeight(ui.DesignHeight)) {
		if pen.Width(say.Text(k.Label), small) > knobsLeft-inset-4 || len(pen.Wrap(say.Text(k.Help), knobsWidth-2*inset, small)) > 2 {
			t.Errorf("%s: its label or its help is too long", k.Name)
		}
		for _, b := range controls(k, row) {
			if b.Role == Choice && pen.Width(k.Show(knob.Value(b.Index)), ui.Style{Size: 11}) > b.rect.Size().X {
				t.Errorf("%s: %q is too wide", k.Name, k.Words[b.Index])
			}
		}
	}
}
