package palette

import "example.com/headstart/game"

// Livery is the colour that one player's things wear. It goes by how that player stands
// to the one who looks, and not by seat: friends are cool, and enemies warm.
type Livery uint8

// The liveries.
const (
	Nobody Livery = iota
	Self
	Ally
	SecondAlly
	Enemy
	SecondEnemy
	ThirdEnemy

	// Liveries is how many there are.
	Liveries
)

// Red-green colour blindness keeps blue apart from yellow, so it keeps the two
// camps apart. Within a camp the colours differ in lightness as well as in hue.
var liveries = [Liveries]Color{
	Nobody: Hex(0xa9b4c0),
	Self:   Hex(0x3ab0ff), Ally: Hex(0x7dfcf4), SecondAlly: Hex(0x6f62ff),
	Enemy: Hex(0xff7029), SecondEnemy: Hex(0xf7ec59), ThirdEnemy: Hex(0xd01f3c),
}

// Colour returns the livery's own.
func (l Livery) Colour() Color { return liveries[l] }

// Teams is each player's livery.
type Teams [game.MaxPlayers + 1]Livery

// Seen returns the liveries as one player sees them. Someone with no seat sees them as the first player does.
func Seen(rules *game.Rules, by game.Player) (t Teams) {
	if by == game.Neutral || by > game.MaxPlayers {
		by = 1
	}
	ally, enemy := Ally, Enemy
	for p := game.Player(1); p <= game.MaxPlayers; p++ {
		switch {
		case p == by:
			t[p] = Self
		case rules.Hostile(p, by):
			t[p], enemy = enemy, enemy+1
		default:
			t[p], ally = ally, SecondAlly
		}
	}
	return t
}

// Of returns a player's colour, or grey for what belongs to no player.
func (t Teams) Of(p game.Player) Color {
	if p > game.MaxPlayers {
		p = game.Neutral
	}
	return t[p].Colour()
}
