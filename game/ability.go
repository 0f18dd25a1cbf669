package game

import "time"

// Effect is what an ability does. The rules know these, and a table gives them names and figures.
type Effect uint8

// The effects.
const (
	NoEffect Effect = iota // of a kind that has no ability
	Dash                   // run to a place
	Rail                   // fire a beam that hits the first enemy in its line
	Barrage                // lob a shell
	Slam                   // throw back and stun the enemies round the caster
	Leap                   // jump to a place
	Blink                  // bring units home: a Core's, and given with the verb [Recall]
)

// Ability is what a kind can cast. Each kind has at most one.
type Ability struct {
	Effect Effect
	Name   string
	Role   string // one sentence, for a player

	Cooldown time.Duration
	WindUp   time.Duration // for which the caster stands before the effect
	Lasts    time.Duration // a dash, a leap or a shell's flight
	Range    Fixed         // zero if it is not aimed; a farther aim is drawn in
	Radius   Fixed         // of the blast, or half the beam's width
	Damage   Health
}

// Aimed reports whether the ability needs a place.
func (a *Ability) Aimed() bool { return a.Range > 0 }

// LongestSpell is the most that an ability takes from its cast to its blast or landing.
const LongestSpell = 2 * time.Second

const (
	dashSpeed = 10 * Tile              // a second
	dashRamp  = 800 * time.Millisecond // to reach it

	knockback     = 2 * Tile
	knockbackTime = 200 * time.Millisecond
	stunTime      = 1000 * time.Millisecond
)

// Verdict is the answer to an order. Only casts and recalls are ever refused.
type Verdict uint8

// The verdicts.
const (
	Accepted Verdict = iota
	NoCaster         // none of the units is alive, the player's own, and of a kind that can
	OnCooldown
	IsStunned
	IsBusy // in mid-leap
	NoCore // there is nowhere to be recalled to
	verdicts
)

var verdictTexts = [verdicts]string{"accepted", "no unit that can", "not ready yet", "stunned", "in mid-leap", "no Core"}

// Valid reports whether v is one of the verdicts.
func (v Verdict) Valid() bool { return v < verdicts }

// String returns the verdict in words for a player.
func (v Verdict) String() string { return verdictTexts[v] }
