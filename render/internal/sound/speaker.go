// Package sound synthesises the game's sounds, mixes them and plays them.
//
// A sound is a few tones in recipes.go. Only [Open] touches a device.
package sound

import (
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"

	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/camera"
)

// The two buffers between the mixer and the ear. They are short because an
// order's sound is part of its answer; the mixer's must outlast one gulp of the device's.
const (
	deviceBuffer = 30 * time.Millisecond
	mixerBuffer  = 40 * time.Millisecond
)

// Speaker plays sounds. The zero value is silent. Its methods never wait for a
// device, and are for one goroutine.
type Speaker struct {
	output atomic.Pointer[output] // nil until a device is ready, and for ever if there is none
}

type output struct {
	mixer  *mixer
	player *oto.Player // it stops if it is collected
}

// Open returns at once with a speaker that comes to life when a device is ready.
// With no device it stays silent. Call it once.
//
// It uses oto directly, because the engine's own audio ends a game that has no device.
func Open() *Speaker {
	s := &Speaker{}
	go func() {
		hushDriver()
		device, ready, err := oto.NewContext(&oto.NewContextOptions{
			SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE,
			BufferSize: deviceBuffer, ApplicationName: "Headstart",
		})
		if err != nil {
			return
		}
		if <-ready; device.Err() != nil {
			return
		}
		m := newMixer()
		player := device.NewPlayer(m)
		player.SetBufferSize(int(framesIn(mixerBuffer)) * frameSize)
		player.Play()
		s.output.Store(&output{m, player})
	}()
	return s
}

// SetVolume takes a volume from 0 to 1. Call it on every frame: a device that
// becomes ready is silent until it is called.
func (s *Speaker) SetVolume(volume float64) {
	if out := s.output.Load(); out != nil {
		out.mixer.setVolume(volume)
	}
}

// Play plays a sound that has no place.
func (s *Speaker) Play(sound Sound) {
	if out := s.output.Load(); out != nil {
		out.mixer.play(sound, ahead)
	}
}

// Hear plays a view's events, each from where the camera shows it.
func (s *Speaker) Hear(v *client.View, c *camera.Camera) {
	out := s.output.Load()
	if out == nil {
		return
	}
	for _, e := range v.Events {
		sound, least := soundOf(e, v)
		from := placeOf(c.ToScreen(sourceOf(e)), c.Viewport())
		if from.loudness = max(from.loudness, least); from.loudness > 0 {
			out.mixer.play(sound, from)
		}
	}
}
