package online

import (
	"slices"

	"example.com/headstart/predict"
)

// guessHits draws own Rails' damage before the host has dealt it. It is here to
// show why the game does not: a guessed kill that was wrong cannot be mended, only undone.
func (v *viewer) guessHits() {
	for i := range v.casts.shown {
		s := &v.casts.shown[i]
		victim := v.view.Find(s.seen)
		if victim == nil || !s.predicted || s.begun && !s.guessed ||
			s.confirmed && predict.Moment(v.view.RemoteTick) >= predict.Moment(s.Since) {
			continue
		}
		if !s.begun { // the guess is made once, on the key press
			damage := v.rules.Kinds.Ability(s.Kind).Damage - v.rules.Kinds.Stats(victim.Kind).Armour
			s.guessed = true
			s.guessedShield, s.guessedHull = max(victim.Shield-damage, 0), victim.Hull-max(damage-victim.Shield, 0)
			if s.guessedHull <= 0 {
				v.emit(victim.event(Died))
			}
		}
		if victim.Hull, victim.Shield = s.guessedHull, s.guessedShield; victim.Hull <= 0 {
			v.view.Units = slices.DeleteFunc(v.view.Units, func(u Unit) bool { return u.ID == s.seen })
		}
	}
}
