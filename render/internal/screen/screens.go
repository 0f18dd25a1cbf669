// Package screen is all that surrounds a match: the title, the lobby, the menu,
// the settings and the result.
//
// Each is a page. Pages form a stack, of which only the top one is shown; with
// none, the match has the window. A page starts and ends nothing: it makes a
// [Request] of the game, or asks a [Host].
package screen

import (
	"cmp"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/shelf"
	"example.com/headstart/render/internal/ui"
)

// Request is what the player has asked of the game.
type Request uint8

// The requests.
const (
	Nothing Request = iota
	Play            // the match that [Screens.Chosen] describes
	Sandbox
	Lessons    // the list of them
	Lesson     // the one that [Screens.ChosenLesson] names
	Join       // the host that [Screens.Login] names
	Share      // a host of the player's own, as [Screens.Login] describes it
	Abort      // whichever of those two is under way
	Watch      // the replay that [Screens.ChosenReplay] names
	Continue   // the same, from its end
	ChooseFile // a replay, with the browser's help
	WatchThis  // the replay of the match that has just ended
	Download   // the same
	PlayOn     // the match that [Screens.Commanded] describes
	Resign
	Rematch
	Leave // the host
	Quit
)

type page interface {
	// show lays the page out on the form, and acts on what the player did to it.
	show(s *Screens, f *form) Request
}

// Screens is the stack of pages. It reads no device and no clock.
type Screens struct {
	store *settings.Store
	form  form
	stack []page

	title    *title
	lesson   *scenario.Scenario // that was last chosen
	connect  connect
	online   *stay        // nil unless other people may be there
	parked   *stay        // the player's own host, which runs on behind a lesson
	view     *online.View // nil outside a match
	panels   []pixel.Rect // the HUD's
	verdict  verdict
	inLesson bool
	toast    toast
	copied   copiedLink

	choseLanguage bool

	shelf      *shelf.Shelf
	unsaved    toast
	replay     string            // the path that was last chosen
	commanded  Match             // that was last asked for
	recorded   bool              // the session's matches are
	aftermath  *playback.Outline // of the match, once it is over and its replay has come
	spectating bool              // the viewer shows the session's match
}

// New returns screens with no page up. They draw through a batch, which may be
// nil if they are never drawn. The title starts from preset, if that has a Setup, and
// otherwise from the last match chosen.
func New(batch *paint.Batch, store *settings.Store, preset Match) (*Screens, error) {
	t, err := newTitle(&store.Settings, preset)
	return &Screens{store: store, shelf: shelf.New(""), form: form{pen: ui.NewPen(batch), clipboard: systemClipboard()}, title: t, connect: newConnect(&store.Settings)}, err
}

// ShowTitle puts up the title in place of all else.
func (s *Screens) ShowTitle() {
	s.ShowMatch()
	s.title.starting, s.online = Nothing, nil
	s.push(s.title)
}

// ShowMatch takes down every page, for a match that is starting. A line of chat that is half typed keeps the keyboard.
func (s *Screens) ShowMatch() {
	s.stack, s.view, s.verdict = nil, nil, verdict{}
	clear(s.form.leaves)
	if o := s.online; o != nil && len(o.chat.draft.text) > 0 {
		o.chat.open = true
	}
}

// GoOffline is for a session with nobody else in it, which may be a lesson.
func (s *Screens) GoOffline(lesson bool) {
	if lesson && s.online.hosting() {
		s.parked = s.online
	}
	s.online, s.inLesson, s.connect.asked = nil, lesson, Nothing
}

// ReturnToHost puts up the lobby of the player's own host again, after a lesson.
func (s *Screens) ReturnToHost() {
	s.online, s.parked, s.inLesson = cmp.Or(s.parked, s.online), nil, false
	s.ShowLobby()
}

// SetRecorded says whether the session's matches are being written to the shelf.
func (s *Screens) SetRecorded(recorded bool) { s.recorded = recorded }

// ShowMenu puts up a match's menu, or its result if it has one.
func (s *Screens) ShowMenu() {
	if s.verdict.result != nil {
		s.push(s.verdict.result)
	} else {
		s.push(menu{})
	}
}

// Chosen returns the match that the title describes.
func (s *Screens) Chosen() Match { return Match{Setup: new(s.title.Setup), Bots: s.title.Bots} }

// Covering reports whether a page is up, and so has the input.
func (s *Screens) Covering() bool { return len(s.stack) > 0 && s.viewerAt() != len(s.stack)-1 }

// Clicked reports whether the last update used a widget.
func (s *Screens) Clicked() bool { return s.form.clicked }

// Update runs one frame, in a window of a size in pixels.
func (s *Screens) Update(in input.State, window pixel.Point, theme ui.Theme, now time.Time) (r Request) {
	s.form.begin(in, window, theme, now)
	s.choseLanguage = false
	if s.online != nil {
		s.online.follow(s, &s.form)
	}
	if s.Covering() {
		overMatch := len(s.form.placed)
		r = s.top().show(s, &s.form)
		if s.form.end(); s.online != nil && s.online.chat.open {
			s.form.raise(overMatch)
		}
	}
	s.connect.nearby.keepLooking(s.top() == page(&s.connect) && s.connect.home == "" && s.connect.asked == Nothing)
	if s.online != nil && s.form.clicked {
		s.online.chat.forgetRefusals()
	}
	toastAt := ui.Anchor{X: 0.5, Y: 0.3} // below a match's score
	if s.Covering() {
		toastAt.Y = 0 // above a page's controls
	}
	s.toast.show(&s.form, toastAt, "trouble.settings", s.store.Err())
	s.unsaved.show(&s.form, toastAt, "trouble.unsaved", s.shelf.Unsaved)
	s.copied.show(&s.form, toastAt)
	s.form.clipboard.toast.show(&s.form, toastAt, "trouble.clipboard", s.form.clipboard.err)
	return r
}

// Draw draws over what is behind the pages: a match, or the [Parade].
func (s *Screens) Draw(screen paint.Target) {
	if s.Covering() && s.top() != page(s.title) {
		batch := s.form.pen.Batch
		batch.Fill(pixel.Rect{Max: s.form.window}, palette.Void.Fade(0.55))
		batch.Flush(screen, paint.Crisp)
	}
	s.form.draw(screen)
}

// top returns the page that is shown, or nil.
func (s *Screens) top() page {
	if !s.Covering() {
		return nil
	}
	return s.stack[len(s.stack)-1]
}

func (s *Screens) push(p page) { s.stack = append(s.stack, p) }
func (s *Screens) pop()        { s.stack = s.stack[:len(s.stack)-1] }
