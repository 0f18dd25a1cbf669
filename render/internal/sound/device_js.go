package sound

import "example.com/headstart/internal/launch/browser"

// connect gives s a mixer once the page begins to ask for sound, which may be never.
func (s *Speaker) connect() {
	browser.OfferSound(sampleRate, func(frames []byte) {
		if s.mixer.Load() == nil {
			s.mixer.Store(newMixer())
		}
		_, _ = s.mixer.Load().Read(frames) // it cannot fail
	})
}
