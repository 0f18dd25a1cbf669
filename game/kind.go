package game

import "time"

// Kind says what sort of unit something is: it is the number of a row in a match's [Kinds].
type Kind uint8

// The kinds that every table has, because the rules give them a part of their own.
// Those that can be built take the other numbers, from 0, in the order of their file.
const (
	Warden Kind = 5 // guards a well, and belongs to nobody
	Core   Kind = 6 // a player's base: it stands still, earns and builds
)

// The kinds that can be built in the built-in table. In another table, these numbers mean other kinds.
const (
	Dart Kind = iota
	Lancer
	Mortar
	Bulwark
	Hopper
)

const (
	// MaxBuildable is the most kinds that a table lets players build. Each needs a button and a key.
	MaxBuildable = 10
	// MaxKinds is above the number of every kind, and so the length of an array by kind.
	MaxKinds = MaxBuildable + 2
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

	Ability Ability

	Look   Look
	Weapon Weapon

	Start int // how many each player begins with

	// Only bots read these.
	Share int            // of their energy that they spend on it, against the other kinds' shares
	Edges [MaxKinds]Edge // by the enemy's kind
}

// Edge says how well a kind does against another, for equal cost: from -2, badly, to 2.
type Edge int8

// MeleeRange is the reach of a unit that has no gun. It is generous because a
// player sees own units ahead in time and enemies behind, about a tile apart.
const MeleeRange = Tile * 11 / 10
