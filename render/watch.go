package render

import (
	"errors"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/net/record"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/shelf"
	"example.com/headstart/render/internal/ui"
)

// OpenReplay opens a file for [Options.Replay], and checks all of it. Its error names the file and the cause.
func OpenReplay(path string) (*online.Replay, error) { return shelf.ReadFile(path) }

// watch opens the viewer on a replay, which it closes in the end. Given an error, it shows that.
func (s *shell) watch(r *online.Replay, err error) {
	s.closeViewer()
	if err == nil {
		s.viewer, err = newViewer(r, s.batch)
	}
	if err != nil {
		s.closeViewer()
		s.screens.CloseViewer()
		s.screens.ShowBadReplay(err)
		return
	}
	s.screens.ShowViewer()
}

func (s *shell) closeViewer() {
	if s.viewer != nil {
		_ = s.viewer.replay.Close() // it was only read
		s.viewer = nil
	}
}

// open has a replay read in the background, and then watched.
func (s *shell) open(read func() (*online.Replay, error)) {
	s.continuing = false
	s.shelf.Open(read)
}

// opened takes one that has been read. One that cannot be watched leaves all else as it was.
func (s *shell) opened(o *shelf.Opened) {
	if o.Err == nil && s.screens.Busy() {
		o.Err = errors.Join(say.Error("replays.busy"), o.Close())
	}
	if o.Err != nil {
		s.screens.ShowBadReplay(o.Err)
		return
	}
	if s.watch(o.Replay, nil); s.viewer != nil && s.continuing {
		s.viewer.offerToContinue()
	}
}

// runViewer runs the viewer's frame.
func (s *shell) runViewer(in input.State, size pixel.Point, theme ui.Theme, now time.Time) {
	v := s.viewer
	v.camera.edgeScroll = s.store.EdgeScroll
	v.spectating = v.live != nil && s.broadcast != nil && s.broadcast.watched()
	if err := v.update(in, s.screens.Covering(), size, theme, now); err != nil {
		s.watch(nil, err)
		return
	}
	if s.onFrame != nil && s.match == nil {
		s.onFrame(v.view)
	}
	if v.audible() {
		s.speaker.Hear(v.view, v.camera.Camera)
	}
	if v.spectating {
		s.screens.Spectate(v.view)
		s.screens.KeepClearOf(append(panelsOf(&v.layout), v.transport.Panels()...))
	}
	switch {
	case v.wants.Has(input.Menu):
		s.screens.ShowViewerMenu()
	case v.wants.Has(input.ToggleHelp):
		s.screens.ShowViewerKeys()
	case v.wants.Has(input.Chat) && v.spectating:
		s.screens.OpenChat()
	case v.wants.Has(input.ToggleGraph):
		s.screens.ShowGraphs(v.playing())
	case v.wants.Has(input.TakeCommand) && v.spectating:
		v.refuse(hud.StillPlaying)
	case v.wants.Has(input.TakeCommand):
		s.screens.ShowCommand(v.playing())
	}
}

// aftermath is the whole replay that the host sent last.
type aftermath struct {
	sent    *client.Replay
	started time.Time
	outline *playback.Outline // nil if it cannot be read
}

// receive takes in the replay of a match that is over. It saves one that another's host has sent, and reads its graphs.
func (s *shell) receive() {
	session, a := s.sessions.current, &s.aftermath
	select {
	case err := <-session.Unrecorded:
		s.shelf.NotSaved(err)
		s.screens.SetRecorded(false)
	default:
	}
	if sent := session.Client.Replay(); sent != nil && sent.Whole && sent != a.sent {
		*a = aftermath{sent: sent}
		r, err := a.read()
		if err == nil {
			a.started = r.Started
			a.outline, err = playback.NewOutline(r)
		}
		if s.shelf.NotSaved(err); err == nil && session.Local == nil {
			s.shelf.Save(sent.Data, a.started)
		}
	}
	if a.outline == nil || s.match == nil || s.match.view.Match != a.sent.Match {
		s.screens.SetAftermath(nil)
		return
	}
	_, _ = a.outline.Extend() // the graphs go as far as can be read
	s.screens.SetAftermath(a.outline)
}

func (a *aftermath) read() (*online.Replay, error) {
	return shelf.Read(say.Text("replays.hosts"), a.sent.Data)
}

func (a *aftermath) fileName() string {
	return "headstart-" + a.started.Local().Format("2006-01-02-150405") + record.Extension
}

// watchAftermath opens the viewer on the match that has just ended, from the player's side.
func (s *shell) watchAftermath() {
	if s.watch(s.aftermath.read()); s.viewer != nil && s.match != nil {
		s.viewer.from.Player = s.match.view.Player
	}
}
