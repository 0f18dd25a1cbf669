package game

// Verb says what an order asks for.
type Verb uint8

// The verbs that are given to units. Each is also a unit's task.
const (
	Stop       Verb = iota // stand, yield to friends, and go a short way for enemies that come near
	Move                   // walk to a place
	AttackMove             // walk to a place, fighting whatever is met
	Hold                   // stand, yield to nobody, and fire at what is in range
	Attack                 // go for one enemy, last seen at a place
	Patrol                 // attack-move to a place and back, over and over
)

// The verbs that use an ability, and may be refused.
const (
	Cast   Verb = iota + Patrol + 1 // the first of the units that can uses its kind's ability, aimed at a place
	Recall                          // blink to the Core
)

// The verbs that are given to a player's Core, and name no units.
const (
	Build    Verb = iota + Recall + 1 // add a kind to the production queue
	Cancel                            // take the last of a kind off it
	Repeat                            // put each finished unit back on it
	NoRepeat                          // stop doing so
	Rally                             // send new units to a place
	verbs
)

// Valid reports whether v is one of the verbs.
func (v Verb) Valid() bool { return v < verbs }

// ForUnits reports whether v is given to units.
func (v Verb) ForUnits() bool { return v <= Recall }

// IsTask reports whether a unit can have v as its task.
func (v Verb) IsTask() bool { return v <= Patrol }

// Walks reports whether v is a task that leads somewhere, and so one that can be queued.
func (v Verb) Walks() bool { return v.IsTask() && v != Stop && v != Hold }

func (v Verb) fightsOnTheWay() bool { return v == AttackMove || v == Patrol }

// Order is one command from a player. Nothing in it is trusted: units that are
// gone or are another player's are passed over, and a place that cannot be
// reached becomes the nearest that can.
type Order struct {
	Player Player `net:"-"`
	Verb   Verb
	Units  []UnitID `net:"set,max=20000"` // ascending, without repeats
	To     Vec
	Target UnitID // for Attack
	Kind   Kind   // for Build and Cancel
	// Queued makes a walk follow those that the units already have.
	Queued bool
	Claim  Claim // for Cast
}
