package client

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// View is all there is to draw in one frame. Places are in tiles. A view and
// its slices are valid until the next call of [Client.Frame].
type View struct {
	// Match counts the matches played on this connection, from 1. When it
	// changes, nothing remembered of earlier views still holds.
	Match  int
	Player game.Player
	Rules  *game.Rules
	// Seats says who plays each side, by player.
	Seats [game.MaxPlayers + 1]Seat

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

	// Status is as the host last confirmed it. Measure its ticks against RemoteTick.
	Status game.Status
	// Planned is Status.Economy with the unconfirmed orders applied. Take the
	// queue, Repeat and Rally from it, and never the energy. The last Pending
	// items of its queue are those that the host has yet to confirm.
	Planned game.Economy
	Pending int

	Stats Stats
}

// Seat is who plays one side of a match.
type Seat struct {
	Name string // empty if the match has no such player
	Bot  bool
}

// Find returns the unit with the given ID, or nil.
func (v *View) Find(id game.UnitID) *Unit { return find(v.Units, id) }

// Unit is a unit as it is drawn.
type Unit struct {
	ID     game.UnitID
	Player game.Player
	Kind   game.Kind
	// Hull and Shield are never predicted. A scenario may give more hull than the kind has.
	Hull, Shield game.Health

	Pos    predict.Vec
	Facing float64 // radians, clockwise from the X axis
	Speed  float64 // tiles a second
	Walked float64 // tiles so far; the walk animation runs on it, so feet never slide

	// Firing says that the unit has halted to attack Target, which is zero if
	// out of sight. Reload then runs from 0, at each shot, up to 1. They drive the
	// attack animation, and are predicted; the shots themselves are events, and are not.
	Firing bool
	Target game.UnitID
	Reload float64

	// Host is where the newest snapshot put the unit, and HostFacing how it faced.
	Host       predict.Vec
	HostFacing float64

	// The rest is known of own units only.
	Task        game.Verb
	Walking     bool // it has a Destination, and perhaps Waypoints after that
	Destination predict.Vec
	Waypoints   [game.MaxWaypoints]game.Waypoint
}

// EventKind says what an [Event] is.
type EventKind uint8

// The kinds of event. All but a hard correction's Teleported are the host's word.
const (
	// Teleported is a jump from From to To, with no point between drawn.
	Teleported EventKind = iota + 1
	// Shot is an attack from the unit, at From, on Target, at To.
	Shot
	// Shielded is a hit that the unit's shield took whole.
	Shielded
	// Damaged is a hit that reached the unit's hull.
	Damaged
	// Died is the unit's end, as opposed to its going out of sight.
	Died
	// Built is a new unit leaving its Core.
	Built
	// Captured is the well at From passing to Player. It has no unit.
	Captured
)

// Event is something that happens at one moment. Where its kind names only one
// place, From and To are both that.
type Event struct {
	Kind     EventKind
	Unit     game.UnitID
	UnitKind game.Kind
	Player   game.Player
	Facing   float64
	From, To predict.Vec
	Target   game.UnitID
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
