package browser

import (
	"encoding/base64"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"syscall/js"

	"example.com/headstart/net/webapi"
)

// loadedAt is the end of the address with which the page was loaded, since [TakeBookmark] asks at the start.
var loadedAt = sync.OnceValue(webapi.Query)

// bookmarkKey differs for each address, so that a new invite or a link to a lesson does not lead back into an old match.
// A new invite changes the hash before this page goes, so that is not read again, unless it has been dropped.
func bookmarkKey() string {
	address := loadedAt()
	if now := webapi.Query(); !strings.Contains(now, "#") {
		address = now
	}
	return "headstart/bookmark/" + webapi.Folder() + address
}

// LeaveBookmarks stores what mark returns whenever the page may be about to go. A phone
// discards a hidden page with no further word, so hiding and showing count too. Mark must not wait for the browser.
func LeaveBookmarks(mark func() []byte) {
	leave := js.FuncOf(func(js.Value, []js.Value) any {
		if err := webapi.OfTab.Set(bookmarkKey(), base64.StdEncoding.EncodeToString(mark())); err != nil {
			slog.Warn("a reload would lose the match", "cause", err)
		}
		return nil
	})
	js.Global().Call("addEventListener", "pagehide", leave)
	js.Global().Call("addEventListener", "visibilitychange", leave)
}

// TakeBookmark returns the last that was left, or nil. It is given only once, so one that breaks the game does not trap the tab.
func TakeBookmark() []byte {
	text, err := webapi.OfTab.Get(bookmarkKey())
	if text == "" || err != nil {
		return nil
	}
	mark, err := base64.StdEncoding.DecodeString(text)
	if err = errors.Join(err, webapi.OfTab.Set(bookmarkKey(), "")); err != nil {
		slog.Warn("the match from before the reload is lost", "cause", err)
		return nil
	}
	return mark
}
