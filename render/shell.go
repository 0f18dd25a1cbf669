package render

import (
	"log/slog"
	"time"

	"example.com/headstart/game/scenario"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/sound"
	"example.com/headstart/render/internal/ui"
)

var (
	cueSounds = map[cue]sound.Sound{
		cueSelect: sound.Select, cueMove: sound.Move, cueAttack: sound.Attack, cueBuild: sound.Queue,
		cueCancel: sound.Halt, cueRefused: sound.Refuse, cueAlert: sound.Alert, cueClick: sound.Click,
	}
	fanfares = map[screen.Outcome]sound.Sound{screen.Victory: sound.Victory, screen.Draw: sound.Draw, screen.Defeat: sound.Defeat}
)

// noInput is what a match gets while a page covers it: the cursor is on nothing.
var noInput = input.State{Cursor: pixel.Pt(-1, -1)}

// shell leads from the title through matches and back. Like a match, it reads no device and no clock.
type shell struct {
	sessions *sessions
	store    *settings.Store
	screens  *screen.Screens
	speaker  *sound.Speaker
	onFrame  func(*client.View)

	match  *match // nil at the title
	number int    // the match's, on its connection

	given   *Session // by the caller of Run, who is told if it fails
	dropped bool     // the current session has failed
	lost    error    // why the given one did
	quit    bool
}

func newShell(options Options, sessions *sessions, store *settings.Store, batch *paint.Batch, speaker *sound.Speaker) (*shell, error) {
	var preset *screen.Choice
	if p := options.Preset; p.Setup != nil {
		preset = &screen.Choice{Setup: *p.Setup, Bots: p.Bots}
	}
	screens, err := screen.New(batch, store, preset)
	if err != nil {
		return nil, err
	}
	if options.Session == nil {
		screens.ShowTitle()
	}
	return &shell{sessions: sessions, store: store, screens: screens, speaker: speaker, onFrame: options.OnFrame, given: options.Session}, nil
}

// update runs one frame. Its input goes to the match or to a page, never to both.
func (s *shell) update(in input.State, size pixel.Point, theme ui.Theme, now time.Time) {
	forMatch, forPage := in, input.State{Cursor: in.Cursor}
	if s.screens.Covering() {
		forMatch, forPage = noInput, in
	}
	if err := s.sessions.poll(); err != nil {
		s.cannotStart(err)
	}
	if s.sessions.current != nil {
		s.play(forMatch, pixel.Rect{Max: size}, now)
	}
	s.grant(s.screens.Update(forPage, size, theme, now))
	s.store.Save()

	s.speaker.SetVolume(s.store.Volume.Share())
	if s.screens.Clicked() {
		s.speaker.Play(sound.Click)
	}
}

func (s *shell) play(in input.State, viewport pixel.Rect, now time.Time) {
	session := s.sessions.current
	if s.match != nil {
		s.match.edgeScroll = s.store.EdgeScroll
		s.match.update(&in, viewport, now)
	}
	if s.match == nil || s.match.view.Match != s.number {
		s.match = newMatch(session.Client, session.Link, s.onFrame)
		s.match.update(new(noInput), viewport, now)
		s.number = s.match.view.Match
		s.screens.ShowMatch()
		s.speaker.Play(sound.Begin)
	}
	for _, c := range s.match.cues {
		s.speaker.Play(cueSounds[c])
	}
	s.speaker.Hear(s.match.view, s.match.camera)

	switch err := session.Client.Err(); {
	case s.dropped:
	case err != nil && session == s.given:
		s.dropped, s.lost = true, err
		s.screens.ShowTrouble("Disconnected", err, screen.Quit)
	case err != nil:
		s.dropped = true
		s.screens.ShowTrouble("Disconnected", err, screen.Leave)
	default:
		if s.match.wantsMenu {
			s.screens.ShowMenu()
		}
		if fanfare, decided := fanfares[s.screens.Follow(s.match.view, now)]; decided {
			s.speaker.Play(fanfare)
		}
	}
}

func (s *shell) grant(r screen.Request) {
	switch r {
	case screen.Nothing:
	case screen.Play:
		chosen := s.screens.Chosen()
		s.sessions.start(Match{Setup: &chosen.Setup, Bots: chosen.Bots})
	case screen.Sandbox:
		sandbox, err := scenario.Load("sandbox")
		if err != nil {
			s.cannotStart(err)
			return
		}
		s.sessions.start(Match{Scenario: sandbox})
	case screen.Rematch:
		s.sessions.current.Client.Rematch()
	case screen.Leave:
		s.sessions.leave()
		s.match, s.dropped = nil, false
		s.screens.ShowTitle()
	case screen.Quit:
		s.quit = true
	}
}

func (s *shell) cannotStart(err error) {
	slog.Error("the match could not start", "cause", err)
	s.screens.ShowTrouble("The match could not start", err, screen.Leave)
}
