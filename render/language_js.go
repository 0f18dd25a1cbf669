package render

import (
	"log/slog"
	"sync/atomic"
	"time"

	"example.com/headstart/internal/launch/browser"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/ui"
)

// languagePatience is how long a start waits for its language, which the page has been fetching along with the game.
const languagePatience = 3 * time.Second

var lastAsked atomic.Pointer[say.Language]

// AwaitLanguage gives the page's language a moment to arrive. If it does not, the game starts in English.
func AwaitLanguage() {
	l := say.English
	_ = l.Set(browser.Language()) // another page than the game's own may have any
	select {
	case <-speak(l):
	case <-time.After(languagePatience):
	}
}

// speak changes the language once its messages and its fonts have come, so that no text is ever boxes. Play goes on meanwhile.
func speak(l say.Language) <-chan struct{} {
	done := make(chan struct{})
	lastAsked.Store(&l)
	browser.SetLanguage(string(l))
	go func() {
		defer close(done)
		ui.AwaitFonts(l)
		messages, err := say.Load(l)
		if err != nil {
			slog.Warn("the language cannot be changed", "cause", err)
		} else if *lastAsked.Load() == l {
			messages.Use()
		}
	}()
	return done
}
