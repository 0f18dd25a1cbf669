package hud

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/assets"
	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say/saytest"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

var instrumentParts = []Part{
	Help, Legend, Graph, Inspector, Knobs, LessonCard, LeftBanner, RightBanner, PaneHead, PaneHead + HostPane, PaneHead + OtherPane, Chips, Strip, Why, Sheet,
}

// reader looks at the instruments in one window, and taps on them.
type reader struct {
	*testing.T
	*State
	window pixel.Point
}

// eachWindow runs a test in each language and each kind of window, with nothing open.
func eachWindow(t *testing.T, test func(r reader)) {
	t.Helper()
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		for _, window := range []pixel.Point{{X: 1280, Y: 720}, {X: 720, Y: 480}, {X: 360, Y: 640}, {X: 640, Y: 360}, {X: 820, Y: 1180}} {
			t.Run(fmt.Sprint(window.X, "x", window.Y), func(t *testing.T) { test(newReader(t, window)) })
		}
	})
}

func newReader(t *testing.T, window pixel.Point) reader {
	t.Helper()
	s := busiest(t)
	s.Selection.Clear()
	s.View.Rules.Kinds, s.View.Units, s.View.Predicting = game.BuiltinKinds(), nil, true
	s.Time, s.Refused, s.Alerts, s.Settings, s.Cursor = Time{Alone: true}, Refusal{}, nil, knob.Default(), pixel.Pt(-1, -1)
	s.Labels, s.Device.Finger = input.DefaultKeymap().Labels(func(ebiten.Key) string { return "" }), window.Y > window.X
	s.Labels[input.StepBack], s.Labels[input.StepOn] = ",", "." // as a keyboard names them
	return reader{t, s, window}
}

func (r reader) touch() bool { return r.Arrange(r.window).Touch }

// tap presses the first button of a role in a part, and reports whether there is one.
func (r reader) tap(part Part, role Role) bool {
	r.Arrange(r.window)
	l := r.Layout
	i := slices.IndexFunc(l.buttons, func(b placed) bool { return b.part == part && b.Role == role })
	return i >= 0 && r.Browse(&input.State{Cursor: l.pixels(part, l.buttons[i].rect).Centre(), Left: input.Button{Pressed: true}}, l)
}

// read proves every page of a part, and returns all its words, without spaces, and all its buttons.
func (r reader) read(part Part) (words string, buttons []Button) {
	r.Helper()
	for more := true; more; {
		theme, l := r.Arrange(r.window), r.Layout
		if l.rects[part].Empty() {
			r.Fatalf("part %d is missing", part)
		}
		proof := ui.Prove(pointedAt{card: l.cards[part]}, l.rects[part].Size(), theme)
		for _, fault := range proof.Faults() {
			r.Errorf("part %d: %s", part, fault)
		}
		for _, line := range proof.Lines {
			words += unspaced(line.Words) + "\n"
		}
		for _, b := range l.buttons {
			if b.part == part {
				buttons = append(buttons, b.Button)
				r.reach(b, theme)
			}
		}
		b, paged := l.cards[part].(*booklet)
		more = paged && r.tap(part, turnPage) && b.on != b.pages[len(b.pages)-1]
	}
	return words, buttons
}

func unspaced(words string) string { return strings.Join(strings.Fields(words), "") }

// reach checks that a finger can press a button, all over it.
func (r reader) reach(b placed, theme ui.Theme) {
	r.Helper()
	if !theme.Touch {
		return
	}
	if size := b.rect.Size(); min(size.X, size.Y) < ui.LeastTarget-0.01 {
		r.Errorf("part %d: %+v is only %v", b.part, b.Button, size)
	}
	on := r.Layout.pixels(b.part, b.rect).Grow(-1)
	for _, p := range []pixel.Point{on.Min, on.Max, {X: on.Min.X, Y: on.Max.Y}, {X: on.Max.X, Y: on.Min.Y}} {
		if _, got := r.Layout.At(p); got != b.Button || !(pixel.Rect{Max: r.window}).Contains(p) || b.rect.Max.Y > r.Layout.rects[b.part].Size().Y {
			r.Errorf("part %d: %+v is out of reach at %v", b.part, b.Button, p)
		}
	}
}

// readAll reads every instrument that is shown, and checks that none lies over another part.
func (r reader) readAll() {
	r.Helper()
	r.Arrange(r.window)
	for _, part := range instrumentParts {
		if r.Layout.rects[part].Empty() {
			continue
		}
		if r.read(part); slices.ContainsFunc(r.Layout.rects[:], func(o pixel.Rect) bool { return o != r.Layout.rects[part] && o.Overlaps(r.Layout.rects[part]) }) {
			r.Errorf("part %d lies over another", part)
		}
	}
}

// expectWhole checks that all of a text can be read, in order, whatever lies between its lines.
func (r reader) expectWhole(words, text string) {
	r.Helper()
	rest := unspaced(text)
	for line := range strings.Lines(words) {
		rest = strings.TrimPrefix(rest, strings.TrimSuffix(line, "\n"))
	}
	if rest != "" {
		r.Errorf("%q cannot be read", rest)
	}
}

func (r reader) expectButtons(got []Button, want ...Button) {
	r.Helper()
	for _, b := range want {
		if !slices.Contains(got, b) {
			r.Errorf("there is no %+v", b)
		}
	}
}

func (r reader) openSides(shown online.Incident, other online.Source) {
	const ms = time.Millisecond
	r.Sides = &Sides{Teller: instrument.Teller{Kinds: game.BuiltinKinds(), You: 1}, Rate: game.DefaultTickRate, Shown: shown}
	r.Sides.Panes[OwnPane] = Pane{Clocks: online.Clocks{Player: 1, Source: online.Reported, Lead: 222 * ms, Delay: 333 * ms}, Real: true, Offset: -222 * ms}
	r.Sides.Panes[OtherPane] = Pane{Clocks: online.Clocks{Player: 2, Source: other}, Others: true, Offset: 222 * ms}
	for i := range r.Sides.Panes {
		r.Sides.Panes[i].Camera = camera.New()
	}
	for i := range r.Sides.Recent {
		r.Sides.Recent[i] = shown
	}
}

func TestEveryLessonCanBeReadWholeBesideItsScene(t *testing.T) {
	eachWindow(t, func(r reader) {
		for i, name := range assets.LessonNames() {
			s, err := knob.Load(name)
			if err != nil {
				r.Fatal(err)
			}
			title, lesson := course.Words(s)
			flip, err := knob.NewSwitch(lesson, knob.Default())
			if err != nil {
				r.Fatal(err)
			}
			if r.Open, r.Sides = (Open{Ghosts: lesson.Ghosts, Graph: lesson.Graph, Inspector: lesson.Inspector}), nil; lesson.Sides {
				r.openSides(online.Incident{}, online.Script)
			}
			for way, text := range []string{lesson.Text, lesson.Then} {
				r.Desk, r.Lesson = Desk{}, &Lesson{Title: title, Text: text, Number: i + 1, Of: len(assets.LessonNames()), Knob: flip.Knob, Now: flip.Unflipped(), To: flip.Flipped}
				r.Lesson.Flipped, r.Lesson.TakenOver = way == 1, way == 1
				words, buttons := r.read(LessonCard)
				r.expectWhole(words, text)
				r.expectButtons(buttons, For(input.FlipSwitch), Button{Role: LessonStep}, Button{Role: LessonStep, Index: -1}, Button{Role: LessonStep, Index: +1})
				scene := r.Layout.Scene(pixel.Rect{Max: r.window})
				if size := scene.Size(); r.touch() && (size.X < 320 || size.Y < 200 || scene.Overlaps(r.Layout.Rect(LessonCard))) {
					r.Errorf("%s: the scene has %v", name, scene)
				}
			}
		}
	})
}

// A browser's own bars, or a keyboard, leave less than the whole of a phone's screen.
func TestALessonIsStillReadInWhatABrowserLeaves(t *testing.T) {
	for _, window := range []pixel.Point{{X: 360, Y: 500}, {X: 320, Y: 480}, {X: 640, Y: 280}, {X: 568, Y: 270}} {
		r := newReader(t, window)
		r.Lesson = &Lesson{Title: "Snap", Text: strings.Repeat("many words ", 38), Number: 1, Of: 2, Knob: knob.TCP}
		words, _ := r.read(LessonCard)
		if r.expectWhole(words, r.Lesson.Text); r.Layout.Stage().Size().X < 250 || r.Layout.Stage().Size().Y < 170 {
			t.Errorf("%v: the scene has %v", window, r.Layout.Stage())
		}
	}
	r := newReader(t, pixel.Pt(90, 70))
	r.Open, r.Help = Open{true, true, true, true, true}, true
	r.openSides(online.Incident{}, online.Bot)
	if r.Arrange(r.window); r.Layout.Scene(pixel.Rect{Max: r.window}).Empty() {
		t.Error("the camera has nothing to fill")
	}
}

func TestTheLongestLessonThatATeacherCanWriteIsReadWhole(t *testing.T) {
	eachWindow(t, func(r reader) {
		for _, letters := range []string{"Rewind what was seen, ", "主机把目标回溯，", "W"} {
			some := func(n int) string { return string([]rune(strings.Repeat(letters, n))[:n]) }
			r.Lesson = &Lesson{Title: "Ours", Text: some(420), Number: 100, Of: 100, Knob: knob.SendThreshold, Now: 0.03125, To: 0.0625}
			if r.touch() {
				r.Lesson.Title = strings.Repeat("题", 60)
			}
			words, _ := r.read(LessonCard)
			r.expectWhole(words, r.Lesson.Text)
		}
	})
}

func TestEveryKnobCanBeTurnedAndIsExplained(t *testing.T) {
	eachWindow(t, func(r reader) {
		r.Panel, r.HostShared = true, true
		r.Settings.Link.RTT = time.Second
		r.read(Knobs)
		r.HostLocked = true
		_, buttons := r.read(Knobs)
		r.expectButtons(buttons, For(input.TogglePanel), Button{Role: CopyLink})
		theme, size := r.Arrange(r.window), r.Layout.rects[Knobs].Size()
		for _, k := range knob.All {
			if k.Words == nil {
				r.expectButtons(buttons, Button{Role: Slider, Knob: k})
			}
			for i := range k.Words {
				r.expectButtons(buttons, Button{Role: Choice, Knob: k, Index: i})
			}
			r.touched = k
			r.Arrange(r.window)
			for _, fault := range ui.Prove(pointedAt{r.Layout.cards[Knobs], Button{Role: knobLabel, Knob: k}}, size, theme).Faults() {
				r.Errorf("%s: %s", k.Name, fault)
			}
		}
	})
}

func TestTheGraphTheSplitAndTheHelpFit(t *testing.T) {
	const ms = time.Millisecond
	eachWindow(t, func(r reader) {
		r.Open = Open{Split: true, Ghosts: true, Graph: true}
		r.readAll()
		r.History.Taken, r.readings = instrument.Samples, [2]reading{{predicting: true, frames: 1, response: 16 * ms}, {frames: 66, response: 1100 * ms}}
		for i := range r.History.Recent {
			r.History.Recent[i] = sample{RoundTrip: 1100 * ms, Loss: 0.5, Down: 88_000, Budget: 128_000, Age: 888 * ms, Buffer: -888 * ms, Lead: -888 * ms, Depth: 128}
		}
		r.View.Stats.Journey = client.Journey{Click: 111 * ms, Uplink: 555 * ms, Wait: 111 * ms, Tick: 33 * ms, Downlink: 555 * ms, Buffer: 222 * ms, Frame: 16 * ms, Whole: 1603 * ms}
		for _, r.Large = range []Part{Graph, Field} {
			r.readAll()
		}
		if r.touch() {
			_, buttons := r.read(Graph)
			_, more := r.read(LeftBanner)
			r.expectButtons(append(buttons, more...), For(input.ToggleGraph), For(input.ToggleSplit), Button{Role: SaveCSV, Index: int(Graph)})
		}
		r.Help = true
		for _, r.View.Rules.Kinds = range []*game.Kinds{game.BuiltinKinds(), busiest(r.T).View.Rules.Kinds} {
			if words, _ := r.read(Help); strings.Contains(words, "Shift") == r.touch() {
				r.Error("the help is for another device")
			}
		}
	})
}

func TestEveryStepOfARollbackFits(t *testing.T) {
	rollback := &online.Rollback{Units: []game.UnitID{123}, Kinds: []game.Kind{game.Bulwark}, Error: 12.34, Steps: make([]online.RollbackStep, 14)}
	for i := range rollback.Steps {
		along := 100 + float64(i)/10
		rollback.Steps[i] = online.RollbackStep{Tick: predict.Tick(53_000 + i), Predicted: []predict.Vec{{X: along, Y: 100}}, Replayed: []predict.Vec{{X: along, Y: along}}}
	}
	rollback.Steps[2].Orders = []game.Order{{Verb: game.AttackMove}}
	eachWindow(t, func(r reader) {
		r.Inspector = true
		for _, r.View.Predicting = range []bool{false, true} {
			r.read(Inspector)
		}
		for _, step := range []int{0, 1, 2, 13} {
			r.Rollback = instrument.Inspector{Rollback: rollback, Step: step, Held: step > 0}
			_, buttons := r.read(Inspector)
			r.expectButtons(buttons, For(input.StepBack), For(input.StepOn), Button{Role: HoldRollback})
		}
	})
}

func TestAllThatGoesWithThePanesFits(t *testing.T) {
	const ms = time.Millisecond
	you := online.Party{Clocks: online.Clocks{Player: 1, Source: online.Reported}, Kind: game.Lancer}
	other := online.Party{Clocks: online.Clocks{Player: 2, Source: online.Estimated}, Kind: game.Bulwark}
	age := online.Age{Downlink: 111 * ms, Buffer: 111 * ms, Click: 11 * ms, Uplink: 111 * ms, Wait: 33 * ms}
	overrun := online.Overrun{Downlink: 111 * ms, Lead: 222 * ms}
	incidents := []online.Incident{
		{},
		{Kind: online.Gunfire, Tick: 7, Shooter: other, Target: you, Hit: true, Killed: true},
		{Kind: online.Aimed, Tick: 8, Shooter: you, Target: other, Age: age, Rewind: 200 * ms, Overrun: overrun, Actual: predict.Vec{X: 2}},
		{Kind: online.Corrected, Tick: 9, Target: you, Cause: online.Fighting, Overrun: overrun, Tested: predict.Vec{X: 2}},
	}
	eachWindow(t, func(r reader) {
		for i, source := range []online.Source{online.Unplayed, online.Script, online.Estimated, online.Bot, online.Reported} {
			in := incidents[i%len(incidents)]
			r.openSides(in, source)
			r.Replay, r.Sides.Frozen = source == online.Reported, i > 1 && in.Kind != 0
			if r.readAll(); r.touch() && in.Kind != 0 {
				words, buttons := r.read(Chips)
				r.expectWhole(words, strings.Join(new(r.Sides.Tell(&in).Lines)[:], ""))
				r.expectButtons(buttons, For(input.ToggleSides), Button{Role: Freeze}, Button{Role: Explain, Index: instrument.Listed - 1}, Button{Role: NextPlayer, Index: OtherPane})
			}
		}
	})
}

func TestAFingerGoesRoundTheOpenInstrumentsAndFoldsThemAway(t *testing.T) {
	r := newReader(t, pixel.Pt(360, 640))
	r.Lesson, r.Open = &Lesson{Title: "Snap", Text: strings.Repeat("many words ", 60), Knob: knob.TCP}, Open{Graph: true, Panel: true}
	for _, part := range []Part{LessonCard, Graph, Knobs} {
		if !r.tap(part, nextInDock) {
			t.Fatalf("part %d did not come up", part)
		}
	}
	atStart := func() bool {
		r.Arrange(r.window)
		b, _ := r.Layout.cards[LessonCard].(*booklet)
		return b.on == b.pages[0]
	}
	if r.tap(LessonCard, turnPage); atStart() {
		t.Error("the page did not turn")
	}
	if r.Lesson.Text += "flipped"; !atStart() {
		t.Error("another text is not read from its start")
	}
	before := r.Layout.Stage()
	r.tap(LessonCard, foldDock)
	if _, buttons := r.read(LessonCard); !slices.Contains(buttons, For(input.FlipSwitch)) || r.Layout.Stage().Size().Y < before.Size().Y+100 {
		t.Errorf("folded, the scene has %v and the card %+v", r.Layout.Stage(), buttons)
	}
	r.Browse(&input.State{Pressed: input.Actions(0).With(input.ToggleInspector)}, r.Layout)
	r.Inspector = true
	if _, buttons := r.read(Inspector); !slices.Contains(buttons, Button{Role: HoldRollback}) {
		t.Error("an instrument that has just been opened is folded")
	}
	r.openSides(online.Incident{Kind: online.Aimed, Tick: 9, Shooter: online.Party{Kind: game.Lancer}}, online.Bot)
	if r.Sides.Frozen = true; !r.tap(Chips, nextInDock) || !r.tap(Graph, nextInDock) {
		t.Error("a chosen incident does not come up, or cannot be left")
	}
}
