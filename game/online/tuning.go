package online

import (
	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

// Tuning is the client's settings that are there to be learnt from. Start from [DefaultTuning].
type Tuning struct {
	// Smoother sets the tiers of error, in tiles. The zero value makes every correction a jump.
	Smoother predict.Smoother

	// NoReplay takes each snapshot for the present, in place of rolling back to it.
	// Own units are then pulled back to where they were a round trip ago.
	NoReplay bool
	// GuessHits predicts the damage of own Rails, and so sometimes has to take a kill back.
	GuessHits bool

	// Split fills in [View.Unpredicted].
	Split bool
	// Inspect fills in [View.Rollback].
	Inspect bool
}

// DefaultTuning returns the tuning that a client starts with.
func DefaultTuning() Tuning {
	return Tuning{Smoother: client.DefaultTuning().Smoother}
}

// Sync is how the host keeps its clients in step. It is the host's to choose.
type Sync struct {
	SnapshotRate int // a second
	// Another unit is sent when it strays from its last sample by Threshold and, with
	// KeyPoints, also when it starts, stops or turns.
	Threshold game.Fixed
	KeyPoints bool
	// LagComp says that shots are tested against what was drawn. A client that is
	// dead reckoning gets none even so: it draws no past to go back to.
	LagComp bool
	// Trust says that a claimed hit on a Warden is believed, within reason.
	Trust bool
}
