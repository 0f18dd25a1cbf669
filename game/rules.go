package game

import "cmp"

// Player is a seat at a match, from 1 to [MaxPlayers], or [Neutral].
type Player uint8

// Neutral owns the units that are nobody's. It is every player's enemy.
const Neutral Player = 0

// MaxPlayers is the most seats that a match has.
const MaxPlayers Player = 4

// Team is a side, from 1 to [MaxPlayers]. Zero is Neutral's, and stands for none.
type Team uint8

// MaxWells is the most wells that a map has.
const MaxWells = 8

// Rules is what stays fixed for a whole match. Every client is told all of it.
type Rules struct {
	Terrain  *Terrain
	TickRate TickRate
	// Kinds is the table of units. Nil means the built-in one.
	Kinds *Kinds

	// Teams gives each player's team. A player left at zero is a team alone,
	// with the player's own number.
	Teams [MaxPlayers + 1]Team
	// Fog hides what a team's units cannot see.
	Fog bool
	// Peaceful keeps units from attacking.
	Peaceful bool

	// Starts is where the players' Cores began: player 1's first. A match that has
	// them is played to win; one without goes on for ever.
	Starts []Vec
	Wells  []Vec
	// SupplyCap limits each army. Zero means [DefaultSupplyCap].
	SupplyCap Supply
	// Target is the score that wins. Zero means [DefaultTarget].
	Target Score
}

// Limits on the size of an army.
const (
	DefaultSupplyCap Supply = 60
	MaxSupplyCap     Supply = 250
)

// Team returns the team that p plays for.
func (r *Rules) Team(p Player) Team {
	if r.Teams[p] == 0 {
		return Team(p)
	}
	return r.Teams[p]
}

// Hostile reports whether the units of a and b fight.
func (r *Rules) Hostile(a, b Player) bool { return r.Team(a) != r.Team(b) }

// MaxSupply returns the supply cap in force.
func (r *Rules) MaxSupply() Supply { return cmp.Or(r.SupplyCap, DefaultSupplyCap) }

// WinningScore returns the target in force.
func (r *Rules) WinningScore() Score { return cmp.Or(r.Target, DefaultTarget) }

// teamSet has a bit for each team.
type teamSet uint8

func (t Team) alone() teamSet { return 1 << t }
