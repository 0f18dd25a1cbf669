package hud

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// busiest returns a state that has every standing panel, at its largest.
func busiest(t *testing.T) *State {
	t.Helper()
	terrain, err := game.NewTerrain(96, 64, nil)
	if err != nil {
		t.Fatal(err)
	}
	kinds, err := game.LoadKinds("../../../game/testdata/version1/units.toml")
	if err != nil {
		t.Fatal(err)
	}
	rules := &game.Rules{Terrain: terrain, Kinds: kinds, Starts: make([]game.Vec, game.MaxPlayers), Wells: make([]game.Vec, game.MaxWells)}
	v := &online.View{Player: 1, Rules: rules, Planned: game.Economy{Queued: game.MaxQueue}, Following: online.Reckon}
	for _, kind := range slices.Sorted(slices.Values(kinds.All())) {
		v.Units = append(v.Units, online.Unit{ID: game.UnitID(kind + 1), Player: 1, Kind: kind})
	}
	s := &State{
		Layout: &Layout{}, View: v, HasCore: true, Selection: &selection.Selection{}, Groups: &selection.Groups{},
		Alerts: make([]alert.Alert, alert.Shown), Refused: QueueFull, Now: time.Unix(1, 0), Instruments: Instruments{History: &instrument.History{}},
	}
	s.Time = Time{Alone: true, Paused: true}
	s.Selection.All(v)
	s.Ability = new(casting.Roster).Choose(v, s.Selection, false)
	s.Hint.Update(v, 0, s.Now)
	return s
}

func TestNothingOverlapsOrLeavesTheWindow(t *testing.T) {
	s := busiest(t)
	rapid.Check(t, func(t *rapid.T) {
		s.Device.Scale = rapid.SampledFrom([]float64{1, 1.25, 1.5, 2}).Draw(t, "scale factor")
		s.UIScale = rapid.Float64Range(0.8, 1.5).Draw(t, "UI scale")
		other := pixel.Pt(float64(rapid.IntRange(720, 3840).Draw(t, "width")), float64(rapid.IntRange(480, 2160).Draw(t, "height")))
		for _, size := range []pixel.Point{{X: 720, Y: 480}, {X: 1280, Y: 720}, other} {
			window, l := size.Scale(s.Device.Scale).Round(), s.Layout
			s.Cursor, s.Help = pixel.Point{}, false
			s.Arrange(window)
			for part := Netcode; part < parts; part++ {
				if l.Rect(part).Empty() && (part < Help || part >= Toast) {
					t.Fatalf("%v: part %d is missing", window, part)
				}
			}
			for i := range l.buttons {
				b := l.buttons[i]
				r := l.pixels(b.part, b.rect)
				for _, s.Cursor = range []pixel.Point{r.Min, r.Max.Sub(pixel.Pt(1, 1))} {
					s.Arrange(window)
					if part, got := l.At(s.Cursor); part != b.part || got != b.Button {
						t.Fatalf("%v: a corner of %+v is taken for %+v", window, b.Button, got)
					}
					expectApart(t, l, window)
				}
			}
			s.Help = true
			s.Arrange(window)
			expectApart(t, l, window)
		}
	})
}

func expectApart(t *rapid.T, l *Layout, window pixel.Point) {
	for part := range parts {
		r := l.Rect(part)
		if r.Min.X < 0 || r.Min.Y < 0 || r.Max.X > window.X || r.Max.Y > window.Y {
			t.Fatalf("%v: part %d is at %v", window, part, r)
		}
		for other := range part {
			if r.Overlaps(l.Rect(other)) {
				t.Fatalf("%v: parts %d and %d overlap", window, part, other)
			}
		}
	}
}

func TestAScenarioHidesWhatDoesNotApply(t *testing.T) {
	s := busiest(t)
	s.HasCore, s.View.Rules.Starts, s.View.Rules.Wells = false, nil, nil
	s.Arrange(pixel.Pt(1280, 720))
	for part, shown := range map[Part]bool{TopBar: false, Production: false, Minimap: true, Selection: true} {
		if s.Layout.Rect(part).Empty() == shown {
			t.Errorf("part %d: shown is %v", part, !shown)
		}
	}
}
