package render

import (
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/sound"
)

const refusalTime = 2 * time.Second // for which a refused order is shown

// feedback is how the parts of a match answer the player: with sounds, and with the reason for a refusal.
type feedback struct {
	*frame
	cues      []sound.Sound // of this frame
	refusal   hud.Refusal
	refusedAt time.Time
}

func (f *feedback) cue(c sound.Sound) { f.cues = append(f.cues, c) }

func (f *feedback) refuse(why hud.Refusal) {
	f.refusal, f.refusedAt = why, f.now
	f.cue(sound.Refuse)
}

// deny answers at once a press that the host would only refuse a round trip later.
func (f *feedback) deny(stock casting.Stock) {
	f.refuse(hud.Denial(f.view.Rules.Kinds, stock, false))
}

// follow shows the host's refusals, whose events have a sound of their own, and ends an old one.
func (f *feedback) follow() {
	for _, e := range f.view.Events {
		if e.Kind == online.Refused {
			stock := casting.Stock{Kind: e.UnitKind, Verdict: e.Verdict}
			f.refusal, f.refusedAt = hud.Denial(f.view.Rules.Kinds, stock, true), f.now
		}
	}
	if f.now.Sub(f.refusedAt) >= refusalTime {
		f.refusal = hud.Refusal{}
	}
}
