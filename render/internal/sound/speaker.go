// Package sound synthesises the game's sounds, mixes them and plays them.
//
// A sound is a few tones in recipes.go. Only [Open] touches a device.
package sound

import (
	"math/rand/v2"
	"sync"

	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/camera"
)

// Speaker adds up the sounds being played. Its only clock is the count of frames read.
// The zero value is silent. It is safe for concurrent use, and never waits for a device.
type Speaker struct {
	mu    sync.Mutex
	clips []clip // by sound; nil until a device is ready, and for ever if there is none
	drone clip

	now            int64   // frames
	free           []int64 // when each sound may next start
	voices         []voice
	luck           *rand.Rand
	gain, wantGain float64
}

// Open returns at once with a speaker that comes to life when a device is ready.
// With no device it stays silent. Call it once.
func Open() *Speaker {
	s := &Speaker{}
	go s.connect()
	return s
}

// SetVolume takes a volume from 0 to 1. The gain is its square, which is nearer to how it is heard.
func (s *Speaker) SetVolume(volume float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wantGain = volume * volume
}

// Play plays a sound that has no place.
func (s *Speaker) Play(sound Sound) { s.play(sound, ahead) }

// Hear plays a view's events, each from where the camera shows it.
func (s *Speaker) Hear(v *online.View, c *camera.Camera) {
	for _, e := range v.Events {
		sound, least := soundOf(e, v)
		if e.Kind == online.Landed { // is heard from where it lands
			e.From = e.To
		}
		from := placeOf(c.ToScreen(e.From), c.Viewport())
		if from.loudness = max(from.loudness, least); from.loudness > 0 {
			s.play(sound, from)
		}
	}
}
