package client

import (
	"iter"
	"time"

	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// Frame is all there is to draw in one frame; see [Figures] for the entities. It is
// valid until the client is next given an input, or makes another frame.
type Frame[S any] struct {
	// Match counts the matches played on this connection, from 1. When it
	// changes, nothing remembered of earlier frames still holds.
	Match  int
	Player sim.Player
	// Watching says that the client is a spectator, who looks from Player's side.
	Watching bool
	// Redialling says that the connection is lost, and is being made again.
	Redialling bool
	// Seats says who plays each side, from player 1 on.
	Seats []Seat
	// Pause is the one that is under way, if any, and PausesLeft how many more this player may ask for.
	Pause      Pause
	PausesLeft int

	// State has the exact parts, as the host last confirmed them. For their prediction, see [Figures] and [Match.Predicted].
	State *S
	// Events has the lists of events. Each is in one frame only: the one in which
	// other players' entities are drawn at its tick.
	Events *S

	// Predicting says whether own entities are predicted, or drawn like anyone else's.
	Predicting bool
	Tuning     Tuning
	Sync       Sync
	// OwnTick and RemoteTick are the times at which own and other entities
	// are drawn, and Elapsed is OwnTick as time into the match.
	OwnTick, RemoteTick predict.Moment
	Elapsed             time.Duration
	// Continuous says that it follows on from the last frame. After a stall it is simply redrawn.
	Continuous bool
	// Step is the time since that frame.
	Step time.Duration

	Stats Stats
	// Unpredicted is the same frame as it would be with prediction off, while [Tuning.Split] is on.
	Unpredicted *Frame[S]

	schema *replicate.Schema[S]
	layers []layer[S] // by list
}

// layer is one list in a frame.
type layer[S any] struct {
	own, others presentation
	// The states that its figures' entities are in.
	ownStates, otherStates [2]*S
}

// Figure is an entity as it is drawn. If its position has the tag unit=X, every length here has been divided by X.
type Figure struct {
	ID replicate.ID
	// Own says that it is sent exactly: the client owns it, or it is in an exact list.
	Own bool

	Pos    predict.Vec
	Angle  float64 // radians
	Speed  float64 // lengths a second
	Walked float64 // its whole way so far; an animation that runs on this never slides

	// Jumped says that it has teleported in this frame, from From: in the game, or by a hard correction.
	Jumped bool
	From   predict.Vec

	// Data is where prediction or interpolation has it. Pos differs from that
	// while a correction is being worked off, and Tier is then that correction's.
	Data predict.Vec
	Tier predict.Tier
	// Host is where the newest snapshot put it, and HostAngle how it faced.
	Host      predict.Vec
	HostAngle float64

	// A [Presenter] may set these. Less confidence works a correction off faster. Below
	// WalkingSpeed it is taken to be jostled, and so may be drawn going backward.
	Confidence   predict.Confidence
	WalkingSpeed float64

	state, index int   // where its entity is
	jumps        int64 // changes whenever it gets somewhere without going there
}

// Figures yields the entities of a list, in order of ID, each with where to draw it. Own ones
// are predicted and others interpolated, so take an entity's place from its figure and not from itself.
func Figures[S, E any](frame *Frame[S], list replicate.List[S, E]) iter.Seq2[*E, *Figure] {
	return func(yield func(*E, *Figure) bool) {
		l := &frame.layers[frame.schema.Index(list)]
		var lists [2][2][]E
		for i, states := range [...][2]*S{l.ownStates, l.otherStates} {
			for j, state := range states {
				if state != nil {
					lists[i][j] = list.In(state)
				}
			}
		}
		for sides := [2][]Figure{l.own.figures, l.others.figures}; len(sides[0])+len(sides[1]) > 0; {
			side := 0
			if len(sides[0]) == 0 || len(sides[1]) > 0 && sides[1][0].ID < sides[0][0].ID {
				side = 1
			}
			f := &sides[side][0]
			if side == 0 && len(sides[1]) > 0 && sides[1][0].ID == f.ID {
				sides[1] = sides[1][1:] // it has just become the client's own, and its past is still another's
			}
			if sides[side] = sides[side][1:]; !yield(&lists[side][f.state][f.index], f) {
				return
			}
		}
	}
}
