//go:build !js

package sound

import (
	"time"

	"github.com/ebitengine/oto/v3"
)

// The two buffers between the mixer and the ear. They are short because an
// order's sound is part of its answer; the mixer's must outlast one gulp of the device's.
const (
	deviceBuffer = 30 * time.Millisecond
	mixerBuffer  = 40 * time.Millisecond
)

// player is kept because it stops if it is collected.
var player *oto.Player

// connect loads the sounds once a device is ready to play them, which may be never.
// It uses oto directly, because the engine's own audio ends a game that has no device.
func (s *Speaker) connect() {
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
	s.load()
	player = device.NewPlayer(s)
	player.SetBufferSize(int(framesIn(mixerBuffer)) * frameSize)
	player.Play()
}
