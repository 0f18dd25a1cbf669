package render

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/selection"
)

// control takes out of a frame's input what is for the view side by side, and reports whether there
// was any. Unless the field is free, as it is not while a cast is aimed, a click there is not for it.
// The match is paused while the panes are frozen, and playing on lets them go.
func (s *sides) control(in *input.State, at *viewpoint, free bool, paused *bool) (used bool) {
	s.frozen = s.frozen && *paused
	frozen := s.frozen
	if used = s.click(in, at, free); s.frozen && !frozen {
		s.wasPaused, *paused = *paused, true
	} else if frozen && !s.frozen {
		*paused = s.wasPaused
	}
	return used
}

func (s *sides) click(in *input.State, at *viewpoint, free bool) (used bool) {
	if at.panes == nil || s.archive == nil {
		return false
	}
	if in.Pressed.Has(input.Cancel) && s.frozen && at.layout.Rect(hud.Sheet).Empty() {
		in.Pressed &^= input.Actions(0).With(input.Cancel)
		s.thaw()
		return true
	}
	part, button := at.layout.At(in.Cursor)
	pane := at.paneAt(in.Cursor)
	if part == hud.Field && (pane < 0 || s.frozen && s.live) { // no order is given on what is not the present
		used = s.frozen && pane >= 0 && (in.Left.Pressed || in.Right.Pressed)
		if in.Left.Pressed, in.Right.Pressed = false, false; used {
			s.thaw()
		}
		return used
	}
	if !in.Left.Pressed || part == hud.Field && !free {
		return false
	}
	switch index, pinned := at.layout.Pinned(in.Cursor); {
	case pinned:
		s.explain(s.docket.Recent[index], at)
	case button.Role == hud.Freeze && s.frozen:
		s.thaw()
	case button.Role == hud.Freeze:
		s.explain(s.shown, at)
	case button.Role == hud.NextPlayer:
		choices := s.choices(button.Index)
		s.seat(button.Index, choices[(slices.Index(choices, s.players[button.Index])+1)%len(choices)])
		s.thaw()
	case part == hud.Field && !s.real(pane):
		unit := selection.Pick(s.panes[pane].view, at.panes[pane].ToMap(in.Cursor))
		if shot, found := s.inquiry.LastShot(unit, game.Tick(s.panes[hud.HostPane].at)); found && unit != 0 {
			s.explain(shot, at)
		}
	default:
		return false
	}
	in.Left.Pressed = false
	return true
}

// choosing reports whether the player is about to click one of the recent incidents. A cursor that has been left there is not.
func (s *sides) choosing(at *viewpoint) bool {
	const patience = 4 * time.Second
	if at.cursor != s.cursor {
		s.cursor, s.moved = at.cursor, at.now
	}
	_, pointing := at.layout.Pinned(at.cursor)
	return (pointing || at.over(hud.Chips)) && s.docket.Recent[0].Kind != 0 && at.now.Sub(s.moved) < patience
}

// choices returns the players that a pane can show.
func (s *sides) choices(pane int) []game.Player {
	if pane == hud.HostPane || pane == hud.OwnPane && s.live {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.seated), func(p game.Player) bool { return pane == hud.OtherPane && p == s.players[hud.OwnPane] })
}

// explain shows an incident, and stops the panes at it if the archive still has its time.
func (s *sides) explain(in online.Incident, at *viewpoint) {
	s.shown = in
	s.frozen = !s.expired()
	parties := slices.DeleteFunc([]game.Player{in.Shooter.Player, in.Target.Player}, func(p game.Player) bool { return !slices.Contains(s.seated, p) })
	for _, p := range parties {
		switch {
		case slices.Contains(s.players[:], p):
		case !slices.Contains(parties, s.players[hud.OtherPane]):
			s.seat(hud.OtherPane, p)
		case !s.live:
			s.seat(hud.OwnPane, p)
		}
	}
	own := at.panes[hud.OwnPane]
	if inner := own.Viewport().Grow(-own.Viewport().Size().Y / 6); !inner.Contains(own.ToScreen(in.Actual)) {
		at.LookAt(in.Actual)
	}
}

// expired reports whether a live archive no longer has what led up to the incident that is shown.
func (s *sides) expired() bool {
	first, _ := s.archive.Ticks()
	return s.live && first > 0 && first >= s.shown.Tick-game.Tick(s.ticks(max(s.shown.Age.Sum(), hud.StripSpan)))
}

func (s *sides) thaw() { s.frozen, s.shown = false, online.Incident{} }

// offset returns how long after the incident's tick it mattered to a player: when they clicked, or when they heard of it.
func (s *sides) offset(p game.Player) time.Duration {
	switch in := &s.shown; {
	case in.Kind == online.Corrected && p != in.Target.Player: // its tick is when the word arrived
		return -in.Overrun.Downlink
	case p == game.Neutral || in.Kind == online.Corrected:
		return 0
	case p == in.Shooter.Player:
		return -in.Age.Click - in.Age.Uplink - in.Age.Wait
	case p == in.Target.Player:
		return max(in.Target.OneWay(), -in.Target.Lead)
	}
	return 0
}

// supersedes reports whether a lesson should go on to a newer incident. One block makes a run of corrections, and the largest says most.
func (s *sides) supersedes(in *online.Incident) bool {
	const glance = 2 * time.Second
	size := func(in *online.Incident) float64 { return in.Tested.Sub(in.Felt).Len() }
	return in.Kind != 0 && (s.shown.Kind == 0 || in.Kind != online.Corrected || size(in) > size(&s.shown) || in.Tick-s.shown.Tick > game.Tick(s.ticks(glance)))
}
