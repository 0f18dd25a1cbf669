// Package sim is how a game describes itself to the netcode: its state, its inputs and its step.
// A host and its clients are all given the same [Game].
package sim

import (
	"time"

	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Player is a seat in a match, numbered from 1.
type Player = lobby.Player

// None is the type of an input that a game does not have.
type None = struct{}

// DefaultTickRate is the steps in a second of a game that states none.
const DefaultTickRate = 30

// Game is a game's rules, over three types of its own:
//
//   - S is the state of a match. Parts says which of its fields are sent to clients, and how.
//   - H is held input, such as the keys that are down. Each player has one value of it in every step.
//   - O is an order, such as a shot or a purchase. Each is applied exactly once, in the order given.
//
// H and O are plain values, with tags as for a [replicate.Codec]. Use [None] for either.
//
// Only Name, Parts, Step and Lobby's number of players are needed. Many matches may use
// one Game at once, each from a goroutine of its own.
type Game[S, H, O any] struct {
	// A client is refused unless its Name and Version are the host's, and its types are sent
	// alike. Change Version with the rules, or let [SourceVersion] do so.
	Name, Version string
	// TickRate is the steps in a second, up to 240; 30 if it is zero.
	TickRate int
	// Lobby says how many play and, for a host that has rooms, what those can set.
	Lobby lobby.Rules
	Parts []replicate.Part[S]

	// New returns the state at tick 0. Without it, that is the zero S.
	// A host also calls it at its start, to check that such a state can be sent.
	New func(Setup) (*S, error)
	// FirstTick, if set, returns the tick of such a state, for a match that plays on from a stored one.
	FirstTick func(*S) predict.Tick
	// Step takes a state from the tick before to the step's tick. The host calls it with the whole match.
	//
	// A client calls it to predict, and again for each tick that it replays. Its state then has only the
	// parts that are sent: its own entities as they were, and others' as it guesses them to be. Only
	// what the step does to the exact parts is kept. So Step must give the same result for the same
	// state and inputs, and do nothing else: no sound, clock, global variable or random source outside S.
	Step func(state *S, step *Step[H, O])
	// Over reports whether a match is decided, so that its players can ask for another. Without it none ever is.
	Over func(*S) bool

	// View fills in what one client may know of a state, so that the rest is never sent. view is
	// that client's alone, and is as View left it a tick ago, so empty its lists first, events too. Without it,
	// every client is sent everything.
	View func(state *S, viewer Viewer, view *S)
	// Rewind is the list whose places the host remembers, for [Step.Seen].
	Rewind replicate.Part[S]

	// Stored, if set, is the parts that a replay keeps, in place of Parts. Store, if set,
	// is called on the host before each state is kept, to fill in any that only a replay has.
	Stored []replicate.Part[S]
	Store  func(*S)
	// Restore is for a host that plays on from a stored match, which may be of an earlier version. It is given a state that has
	// only the stored parts, and what Share said of the match, and fills in the rest. Without it, the rest is as New makes it.
	Restore func(state *S, info []byte, setup Setup) error

	// Predict, if set, is called on clients in place of Step.
	Predict func(state *S, step *Step[H, O])
	// Forecast, if set, saves bytes on exact parts. It is not told of held input.
	Forecast replicate.Forecast[S, O]
	// Valid, if set, vets each order as it is given, and again as it reaches the host, where one
	// that fails ends its sender's connection. It is called from several goroutines at once.
	Valid func(*O) bool
	// Cost, if set, estimates the time that an order takes. A step is given [Ration] of each
	// player's orders, and at least one; the rest wait for the next.
	Cost func(*O) time.Duration

	// OnTick, if set, sees the host's state after each step of one match at a time: the first, and
	// when that closes, the next to start. It must be quick, and must not change or keep the state.
	OnTick func(*S)
	// OnRecord, if set, sees each tick of that match as a replay would keep it: after Store, and with its seats. The same terms hold.
	OnRecord func(*S, []record.Seat)

	// Share and Join are for a game whose matches differ in things that never change, such as a map.
	// On the host, Share returns what clients must be told of a new match, and the game as it is
	// in that match. On a client, Join makes the same from what was told, which it must check. Replays
	// keep what was told, so a game that has them must go on understanding what it once shared.
	// Parts and the fields from Step to Cost, but for Valid, are then taken from their results.
	Share func(state *S) (info []byte, match *Game[S, H, O], err error)
	Join  func(info []byte, viewer Viewer) (*Game[S, H, O], error)
}

// StoredParts returns those that a replay keeps.
func (g *Game[S, H, O]) StoredParts() []replicate.Part[S] {
	if g.Stored != nil {
		return g.Stored
	}
	return g.Parts
}

// Ration is the time that one player's orders may take in one step, going by [Game.Cost].
const Ration = 10 * time.Millisecond

// Setup is what a match is started from.
type Setup struct {
	lobby.Setup
	TickRate int
	// Tick is that of the state which [Game.Restore] is given. For a new match it is zero.
	Tick predict.Tick
}

// Viewer is whom a view is for.
type Viewer struct {
	Player Player
	// Watching says that it is a spectator, who owns nothing and only looks from Player's side.
	Watching bool
	// SkipExact says that the view's exact parts will not be read on this tick, and can be left as they are.
	SkipExact bool
}

// Step is the inputs of one step.
type Step[H, O any] struct {
	Tick predict.Tick
	// Seconds is the time that a step stands for.
	Seconds float64
	// Seats has every player of the match, in order. In a prediction it has only the client's.
	Seats []Seat[H]
	// Orders are by player, and each player's in the order given. Do not reorder them.
	Orders []Order[O]

	// Predicting says that this is a client's guess. Leave what it cannot know, such as damage, to the host.
	Predicting bool
	// LagComp and Trust are the host's switches: whether shots are tested against what
	// their shooters saw, and whether a client's word on a hit may be taken where no player loses by it.
	LagComp, Trust bool
	// Past is where the entities of [Game.Rewind] have been. It is nil in a prediction.
	Past *Past
}

// Seat is one player in a step.
type Seat[H any] struct {
	lobby.Seat
	// Held is its held input. That is zero while its client is away or silent.
	// A client can send any value of the type, so the step must bound it.
	Held H
	// Taken says that the seat is a person's, and Resigned that they have given up.
	Taken, Resigned bool
	// Unattended says that nobody is playing it: it is not taken, or has been
	// silent for 30 s. A game that has bots lets one play it.
	Unattended bool
}

// Order is an order in a step.
type Order[O any] struct {
	Player Player
	Order  O
	// Behind is by how many ticks its player's view of the others lagged this step, if
	// the order was aimed. The host has bounded it by what that player's link explains.
	Behind predict.Moment
	// Verdict is for the step to set, if it refuses the order. The client is told.
	Verdict replicate.Verdict
}

// Seen returns where the player who gave an order saw an entity of [Game.Rewind], or
// false if it was not there. That is lag compensation: test a shot against these places.
// If the position has the tag unit=X, the place has been divided by X, as a client's figures are.
// In a prediction, or without a Rewind, it is always false.
func (s *Step[H, O]) Seen(o *Order[O], id replicate.ID) (predict.Vec, bool) {
	if s.Past == nil {
		return predict.Vec{}, false
	}
	return s.Past.Where(id, o.Behind)
}
