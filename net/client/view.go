package client

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// View is all there is to draw in one frame. Places are in tiles. A view and
// its slices are valid until the next call of [Client.Frame].
type View struct {
	Player  game.Player
	Terrain *game.Terrain

	// Predicting says whether own units are predicted or drawn like anyone else's.
	Predicting bool
	// OwnTick and RemoteTick are the fractional ticks at which own and other
	// units are drawn.
	OwnTick, RemoteTick float64
	// Elapsed is OwnTick as time into the match.
	Elapsed time.Duration

	Units   []Unit        // sorted by ID
	Ordered []game.UnitID // the units given an order since the frame before
	Events  []Event       // what to show and sound, each in one view only
	Stats   Stats
}

// Unit is a unit as it is drawn.
type Unit struct {
	ID     game.UnitID
	Player game.Player
	Kind   game.Kind
	Hull   game.Health

	Pos    predict.Vec
	Facing float64 // radians, clockwise from the X axis
	Speed  float64 // tiles a second
	Walked float64 // tiles so far; the walk animation runs on it, so feet never slide

	// Host is where the newest snapshot put the unit.
	Host predict.Vec
	// Destination is where an own unit is going, if Walking.
	Destination predict.Vec
	Walking     bool
}

// EventKind says what an [Event] is.
type EventKind uint8

// The kinds of event.
const (
	// Teleported is a jump from From to To, with no point between drawn.
	Teleported EventKind = iota + 1
)

// Event is something that happens to a unit at one moment.
type Event struct {
	Kind     EventKind
	Unit     game.UnitID
	Player   game.Player
	From, To predict.Vec
}

// Stats is what the client has measured of its link and its prediction.
type Stats struct {
	RoundTrip time.Duration
	Lead      time.Duration // how far ahead of the host's clock own units are drawn
	Delay     time.Duration // how far behind it other units are drawn
	Silence   time.Duration // since the newest snapshot arrived

	// Response is the time from the last answered order to the first frame that
	// showed it, and ResponseFrames the same in frames. Both are zero until then.
	Response       time.Duration
	ResponseFrames int

	Corrections Corrections
	Rollbacks   int       // snapshots that differed from the prediction
	ReplayDepth game.Tick // from the newest own-unit state to the present: what a rollback replays
	LateOrders  int       // predicted orders that the host applied after their tick
}

// Corrections counts the frames in which a rollback moved a unit, each under the
// tier of its largest error.
type Corrections struct{ Accepted, Smooth, Hard int }
