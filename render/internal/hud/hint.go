package hud

import (
	"fmt"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/input"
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

const hintRoom = barWidth - 68 // for the words

func (s hintStrip) words(l *input.Labels) string {
	switch {
	case s.step != tryCasting:
	case s.ability == nil:
		return fmt.Sprintf("Each unit has an ability: select some and press %s", l[input.Cast])
	case s.ability.Aimed():
		return fmt.Sprintf("Enemies near: press %s, then click to aim %s", l[input.Cast], withArticle(s.ability.Name))
	default:
		return fmt.Sprintf("Enemies near: close in, then press %s to %s", l[input.Cast], s.ability.Name)
	}
	return [...]string{
		trySelecting: "Drag over your units to select them",
		tryMoving:    "Right click to move them",
		tryBuilding:  fmt.Sprintf("Build an army: press %s or %s, or click a unit at lower right", l[input.Build1], l[input.Build2]),
		tryWells:     fmt.Sprintf("Take a well: press %s, then click a ring on the minimap", l[input.AttackMove]),
		tryToggling:  fmt.Sprintf("Press %s, move again, and feel the difference", l[input.TogglePrediction]),
	}[s.step]
}

func (s hintStrip) draw(p pen, size pixel.Point) {
	y, style := size.Y/2, ui.Label.In(palette.Text)
	p.Backdrop(size, palette.Rim)
	p.Rounded(pixel.Box(6, 6, 32, size.Y-12), 4, palette.Text)
	badge := "TIP"
	if s.of > 0 {
		badge = fmt.Sprintf("%d/%d", s.number, s.of)
	}
	p.TextAround(22, y, badge, smallValue.In(palette.Panel))
	p.Text(46, y, p.Shorten(s.words(&p.Labels), hintRoom, style), style)
	p.TextAround(size.X-13, y, "×", ui.Body.In(palette.Muted))
}
