package game

import "time"

// Kind says what sort of unit something is.
type Kind uint8

// The kinds of unit. A player can build those up to Hopper.
const (
	Dart Kind = iota
	Lancer
	Mortar
	Bulwark
	Hopper
	Warden // guards a well, and belongs to nobody
	Core   // a player's base: it stands still, earns and builds
)

type (
	// Health is an amount of hull or shield, or of damage to them.
	Health int32
	// Energy is what units cost.
	Energy int32
	// Supply is the room that units take up in an army.
	Supply int32
)

// MaxHealth is the most hull that a unit can be given.
const MaxHealth Health = 1_000_000

// Stats is what all units of a kind share.
type Stats struct {
	Name string
	Role string // one sentence, for a player

	Cost      Energy // zero if it cannot be built
	Supply    Supply
	BuildTime time.Duration

	Hull, Shield Health
	Armour       Health // taken off every hit, though a hit always does at least 1
	Radius       Fixed  // of the body
	Speed        Fixed  // a second

	Damage          Health
	Reload          time.Duration // a multiple of 100 ms, so that it is whole at every tick rate
	MinRange, Range Fixed         // from its centre to its target's edge
	Splash          Fixed         // enemies this near the target are hit too
}

// MeleeRange is the reach of a unit that has no gun. It is generous because a
// player sees own units ahead in time and enemies behind, about a tile apart.
const MeleeRange = Tile * 11 / 10

const ms = time.Millisecond

var stats = [...]Stats{
	Dart: {
		Name: "Dart", Role: "Cheap and quick. Swarms Lancers and Hoppers; dies to splash and armour.",
		Cost: 30, Supply: 1, BuildTime: 2000 * ms,
		Hull: 40, Shield: 20, Radius: Tile * 35 / 100, Speed: Tile * 45 / 10,
		Damage: 4, Reload: 500 * ms, Range: Tile * 25 / 10,
	},
	Lancer: {
		Name: "Lancer", Role: "Heavy shots from afar. Cuts through armour; needs a screen.",
		Cost: 125, Supply: 3, BuildTime: 4000 * ms,
		Hull: 50, Shield: 30, Radius: Tile * 38 / 100, Speed: Tile * 26 / 10,
		Damage: 22, Reload: 1200 * ms, Range: Tile * 5,
	},
	Mortar: {
		Name: "Mortar", Role: "Shells crowds at long range. Helpless up close.",
		Cost: 125, Supply: 3, BuildTime: 5000 * ms,
		Hull: 80, Shield: 40, Radius: Tile * 42 / 100, Speed: Tile * 24 / 10,
		Damage: 16, Reload: 1500 * ms, MinRange: Tile * 3, Range: Tile * 7, Splash: Tile * 11 / 10,
	},
	Bulwark: {
		Name: "Bulwark", Role: "A slow, armoured wall. Shrugs off Darts; falls to massed Lancers.",
		Cost: 125, Supply: 3, BuildTime: 5000 * ms,
		Hull: 150, Shield: 100, Armour: 2, Radius: Tile * 46 / 100, Speed: Tile * 28 / 10,
		Damage: 14, Reload: 1000 * ms, Range: MeleeRange,
	},
	Hopper: {
		Name: "Hopper", Role: "A fast raider. Runs down stray Lancers and Mortars.",
		Cost: 75, Supply: 2, BuildTime: 3000 * ms,
		Hull: 80, Shield: 40, Radius: Tile * 38 / 100, Speed: Tile * 36 / 10,
		Damage: 10, Reload: 500 * ms, Range: MeleeRange,
	},
	Warden: {
		Name: "Warden", Role: "Guards a well, and never strays far from it.",
		Hull: 120, Shield: 40, Radius: Tile * 46 / 100, Speed: Tile * 24 / 10,
		Damage: 5, Reload: 1000 * ms, Range: Tile * 3,
	},
	Core: {
		Name: "Core", Role: "Earns energy and builds the army. Lose it and you are out.",
		Hull: 2000, Shield: 1000, Armour: 2, Radius: Tile * 12 / 10,
		Damage: 30, Reload: 500 * ms, Range: Tile * 7,
	},
}

// Valid reports whether k is one of the kinds.
func (k Kind) Valid() bool { return int(k) < len(stats) }

// Buildable reports whether a player can order units of this kind.
func (k Kind) Buildable() bool { return k.Valid() && stats[k].Cost > 0 }

// Stats returns the kind's row of the table.
func (k Kind) Stats() Stats { return stats[k] }

// String returns the kind's name.
func (k Kind) String() string { return stats[k].Name }
