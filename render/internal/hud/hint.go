package hud

import (
	"fmt"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// hintStep is a thing for a new player to try.
type hintStep uint8

const (
	trySelecting hintStep = iota
	tryMoving
	tryBuilding
	tryWells
	tryToggling
	tryCasting // no step of a sequence: it waits for a fight
)

var (
	sandboxSteps = []hintStep{trySelecting, tryMoving, tryToggling}
	matchSteps   = []hintStep{tryBuilding, trySelecting, tryWells, tryToggling}
)

const (
	hintPatience = time.Minute // for each step; a player who ignores the hint is rid of it
	hintLinger   = 2 * time.Second
	tipTime      = 15 * time.Second
)

// Hint leads a new player through the first things to do, and on to the game's
// point: the same order, with prediction and without. The zero value is at the first step.
type Hint struct {
	steps      []hintStep
	done       int
	predicting bool      // when the step began
	until      time.Time // when it is gone; zero before the first frame

	taught   bool      // the tip on abilities has had its turn, or needs none
	tipUntil time.Time // while it stands in for the step
}

// Update follows what the player has done, given a new view and the number of units
// selected. It reports true in the frame in which they take the last of a match's steps.
func (h *Hint) Update(v *online.View, selected int, now time.Time) (outgrown bool) {
	if h.until.IsZero() {
		h.steps, h.until = sandboxSteps, now.Add(hintPatience)
		if len(v.Rules.Starts) > 0 && len(v.Rules.Wells) > 0 {
			h.steps = matchSteps
		}
	}
	if v.Match > 1 || v.Status.Result.Over() {
		h.Dismiss(now)
	}
	if !now.Before(h.until) || h.done == len(h.steps) || !h.tried(v, selected) {
		return false
	}
	h.done, h.until, h.predicting = h.done+1, now.Add(hintPatience), v.Predicting
	if h.done == len(h.steps) {
		h.until = now.Add(hintLinger)
	}
	return slices.Equal(h.steps[:h.done], matchSteps)
}

func (h *Hint) tried(v *online.View, selected int) bool {
	switch h.steps[h.done] {
	case trySelecting:
		return selected > 0
	case tryMoving:
		return len(v.Ordered) > 0
	case tryBuilding:
		return v.Planned.Queued > 0
	case tryWells:
		return slices.ContainsFunc(v.Status.Wells[:], func(w game.Well) bool { return !v.Rules.Hostile(w.Owner, v.Player) })
	default:
		return len(v.Ordered) > 0 && v.Predicting != h.predicting
	}
}

// Showing reports whether the hint is on screen.
func (h *Hint) Showing(now time.Time) bool { return h.left(now) > 0 }

func (h *Hint) left(now time.Time) time.Duration { return max(h.until.Sub(now), h.tipUntil.Sub(now)) }

// Dismiss removes the hint for good.
func (h *Hint) Dismiss(now time.Time) {
	h.until = now
	h.Learnt(now)
}

// WouldTeach reports whether the tip on abilities is still to come, and would not cut in on the first steps.
func (h *Hint) WouldTeach(now time.Time) bool {
	const firstSteps = 2
	return !h.taught && (h.done >= firstSteps || !now.Before(h.until))
}

// Teach shows the tip on abilities for a while.
func (h *Hint) Teach(now time.Time) { h.taught, h.tipUntil = true, now.Add(tipTime) }

// Learnt says that the player has no more need of that tip.
func (h *Hint) Learnt(now time.Time) { h.taught, h.tipUntil = true, now }

func (h *Hint) strip(kinds *game.Kinds, ability casting.Stock, now time.Time) hintStrip {
	if now.Before(h.tipUntil) {
		tip := hintStrip{step: tryCasting}
		if ability.Units > 0 {
			tip.ability = kinds.Ability(ability.Kind)
		}
		return tip
	}
	i := min(h.done, len(h.steps)-1)
	return hintStrip{step: h.steps[i], number: i + 1, of: len(h.steps)}
}

// hintStrip shows the next step.
type hintStrip struct {
	step       hintStep
	number, of int

	ability *game.Ability // that the key has, or nil
}

// hintWords is each step for a mouse, with its keys as values, and for a finger.
var hintWords = [...]struct {
	click, tap say.ID
	keys       [2]input.Action
}{
	trySelecting: {click: "hint.select", tap: "hint.select_tap"},
	tryMoving:    {click: "hint.move", tap: "hint.move_tap"},
	tryBuilding:  {"hint.build", "hint.build_tap", [2]input.Action{input.Build1, input.Build2}},
	tryWells:     {"hint.well", "hint.well_tap", [2]input.Action{input.AttackMove}},
	tryToggling:  {"hint.toggle", "hint.toggle_tap", [2]input.Action{input.TogglePrediction}},
	tryCasting:   {"hint.cast", "hint.cast_tap", [2]input.Action{input.Cast}},
}

func (s hintStrip) words(t *ui.Theme) string {
	w := hintWords[s.step]
	first, second := t.Labels[w.keys[0]], t.Labels[w.keys[1]]
	if s.ability != nil {
		if w.click, w.tap, second = "hint.cast_near", "hint.cast_near_tap", names.Of(s.ability.Name); s.ability.Aimed() {
			w.click, w.tap = "hint.cast_aimed", "hint.cast_aimed_tap"
		}
	}
	if t.Touch {
		return say.Text(w.tap, first, second)
	}
	return say.Text(w.click, first, second)
}

func (s hintStrip) draw(p pen, size pixel.Point) {
	const left = 46
	y, room, words := size.Y/2, size.X-left-22, s.words(&p.Theme)
	p.Backdrop(size, palette.Rim)
	p.Rounded(pixel.Box(6, y-9, 32, 18), 4, palette.Text)
	badge := say.Text("hint.tip")
	if s.of > 0 {
		badge = fmt.Sprintf("%d/%d", s.number, s.of)
	}
	p.TextAround(22, y, badge, smallValue.In(palette.Panel))
	if p.Touch {
		p.twoLines(left, y, room, words, small.In(palette.Text))
	} else {
		p.Text(left, y, p.Shorten(words, room, ui.Label), ui.Label.In(palette.Text))
	}
	p.TextAround(size.X-13, y, "×", ui.Body.In(palette.Muted))
}
