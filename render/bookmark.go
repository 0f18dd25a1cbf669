package render

import (
	"encoding/json"
	"log/slog"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/fog"
)

// bookmark is the player's place in a match on their own host, which would be lost with the page that runs it.
type bookmark struct {
	Moment   []byte        `json:"moment"`
	Scenario string        `json:"scenario"` // the name of a built-in one, if that is what it plays
	Player   game.Player   `json:"player"`
	Bots     bot.Level     `json:"bots"`
	Knobs    knob.Settings `json:"knobs"`
	Paused   bool          `json:"paused"`
	Explored []byte        `json:"explored"`
	Look     predict.Vec   `json:"look"`
}

// bookmark returns one for [Options.Bookmark], or nil if there is nothing to lose. A lesson starts again by itself, so it has none.
func (s *shell) bookmark() []byte {
	b, err := s.reopening, error(nil)
	if m, session := s.match, s.sessions.current; b == nil {
		if m == nil || m.view == nil || session.Live == nil || s.bench.lesson != nil || m.view.Status.Result.Over() || m.view.Status.Out[m.view.Player] {
			return nil
		}
		b = &bookmark{
			Player: m.view.Player, Bots: session.Bots, Knobs: m.instruments.settings(),
			Paused: s.bench.tempo.paused || s.screens.Covering(), Explored: m.fog.Chart(), Look: m.camera.ToMap(m.camera.Viewport().Centre()),
		}
		if session.Scenario != nil {
			b.Scenario, _ = session.Scenario.BuiltIn()
		}
		b.Moment, err = session.Live.Moment()
	}
	var mark []byte
	if err == nil {
		mark, err = json.Marshal(b)
	}
	if err != nil {
		slog.Warn("a reload would lose the match", "cause", err)
	}
	return mark
}

// reopen starts the match of a bookmark.
func (s *shell) reopen(mark []byte) {
	b := new(bookmark)
	if err := json.Unmarshal(mark, b); err != nil {
		s.cannotStart(err)
		return
	}
	resume, rules, err := online.ResumeMoment(b.Moment, b.Player)
	m := Match{Resume: resume, Bots: b.Bots, Knobs: &b.Knobs}
	if err == nil && b.Scenario != "" {
		m.Scenario, err = scenario.LoadWith(b.Scenario, rules.Kinds)
	}
	if err != nil {
		s.cannotStart(err)
		return
	}
	s.reopening, s.explored = b, fog.Charted(rules, b.Player, b.Explored)
	s.sessions.start(m)
}

// reopened puts the player back as they were, in a match that has just had its first frame.
func (s *shell) reopened() {
	if b := s.reopening; b != nil {
		s.reopening, s.bench.tempo.paused = nil, b.Paused
		s.match.camera.LookAt(b.Look)
	}
}

// hide stops the clock of the player's own match while its page is out of sight. A phone may freeze the page for minutes.
func (s *shell) hide(hidden bool) {
	if s.hidden = hidden; hidden && s.match != nil {
		s.bench.tempo.hold(true)
	}
}
