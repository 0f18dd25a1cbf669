package client

import (
	"time"

	"example.com/headstart/predict"
)

// Tuning is the client's choice of techniques. Start from [DefaultTuning].
type Tuning struct {
	// NoPrediction draws own entities like anyone else's, and has inputs apply as soon as they arrive.
	NoPrediction bool
	// Smoother sets the tiers of error. The zero value makes every correction a jump.
	Smoother predict.Smoother
	// TurnRate, if it is not zero, is the fastest that an entity is drawn turning, in radians a second.
	TurnRate float64
	// Following is how other entities are drawn, and Mending how a wrong reckoning is put right.
	Following Following
	Mending   predict.Mending

	// The rest is there to be learnt from.

	// NoReplay takes each snapshot for the present, in place of rolling back to it.
	// Own entities are then pulled back to where they were a round trip ago.
	NoReplay bool
	// Split fills in [Frame.Unpredicted].
	Split bool
	// Inspect keeps a record for [Match.Rollback].
	Inspect bool
}

// DefaultTuning returns the tuning that a client starts with.
func DefaultTuning() Tuning {
	return Tuning{Smoother: predict.Smoother{Accept: 0.1, Snap: 5, Speed: 5}}
}

// splitMargin takes the place of orderMargin in a split view. An order is given
// once for both sides, and any margin would be delay added to the unpredicted one.
const splitMargin = 3 * time.Millisecond

// Sync is how the host keeps its clients in step. It is the host's to choose.
type Sync struct {
	TickRate, SnapshotRate int // a second
	// Another entity is sent when it strays by Threshold, if that is set, or else by its list's own;
	// and, with KeyPoints, also when it starts, stops or turns.
	Threshold float64
	KeyPoints bool
	// LagComp says that shots are tested against what was drawn. A client that is
	// dead reckoning gets none even so: it draws no past to go back to.
	LagComp bool
	// Trust says that the game may believe a claimed hit, where no player loses by it.
	Trust bool
}
