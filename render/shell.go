package render

import (
	"cmp"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/shelf"
	"example.com/headstart/render/internal/sound"
	"example.com/headstart/render/internal/ui"
)

var fanfares = map[screen.Outcome]sound.Sound{screen.Victory: sound.Victory, screen.Draw: sound.Draw, screen.Defeat: sound.Defeat}

// noInput is what a match gets while a page covers it: the cursor is on nothing.
var noInput = input.State{Cursor: pixel.Pt(-1, -1)}

// shell leads from the title through lobbies and matches and back. Like a match, it reads no device and no clock.
type shell struct {
	sessions *sessions
	store    *settings.Store
	screens  *screen.Screens
	speaker  *sound.Speaker
	batch    *paint.Batch
	onFrame  func(*online.View)

	shelf      *shelf.Shelf
	viewer     *viewer     // nil unless a replay has the window; the session goes on behind it
	continuing bool        // the replay that is being opened is to be played on
	explored   *fog.Survey // of the replay that the session which is starting plays on from, or nil
	reopening  *bookmark   // that the session which is starting plays on from, or nil
	aftermath  aftermath
	broadcast  *broadcast // the session's latest, or nil
	unseen     bool       // the viewer has yet to go on to that

	match *match // nil at the title and in the lobby
	bench *bench // the session's

	syllabus syllabus
	page     string // where the links that the player copies lead, or empty

	clicks    input.Clicks
	clickedOn *frame // of the match or the viewer that had the last first click; nil for a page

	hidden  bool // the page is out of sight
	dropped bool // the current session has failed
	quit    bool
}

func newShell(options Options, sessions *sessions, store *settings.Store, batch *paint.Batch, speaker *sound.Speaker) (*shell, error) {
	screens, err := screen.New(batch, store, options.Preset)
	if err != nil {
		return nil, err
	}
	if options.Name != "" {
		screens.SetName(options.Name)
	}
	s := &shell{sessions: sessions, store: store, screens: screens, speaker: speaker, batch: batch, shelf: shelf.New(options.ReplayFolder), onFrame: options.OnFrame}
	s.syllabus = syllabus{folder: options.Lessons}
	s.page = options.Page
	screens.SetHome(options.Home)
	screens.SetBrowse(options.Browse)
	screens.SetShelf(s.shelf)
	screens.SetMapFolder(options.MapFolder)
	if options.Login.Address != "" {
		screens.SetLogin(options.Login)
	}
	if options.Session == nil {
		if screens.ShowTitle(); options.Refusal != nil {
			screens.ShowRefusal(options.Refusal)
		}
		if options.Replay != nil {
			s.watch(options.Replay, nil)
		}
		if options.Bookmark != nil {
			s.reopen(options.Bookmark)
		}
		return s, nil
	}
	// The session was made before the settings were read.
	if options.Name == "" && store.Name != "" && options.Session.Client.Lobby().Open {
		options.Session.Client.Lobby().Rename(store.Name)
	}
	s.enter(options.Session)
	return s, nil
}

// update runs one frame.
func (s *shell) update(in input.State, size pixel.Point, theme ui.Theme, now time.Time) {
	forMatch, forScreens := s.route(in, now)
	if session, err := s.sessions.poll(); err != nil {
		s.match, s.explored, s.reopening = nil, nil, nil
		s.returnToHost()
		s.cannotStart(err)
	} else if session != nil {
		s.enter(session)
	}
	if parked := s.sessions.parked; parked != nil {
		parked.Client.Frame() // which keeps up with its lobby
	}
	if o := s.shelf.Poll(); o != nil {
		s.opened(o)
	}
	if s.sessions.current != nil && !s.dropped {
		s.spectate(now)
	}
	if s.screens.Spectate(nil); s.viewer != nil {
		s.runViewer(forMatch, size, theme, now)
		forMatch = noInput
	}
	if s.sessions.current != nil {
		s.play(forMatch, pixel.Rect{Max: size}, now)
		s.receive()
		s.watchConnection()
	}
	if s.match != nil && s.match.wantsChat {
		s.screens.OpenChat()
	}
	if s.match != nil && s.match.wantsLesson != 0 {
		s.stepLessons(s.match.wantsLesson)
	}
	s.grant(s.screens.Update(forScreens, size, theme, now))
	if !s.screens.Watching() {
		s.closeViewer()
	}
	if m := s.match; m != nil { // once it is over there is nothing to miss, and a rematch needs the clock
		s.bench.tempo.hold((s.hidden || m.help || s.screens.Covering() || s.viewer != nil) && !m.view.Status.Result.Over())
	}
	s.store.Save()

	s.speaker.SetVolume(s.store.Volume.Share())
	if s.screens.Clicked() {
		s.speaker.Play(sound.Click)
	}
}

// route gives a key or a click to the match (or the viewer) or to the screens, never to both. The rest
// of a double click goes where its first click went, or nowhere.
func (s *shell) route(in input.State, now time.Time) (forMatch, forScreens input.State) {
	var target *frame
	switch {
	case s.screens.Covering():
	case s.viewer != nil:
		target = s.viewer.frame
	case s.match != nil:
		target = s.match.frame
	}
	if s.clicks.Again(in, now) {
		in.Left.Pressed = target == s.clickedOn
	} else if in.Left.Pressed {
		s.clickedOn = target
	}
	switch {
	case target == nil:
		return noInput, in
	case s.screens.Chatting(in):
		return in.Mouse(), in.Keyboard()
	default:
		return in, input.State{Cursor: in.Cursor}
	}
}

// closeWindow quits, unless the player has something to lose by that and must be asked.
func (s *shell) closeWindow() {
	if s.dropped {
		s.quit = true
	} else {
		s.grant(s.screens.AskToQuit())
	}
}

// enter shows a session that has just started.
func (s *shell) enter(session *Session) {
	s.match, s.bench, s.broadcast, s.dropped = nil, newBench(session, &s.syllabus), nil, false
	s.bench.explored, s.explored = s.explored, nil
	s.screens.SetRecorded(session.Recorded)
	s.page = cmp.Or(pageOf(session), s.page)
	if joined := cmp.Or(session.Address, session.Page); joined != "" {
		address, _ := lobby.CutInvite(joined) // its room will be gone
		s.store.Recent.Add(address)
	}
	if session.Address != "" || session.Client.Lobby().Open {
		l := session.Client.Lobby()
		s.screens.GoOnline(&l.State, l, session.Address, session.Invitations)
		if session.Hosting != nil {
			s.screens.OpenRoom(session.Hosting)
		}
	} else {
		s.screens.GoOffline(s.bench.lesson != nil)
	}
}

// play runs the session's frame, in a match or in the lobby.
func (s *shell) play(in input.State, viewport pixel.Rect, now time.Time) {
	session, before := s.sessions.current, s.match
	starting := before == nil
	if starting && session.Client.Frame() == nil {
		return
	}
	if before != nil {
		playing := before.number
		before.camera.edgeScroll = s.store.EdgeScroll
		if before.update(&in, viewport, now); before.hintsOver {
			s.store.Hints = false
		}
		starting = before.number != playing
	}
	if starting {
		s.bench.tempo.restarting = false
		s.match = newMatch(session.Client, session.Link, s.bench, s.onFrame)
		if !s.store.Hints || s.bench.explored != nil { // they are for the opening of a match
			s.match.hint.Dismiss(now)
		}
		if before != nil && session.Scenario != nil { // the same scene starts over, so the view stays put
			s.match.camera.Camera, s.match.camera.centred, s.match.help = before.camera.Camera, true, before.help
			s.match.layout = before.layout // which says what the scene has room for
		} else {
			s.screens.ShowMatch()
			s.speaker.Play(sound.Begin)
		}
		s.match.update(new(noInput), viewport, now)
		if m := s.match; s.bench.explored != nil && m.view != nil {
			m.fog.Recall(s.bench.explored, m.view.Player, game.Tick(m.view.OwnTick))
		}
		s.reopened()
	}
	if s.match.left {
		s.match = nil
		s.screens.ShowLobby()
		return
	}
	for _, c := range s.match.cues {
		if c != sound.Alert || !s.match.view.Watching {
			s.speaker.Play(c)
		}
	}
	if s.viewer == nil && !s.match.retake.on {
		s.speaker.Hear(s.match.view, s.match.camera.Camera)
	}

	s.screens.KeepClearOf(panelsOf(&s.match.layout))
	if s.dropped {
		return
	}
	if t := &s.match.instruments; t.wantsLink {
		t.wantsLink = false
		s.screens.CopyLink(s.link())
	}
	if s.match.wantsMenu {
		s.screens.ShowMenu()
	}
	if t, change := &s.match.instruments, s.match.instruments.wantsRestart; change != nil {
		s.screens.AskToRestart(say.Text("question.tick_rate"), func() { t.apply(change) })
	}
	if fanfare, decided := fanfares[s.screens.Follow(s.match.view, now)]; decided {
		s.speaker.Play(fanfare)
	}
}

// panelsOf returns where the HUD's panels are, but for those that come and go with the cursor or an alert.
func panelsOf(l *hud.Layout) (panels []pixel.Rect) {
	for part := range hud.Toast {
		if r := l.Rect(part); !r.Empty() && part != hud.Tooltip {
			panels = append(panels, r)
		}
	}
	return panels
}

// watchConnection tells the player, once, that the session has ended for good.
func (s *shell) watchConnection() {
	session := s.sessions.current
	if err := session.Client.Err(); err != nil && !s.dropped {
		if s.dropped, s.broadcast = true, nil; s.viewer != nil && s.viewer.clock.Growing {
			s.screens.CloseViewer()
		}
		s.screens.ShowLost(err, session.Address != "")
	}
}
