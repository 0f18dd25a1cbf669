package online

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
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
	// Watching says that the client is a spectator. It sees everything, from Player's side.
	Watching bool
	// Redialling says that the connection is lost, and is being made again.
	Redialling bool
	// Seats says who plays each side, by player.
	Seats [game.MaxPlayers + 1]client.Seat
	// Pause is the one that a player has asked of the host, if any, and PausesLeft how many more this one may.
	Pause      client.Pause
	PausesLeft int

	// Predicting says whether own units are predicted or drawn like anyone else's.
	Predicting bool
	// Following and Mending say how other units are drawn.
	Following Following
	Mending   predict.Mending
	Tuning    Tuning
	Sync      Sync
	// OwnTick and RemoteTick are the fractional ticks at which own and other
	// units are drawn.
	OwnTick, RemoteTick float64
	// Elapsed is OwnTick as time into the match.
	Elapsed time.Duration

	Units   []Unit        // sorted by ID
	Casts   []Cast        // wind-ups and shells under way
	Ordered []game.UnitID // the units given an order since the frame before
	Events  []Event       // what to show and sound, each in one view only

	// Status is as the host last confirmed it. Measure its ticks against RemoteTick.
	Status game.Status
	// Planned is Status.Economy with the unconfirmed orders applied. Take the
	// queue, Repeat and Rally from it, and never the energy. The last Pending
	// items of its queue are those that the host has yet to confirm.
	Planned game.Economy
	Pending int

	Stats client.Stats
	// Rewind is the last Rail that was fired at somebody in sight.
	Rewind Rewind
	// Rollback is the last one that moved a unit, while Tuning.Inspect is on. It
	// is never changed, so it may be kept.
	Rollback *Rollback
	// Unpredicted is the same frame as it would be with prediction off, while Tuning.Split is on.
	Unpredicted *View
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

	// Firing says that the unit has halted to attack. Reload then runs from 0, at each
	// shot, up to 1. They drive the attack animation, and are predicted; the shots
	// themselves are events, and are not.
	Firing bool
	Reload float64

	// Doing is what has taken over its movement, and Height how far up a leap it is, from 0 to 1.
	Doing  game.Doing
	Height float64

	// Data is where prediction or interpolation has the unit. Pos differs from it
	// while a correction is being worked off, and Tier is then that correction's.
	Data predict.Vec
	Tier predict.Tier
	// Host is where the newest snapshot put the unit, and HostFacing how it faced.
	Host       predict.Vec
	HostFacing float64

	// The rest is known of own units only.
	Confidence  predict.Confidence // always High with prediction off
	Cooldown    time.Duration      // until it can cast; a Core's is that of Recall
	Task        game.Verb
	Walking     bool // it has a Destination, and perhaps Waypoints after that
	Destination predict.Vec
	Waypoints   game.Waypoints

	target game.UnitID // zero if it has none, or that is out of sight
}

// Cast is a Barrage or a Slam that has yet to land.
type Cast struct {
	Unit     game.UnitID // zero if the caster is out of sight
	Player   game.Player
	Kind     game.Kind // of the caster
	From, To predict.Vec
	// Progress runs from 0 to 1 through the wind-up, and again while a shell is Flying.
	Progress float64
	Flying   bool
	// Confirmed says that the host has accepted it. Nothing flies or lands until then.
	Confirmed bool
}
