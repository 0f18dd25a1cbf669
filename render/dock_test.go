package render

import (
	"testing"
	"time"

	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

var phones = []pixel.Point{{X: 360, Y: 640}, {X: 640, Y: 360}}

func onPhone(m *table, window pixel.Point) *glass {
	m.window = window
	m.play(input.State{}, input.State{})
	return &glass{frame: func(in input.State) { m.frame(moment, in) }}
}

func TestOnAPhoneALessonsSceneIsCentredBesideItsCard(t *testing.T) {
	for _, window := range phones {
		m, host := startLesson(t)
		g := onPhone(m, window)
		look, scene := camera.Tiles(m.instruments.lesson.Look), m.layout.Scene(pixel.Rect{Max: window})
		if off := m.camera.ToScreen(look).Sub(scene.Centre()).Len(); off > 1 || scene.Overlaps(m.layout.Rect(hud.LessonCard)) {
			t.Errorf("%v: the scene is %.0f pixels from the middle of %v", window, off, scene)
		}
		if !m.camera.inSight(look.Add(at(10, 6))) || !m.camera.inSight(look.Sub(at(10, 6))) {
			t.Errorf("%v: the scene's corners are out of sight", window)
		}
		if g.tap(m.layout.Find(hud.For(input.FlipSwitch)).Centre()); host.restarts != 1 || !m.status().Lesson.Flipped {
			t.Errorf("%v: a tap on the switch made %d restarts", window, host.restarts)
		}
	}
}

func TestAFingerDragsASliderAndClosesThePanel(t *testing.T) {
	for _, window := range phones {
		m := start(t)
		m.play(keyDown(input.TogglePanel))
		g := onPhone(m, window)
		track := m.layout.Find(hud.Button{Role: hud.Slider, Knob: knob.RoundTrip})
		g.drag(track.Centre(), track.Centre().Add(pixel.Pt(20, 0)), pixel.Pt(window.X-1, 10))
		if got := m.instruments.link.Conditions().RTT; got != time.Second {
			t.Errorf("%v: a round trip of %v", window, got)
		}
		g.tap(m.layout.Find(hud.For(input.TogglePanel)).Centre())
		if g.wait(moment); m.instruments.Panel || m.camera.Viewport().Size() != window {
			t.Errorf("%v: after Close the field has %v", window, m.camera.Viewport())
		}
		m.expectOrders(t)
	}
}

func TestThePanelAsksForALinkToBeCopied(t *testing.T) {
	m := start(t)
	m.play(keyDown(input.TogglePanel))
	if m.clickOn(t, hud.Button{Role: hud.CopyLink}); !m.instruments.wantsLink {
		t.Error("no link is wanted")
	}
}
