package game

// Verb says what an order asks for.
type Verb uint8

// The verbs.
const (
	Stop       Verb = iota // stand, and yield to friends
	Move                   // walk to a place
	AttackMove             // walk to a place, fighting whatever is met
	Hold                   // stand, and yield to nobody
	verbs
)

// Valid reports whether v is one of the verbs.
func (v Verb) Valid() bool { return v < verbs }

// Order is one command from a player. Nothing in it is trusted: units that are
// gone or are another player's are passed over, and a place off the map is
// moved onto it.
type Order struct {
	Player Player
	Verb   Verb
	Units  []UnitID // ascending, without repeats
	To     Vec
}
