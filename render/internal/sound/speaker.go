// Package sound synthesises the game's sounds, mixes them and plays them.
//
// A sound is a few tones in recipes.go. Only [Open] touches a device.
package sound

import (
	"sync/atomic"

	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/camera"
)

// Speaker plays sounds. The zero value is silent. Its methods never wait for a
// device, and are for one goroutine.
type Speaker struct {
	mixer atomic.Pointer[mixer] // nil until a device is ready, and for ever if there is none
}

// Open returns at once with a speaker that comes to life when a device is ready.
// With no device it stays silent. Call it once.
func Open() *Speaker {
	s := &Speaker{}
	go s.connect()
	return s
}

// SetVolume takes a volume from 0 to 1. Call it on every frame: a device that
// becomes ready is silent until it is called.
func (s *Speaker) SetVolume(volume float64) {
	if m := s.mixer.Load(); m != nil {
		m.setVolume(volume)
	}
}

// Play plays a sound that has no place.
func (s *Speaker) Play(sound Sound) {
	if m := s.mixer.Load(); m != nil {
		m.play(sound, ahead)
	}
}

// Hear plays a view's events, each from where the camera shows it.
func (s *Speaker) Hear(v *online.View, c *camera.Camera) {
	m := s.mixer.Load()
	if m == nil {
		return
	}
	for _, e := range v.Events {
		sound, least := soundOf(e, v)
		from := placeOf(c.ToScreen(sourceOf(e)), c.Viewport())
		if from.loudness = max(from.loudness, least); from.loudness > 0 {
			m.play(sound, from)
		}
	}
}
