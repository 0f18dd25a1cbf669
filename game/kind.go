package game

// Kind says what sort of unit something is.
type Kind uint8

// The kinds of unit.
const (
	Dart Kind = iota
)

// Health is an amount of hull or shield.
type Health int32

// MaxHealth is the most hull that a unit can be given.
const MaxHealth Health = 1_000_000

// Stats is what all units of a kind share.
type Stats struct {
	Name   string
	Hull   Health
	Radius Fixed // of the body
	Speed  Fixed // a second
}

var stats = [...]Stats{
	Dart: {Name: "Dart", Hull: 40, Radius: Tile * 35 / 100, Speed: Tile * 45 / 10},
}

// Valid reports whether k is one of the kinds.
func (k Kind) Valid() bool { return int(k) < len(stats) }

// Stats returns the kind's row of the table.
func (k Kind) Stats() Stats { return stats[k] }

// String returns the kind's name.
func (k Kind) String() string { return stats[k].Name }
