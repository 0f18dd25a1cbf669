package render

import (
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// watch opens the viewer on a replay, which it closes in the end. Given an error, it shows that.
func (s *shell) watch(r *online.Replay, err error) {
	s.closeViewer()
	if err == nil {
		s.viewer, err = newViewer(r, s.batch)
	}
	if err != nil {
		s.closeViewer()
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

// runViewer runs the viewer's frame.
func (s *shell) runViewer(in input.State, size pixel.Point, theme ui.Theme, now time.Time) {
	v := s.viewer
	v.camera.edgeScroll = s.store.EdgeScroll
	if err := v.update(in, s.screens.Covering(), size, theme, now); err != nil {
		s.watch(nil, err)
		return
	}
	if v.audible() {
		s.speaker.Hear(v.view, v.camera.Camera)
	}
	switch {
	case v.wants.Has(input.Menu):
		s.screens.ShowViewerMenu()
	case v.wants.Has(input.ToggleHelp):
		s.screens.ShowViewerKeys()
	}
}
