package render

import (
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

var chip = hud.Button{Role: hud.OpenCards}

func (m *table) expectCards(t *testing.T, shown bool) {
	t.Helper()
	if netcode, link := !m.layout.Rect(hud.Netcode).Empty(), !m.layout.Rect(hud.Link).Empty(); netcode != shown || link != shown {
		t.Errorf("the cards are shown: %t and %t, want %t", netcode, link, shown)
	}
}

func TestTheChipOpensAndClosesTheCards(t *testing.T) {
	for _, window := range []pixel.Point{{X: 1280, Y: 720}, {X: 360, Y: 640}, {X: 640, Y: 360}} {
		m := start(t)
		m.window = window
		for _, shown := range []bool{false, true, false} {
			m.play(input.State{})
			m.expectCards(t, shown)
			m.clickOn(t, chip)
		}
	}
}

func TestAnInstrumentsKeyOpensTheCardsAndTheChipClosesBoth(t *testing.T) {
	m := start(t)
	m.play(press(input.ToggleGraph))
	m.expectCards(t, true)
	m.play(press(input.ToggleGraph))
	m.expectCards(t, false)

	m.play(press(input.ToggleGraph, input.ToggleGhosts))
	m.clickOn(t, chip)
	if m.expectCards(t, false); m.instruments.anyOpen() {
		t.Errorf("%+v is still open", m.instruments.Open)
	}
}

func TestOnAPhoneTheCardsMakeWayForAnInstrument(t *testing.T) {
	m := start(t)
	m.window = pixel.Pt(360, 640)
	m.play(input.State{})
	m.clickOn(t, chip)
	m.clickOn(t, hud.For(input.ToggleGraph))
	if m.expectCards(t, false); m.layout.Rect(hud.Graph).Empty() {
		t.Error("the graph is not shown")
	}
}

func TestTheLinkKeysWorkOnlyWhileTheInstrumentsAreOpen(t *testing.T) {
	before := link.Conditions{RTT: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}
	for key := range input.Count {
		if !linkKeys.Has(key) {
			continue
		}
		for name, c := range map[string]struct {
			prepare func(*table)
			works   bool
		}{
			"closed":        {func(*table) {}, false},
			"closed again":  {func(m *table) { m.clickOn(t, chip); m.clickOn(t, chip) }, false},
			"by the chip":   {func(m *table) { m.clickOn(t, chip) }, true},
			"by a key":      {func(m *table) { m.play(press(input.ToggleGhosts)) }, true},
			"in a scenario": {func(m *table) { m.instruments.staged = true }, true},
			"in a sandbox":  {func(m *table) { m.view.Rules.Starts = nil }, true},
		} {
			m := start(t)
			m.instruments.link.Set(before)
			c.prepare(m)
			m.play(press(key, input.TogglePrediction))
			s := m.status()
			if worked := s.Link != before || s.CutFor > 0; worked != c.works || (s.Refused == hud.InstrumentsClosed) == c.works {
				t.Errorf("%s, %s: the link is %+v, and the refusal %+v", key.Name(), name, s.Link, s.Refused)
			}
			if m.view.Predicting {
				t.Errorf("%s: prediction was not toggled", name)
			}
		}
	}
}

func TestTheCameraBringsEveryCornerOfTheMapOutFromUnderThePanels(t *testing.T) {
	kinds, err := game.LoadKinds("../game/testdata/version1/units.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, window := range []pixel.Point{{X: 1280, Y: 720}, {X: 720, Y: 480}, {X: 360, Y: 640}, {X: 640, Y: 360}} {
		m := start(t)
		m.window, m.view.Rules.Kinds = window, kinds
		m.instruments.cards = window.X >= 720
		m.hint.Dismiss(m.now)
		m.play(press(input.SelectArmy), input.State{})
		size := mapSize(m.view)
		for _, corner := range [...][2]float64{{0, 0}, {size.X, 0}, {0, size.Y}, {size.X, size.Y}} {
			place := at(corner[0], corner[1])
			m.camera.LookAt(place)
			if m.play(input.State{}); !m.camera.inSight(place) {
				t.Errorf("in %v, %v stays hidden at %v", window, place, m.camera.ToScreen(place))
			}
		}
	}
}
