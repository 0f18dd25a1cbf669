package lobby

// Player numbers a player of a match, from 1 to [MaxPlayers].
type Player uint8

// MaxPlayers is the most players in one match.
const MaxPlayers = 16

// Team numbers a team, from 1 to [Rules.Players].
type Team uint8

// Bot is an index into [Rules.Bots].
type Bot uint8

// NoBot is the [Seat.Bot] of a game that has no bots.
const NoBot Bot = 255

// Setup is what a match is started from.
type Setup struct {
	// Choices has an entry for each of [Rules.Settings]: an index into its choices.
	Choices []int
	// Players are in order of their numbers.
	Players []Seat
}

// Seat is one player of a match.
type Seat struct {
	Player Player
	// Team is the player's own number in a game without teams.
	Team Team
	// Bot plays the seat whenever no person does.
	Bot Bot
}
