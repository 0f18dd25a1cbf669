package sound

import (
	"sync"

	"example.com/headstart/internal/launch/browser"
)

// connect loads the sounds once the page begins to ask for sound, which may be never.
func (s *Speaker) connect() {
	load := sync.OnceFunc(s.load)
	browser.OfferSound(sampleRate, func(frames []byte) {
		load()
		_, _ = s.Read(frames) // it cannot fail
	})
}
