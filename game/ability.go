package game

import "time"

// Ability is what a kind can cast. Each kind has at most one, so a kind also names it.
type Ability struct {
	Name string // empty if the kind has none
	Role string // one sentence, for a player

	Cooldown time.Duration
	WindUp   time.Duration // for which the caster stands before the effect
	Lasts    time.Duration // a dash, a leap or a shell's flight
	Range    Fixed         // zero if it is not aimed; a farther aim is drawn in
	Radius   Fixed         // of the blast, or half the beam's width
	Damage   Health
}

var abilities = [len(stats)]Ability{
	Dart: {
		Name: "Dash", Role: "Speeds up to 10 tiles a second.",
		Cooldown: 8000 * ms, Lasts: 1200 * ms, Range: 12 * Tile,
	},
	Lancer: {
		Name: "Rail", Role: "An instant beam that hits the first enemy in its line.",
		Cooldown: 7000 * ms, Range: 11 * Tile, Radius: Tile / 10, Damage: 70,
	},
	Mortar: {
		Name: "Barrage", Role: "Lobs a heavy shell, over walls too. It can be dodged.",
		Cooldown: 10_000 * ms, WindUp: 500 * ms, Lasts: 1200 * ms, Range: 9 * Tile, Radius: Tile * 175 / 100, Damage: 60,
	},
	Bulwark: {
		Name: "Slam", Role: "Throws back the enemies round it, and stuns them for a second.",
		Cooldown: 12_000 * ms, WindUp: 400 * ms, Radius: Tile * 25 / 10, Damage: 10,
	},
	Hopper: {
		Name: "Leap", Role: "Jumps over walls and enemies.",
		Cooldown: 10_000 * ms, Lasts: 600 * ms, Range: 7 * Tile,
	},
	// Recall is given with a verb of its own, to the units that are to come home.
	Core: {
		Name: "Recall", Role: "The selected units blink to the Core, unless they are stunned.",
		Cooldown: 90_000 * ms,
	},
}

const (
	dashSpeed = 10 * Tile // a second
	dashRamp  = 800 * ms  // to reach it

	knockback     = 2 * Tile
	knockbackTime = 200 * ms
	stunTime      = 1000 * ms
)

// Ability returns what the kind can cast.
func (k Kind) Ability() Ability { return abilities[k] }

// Casts reports whether units of the kind take a [Cast] order.
func (k Kind) Casts() bool { return k != Core && abilities[k].Name != "" }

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
