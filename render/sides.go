package render

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// sides is the view side by side: a player's screen, the host's truth and another player's screen.
// They come from an archive, whether that is a replay or the last seconds of a match in play. The zero value is shut.
type sides struct {
	open bool
	// live says that the first pane is the real screen, which the match draws, unless the panes are frozen.
	live    bool
	archive online.Archive
	inquiry *online.Inquiry
	now     predict.Moment // the host's time
	players [hud.Panes]game.Player
	seated  []game.Player
	panes   [hud.Panes]pane

	flights []online.Flight
	ordered []predict.Moment // when the real screen gave those orders that the host has yet to apply

	cursor    pixel.Point
	moved     time.Time // when that last did
	docket    instrument.Docket
	shown     online.Incident
	frozen    bool // the panes stand at shown
	wasPaused bool // before that
}

// pane is one screen, as it is made from the archive.
type pane struct {
	screen  *online.Screen
	view    *online.View
	clocks  online.Clocks
	at      predict.Moment
	offset  time.Duration // from the incident at which it is frozen
	fog     *fog.Map
	effects field.Effects
}

// followLive brings the panes up to a frame of the match. A lesson has each incident explained as it comes.
func (s *sides) followLive(v *online.View, live *online.Live, at *viewpoint, lesson bool) {
	if !s.open {
		return
	}
	if a := live.Archive(); !s.frozen {
		_, last := a.Ticks()
		// The client knows the host's time between ticks, unless it has lost touch.
		now := predict.Moment(v.OwnTick - v.Stats.Lead.Seconds()*float64(v.Rules.TickRate))
		s.adopt(a, v.Player)
		s.now = min(max(now, predict.Moment(last)), predict.Moment(last+1))
		if len(v.Ordered) > 0 {
			s.ordered = append(s.ordered, s.now)
		}
	}
	s.live = true
	_ = s.follow(false, at.played, at) // what is in memory can always be read
	if newest := s.docket.Recent[0]; lesson && !s.frozen && s.supersedes(&newest) {
		s.shown = newest
	}
}

// followReplay brings the panes up to a moment of a replay. Effects run on the time that has been played.
func (s *sides) followReplay(r *online.Replay, now predict.Moment, player game.Player, jumped bool, played time.Time, at *viewpoint) error {
	if !s.open {
		return nil
	}
	s.adopt(r, player)
	s.now = now
	return s.follow(jumped, played, at)
}

// adopt starts on an archive, unless that is the one in hand, and gives a player the first pane.
func (s *sides) adopt(a online.Archive, player game.Player) {
	if a != s.archive {
		*s = sides{open: true, archive: a, inquiry: online.NewInquiry(a), players: s.players}
		first, _ := a.Ticks()
		if t, err := a.At(first); err == nil { // an error comes again when a pane is shown
			for p := game.Player(1); p <= game.MaxPlayers; p++ {
				if _, seated := t.Seat(p); seated {
					s.seated = append(s.seated, p)
				}
			}
		}
	}
	s.seat(hud.OwnPane, player)
	if other := &s.players[hud.OtherPane]; *other == game.Neutral || *other == player {
		if i := slices.IndexFunc(s.seated, func(p game.Player) bool { return s.inquiry.Rules().Hostile(p, player) }); i >= 0 {
			s.seat(hud.OtherPane, s.seated[i])
		}
	}
}

// seat shows a player in a pane. One who is in the other changes places.
func (s *sides) seat(i int, p game.Player) {
	if was, other := s.players[i], hud.OtherPane-i; was != p {
		if s.players[i], s.panes[i] = p, (pane{}); s.players[other] == p {
			s.players[other], s.panes[other] = was, pane{}
		}
	}
}

func (s *sides) follow(jumped bool, clock time.Time, at *viewpoint) error {
	rate := s.inquiry.Rules().TickRate
	if !s.frozen {
		s.docket.Update(s.inquiry.Incidents, s.tick(), rate, s.choosing(at))
	}
	for i := range s.panes {
		if err := s.show(i, jumped, clock); err != nil {
			return err
		}
	}
	s.flights = s.flights[:0]
	from, to := s.present()-s.ticks(hud.StripSpan), s.present()
	for _, i := range [...]int{hud.OwnPane, hud.OtherPane} {
		s.flights = s.inquiry.Flights(s.flights, s.players[i], from, to)
	}
	s.addOrdersUnderWay()
	return s.inquiry.Err()
}

// tick returns the last that has been stepped.
func (s *sides) tick() game.Tick {
	_, last := s.archive.Ticks()
	return min(game.Tick(s.now), last)
}

func (s *sides) ticks(d time.Duration) predict.Moment {
	return predict.Moment(d.Seconds() * float64(s.inquiry.Rules().TickRate))
}

// present returns the time at which the strip ends.
func (s *sides) present() predict.Moment {
	if s.frozen {
		return predict.Moment(s.shown.Tick) + s.ticks(max(s.panes[hud.OwnPane].offset, s.panes[hud.OtherPane].offset, 0))
	}
	return s.now
}

// show makes one pane's view.
func (s *sides) show(i int, jumped bool, clock time.Time) error {
	p, at := &s.panes[i], s.now
	from := online.Viewpoint{Player: s.players[i], Fog: true, AsDrawn: true}
	if from.Player == game.Neutral {
		from = online.Viewpoint{Player: s.players[hud.OwnPane]}
	}
	if s.frozen {
		const justBefore = 0.4 // ticks; whoever dies of it is still there
		p.offset = s.offset(s.players[i])
		at = predict.Moment(s.shown.Tick) + s.ticks(p.offset) - justBefore
	}
	t, err := s.archive.At(game.Tick(at))
	if err != nil {
		return err
	}
	if p.clocks = t.Clocks(s.players[i]); s.real(i) {
		return nil
	}
	if p.screen == nil {
		p.screen = s.archive.NewScreen()
	}
	if p.view, err = p.screen.Show(at, from); err != nil {
		return err
	}
	if jumped = jumped || p.fog == nil || math.Abs(float64(at-p.at)) > float64(s.ticks(time.Second)); jumped {
		p.fog = fog.Surveyed(p.view.Rules)
	}
	if jumped || s.frozen || at < p.at-1 || at < p.at && !s.live {
		p.effects, p.view.Events = field.Effects{}, nil
	}
	p.at, p.view.Watching = at, false // or the fog would lift
	p.fog.Update(p.view)
	p.effects.Seat = s.players[hud.OwnPane]
	p.effects.Update(p.view, clock)
	return nil
}

// real reports whether a pane is the player's own screen, which the match draws.
func (s *sides) real(i int) bool { return i == hud.OwnPane && s.live && !s.frozen }

// addOrdersUnderWay adds the player's orders that the host's record cannot have yet.
func (s *sides) addOrdersUnderWay() {
	player, way := s.players[hud.OwnPane], s.ticks(s.panes[hud.OwnPane].clocks.OneWay())
	s.ordered = slices.DeleteFunc(s.ordered, func(given predict.Moment) bool {
		const slack = 1.5 // ticks, for the error in the one-way time
		return s.frozen || given < s.now-s.ticks(hud.StripSpan) || slices.ContainsFunc(s.flights, func(f online.Flight) bool {
			return f.Cargo == online.Order && f.Player == player && f.Applied >= given+way-slack
		})
	})
	for _, given := range s.ordered {
		f := online.Flight{Player: player, Cargo: online.Order, Fate: online.Unknown, Left: given, Due: given + way}
		if f.Applied = s.now; s.now > f.Due+s.ticks(200*time.Millisecond) { // it is held up, and has not arrived
			f.Due = s.now + 1
		}
		s.flights = append(s.flights, f)
	}
}

// status returns what the HUD shows, or nil.
func (s *sides) status(at *viewpoint) *hud.Sides {
	if at.panes == nil || s.archive == nil {
		return nil
	}
	rules := s.inquiry.Rules()
	shown := &hud.Sides{
		Teller: instrument.Teller{Kinds: rules.Kinds}, Teams: palette.Seen(rules, s.players[hud.OwnPane]), Rate: rules.TickRate, Now: s.present(),
		Flights: s.flights, Recent: s.docket.Recent, Shown: s.shown, Frozen: s.frozen,
	}
	if s.live {
		shown.You = s.players[hud.OwnPane]
	}
	for i := range s.panes {
		shown.Panes[i] = hud.Pane{Clocks: s.panes[i].clocks, Camera: at.panes[i], Real: s.real(i), Offset: s.panes[i].offset, Others: len(s.choices(i)) > 1}
	}
	return shown
}

// draw draws every pane but the real screen.
func (s *sides) draw(target paint.Target, painter *field.Painter, cameras []*camera.Camera, clock time.Time) {
	for i := range s.panes {
		if p := &s.panes[i]; !s.real(i) {
			scene := field.Scene{View: p.view, Camera: cameras[i], Effects: &p.effects, Fog: p.fog, Now: clock}
			if scene.Selection, scene.Gesture = new(selection.Selection), new(selection.Gesture); s.live {
				scene.Pane = i // a replay's clock can stand still, so there the fog must not take time to fade
			}
			painter.Draw(target, scene)
		}
	}
}
