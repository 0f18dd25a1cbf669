package field

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The most effects that are kept in each layer. Past it, the oldest make way.
const (
	mostRemains = 96
	mostPlaying = 1536
	mostMarkers = 64
)

// mostMinor is about how many minor effects of a layer are drawn at once.
const mostMinor = 90

// style is one sort of effect.
type style struct {
	life  time.Duration
	reach float64 // how far it draws from its places, in tiles
	minor bool    // a busy screen may leave it out
	// draw is given where the effect is on screen, and t, which goes from 0 to 1 over its life.
	draw func(p *Painter, e *effect, at pixel.Point, t float64)
}

// effect is one animation. It is a function of time alone, so any frame rate shows the same.
type effect struct {
	*style
	began  time.Time
	lasts  time.Duration // if not zero, in place of its style's life
	at, to predict.Vec
	colour palette.Color
	luck   float64 // from 0 up to 1, and the source of all that varies between effects of a style

	follows game.UnitID // if not zero, at moves with this unit
	kind    game.Kind
	facing  float64
	press   int // the player's cast that it shows, if any: a refusal ends it
}

// progress goes from 0 to 1 over the effect's life.
func (e *effect) progress(now time.Time) float64 {
	return float64(now.Sub(e.began)) / float64(cmp.Or(e.lasts, e.life))
}

// chance returns the effect's nth random number, from 0 up to 1.
func (e *effect) chance(n int) float64 { return art.Hash(int(e.luck*(1<<30)), n, 0) }

// Effects is the animations that are playing. The zero value has none.
type Effects struct {
	// Seat, if set, is whose colours to use in place of those of the view's player,
	// so that several players' screens side by side all show a unit alike.
	Seat  game.Player
	teams palette.Teams // of the last view

	// The layers, each oldest first: under the units, over them, and over everything.
	remains, playing, markers []effect

	airborne []game.UnitID // in the last view
	trailed  time.Time     // when trails were last added to

	match   int
	started int // how many effects there have been, which seeds the next
}

func (e *Effects) start(layer *[]effect, most int, s *style, next effect) {
	if len(*layer) == most {
		*layer = slices.Delete(*layer, 0, most/8) // many at a time, so that a flood does not shift the list for each
	}
	e.started++
	next.style, next.luck = s, art.Hash(e.started, 0, 0)
	*layer = append(*layer, next)
}

func (e *Effects) play(s *style, next effect) { e.start(&e.playing, mostPlaying, s, next) }

// Update starts the effects of a new view's events, and drops those that are over.
func (e *Effects) Update(v *online.View, now time.Time) {
	e.teams = e.teamsIn(v)
	over := func(old effect) bool { return v.Match != e.match || old.progress(now) >= 1 }
	for _, layer := range [...]*[]effect{&e.remains, &e.playing, &e.markers} {
		*layer = slices.DeleteFunc(*layer, over)
	}
	if e.match != v.Match {
		e.match, e.airborne = v.Match, e.airborne[:0]
	}
	for i := range v.Events {
		e.show(&v.Events[i], v.Rules.Kinds.Stats(v.Events[i].UnitKind), now)
	}
	e.track(v, now)
}

func (e *Effects) teamsIn(v *online.View) palette.Teams {
	return palette.Seen(v.Rules, cmp.Or(e.Seat, v.Player))
}

func (e *Effects) show(event *online.Event, stats *game.Stats, now time.Time) {
	next := effect{
		began: now, at: event.From, to: event.To,
		colour: gunColour(event.UnitKind, e.teams.Of(event.Player)), kind: event.UnitKind, facing: event.Facing, press: event.Press,
	}
	switch event.Kind {
	case online.Teleported:
		next.to = event.From
		e.play(&departure, next)
		next.at, next.to = event.To, event.To
		e.play(&arrival, next)
	case online.Shot:
		e.play(shots[stats.Weapon], next)
	case online.Shielded:
		next.follows = event.Unit
		e.play(&shieldFlash, next)
	case online.Damaged:
		e.play(&hullSparks, next)
	case online.Died:
		e.start(&e.remains, mostRemains, &wreck, next)
		if event.UnitKind == game.Core {
			e.play(&meltdown, next)
		} else {
			e.play(&explosion, next)
		}
	case online.Built:
		next.follows = event.Unit
		e.play(&assembly, next)
	case online.Snagged:
		next.follows = event.Unit
		e.play(&snagMark, next)
	case online.Captured:
		e.play(&capture, next)
	case online.CastBegun, online.Launched, online.Landed, online.Refused:
		e.showCast(event, &stats.Ability, next)
	}
}

// effects draws a layer. When it is crowded, each minor effect's luck decides
// whether it shows, so the same ones do from frame to frame.
func (p *Painter) effects(layer []effect) {
	onScreen := func(e *effect) bool {
		return pixel.Span(p.screen(e.at), p.screen(e.to)).Grow(e.reach * p.legible()).Overlaps(p.view)
	}
	minor := 1
	for i := range layer {
		if e := &layer[i]; e.minor && onScreen(e) {
			minor++
		}
	}
	for i := range layer {
		e := &layer[i]
		t := e.progress(p.scene.Now)
		if t < 0 || t >= 1 || e.minor && e.luck*float64(minor) > mostMinor || !onScreen(e) {
			continue
		}
		at := e.at
		if u := p.scene.View.Find(e.follows); u != nil {
			at = u.Pos
		}
		e.draw(p, e, p.screen(at), t)
	}
}

// sparks draws streaks that fly out from a point, to about so many tiles, and cool.
func (p *Painter) sparks(e *effect, at pixel.Point, t float64, count int, tiles float64, colour palette.Color) {
	for i := range count {
		angle, far := 2*math.Pi*(float64(i)+e.chance(2*i))/float64(count), tiles*p.tile*(0.55+0.45*e.chance(2*i+1))
		head := along(at, angle, far*(0.15+0.85*easeOut(t)))
		p.batch.Line(along(head, angle, -0.35*far*(1-t)), head, max(0.04*p.tile, p.hair), colour.Light(0), hot(colour).Light(1.3*(1-t)))
	}
}

// hot returns the colour at the heart of a light.
func hot(c palette.Color) palette.Color { return c.Mix(palette.White, 0.6) }

// phase returns how far t is from start to end, and whether it is between them.
func phase(t, start, end float64) (float64, bool) {
	return (t - start) / (end - start), t >= start && t < end
}

func bearing(from, to pixel.Point) float64 { return math.Atan2(to.Y-from.Y, to.X-from.X) }
