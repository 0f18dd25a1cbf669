package client

import (
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Presenter lets a game have its say in how one match is drawn. Most games need none; see [DialWith].
type Presenter[S any] interface {
	// OnSnapshot is called after each snapshot has been decoded, and before it is reconciled with the prediction.
	OnSnapshot()
	// Follow is called for each entity that is interpolated or reckoned, with the poses that it is
	// between at m. It may change those, to lead the entity by way of somewhere that the
	// game knows of; or set the figure's place and angle itself, and return true.
	Follow(f *Figure, from, to *replicate.Pose, m predict.Moment) bool
	// Adjust is called once a frame's figures are placed, and before corrections are smoothed. It may
	// set their angles, confidence and walking speed.
	Adjust(*Frame[S])
}

// plain is the presenter of a game that has none.
type plain[S any] struct{}

func (plain[S]) OnSnapshot()                                                           {}
func (plain[S]) Follow(*Figure, *replicate.Pose, *replicate.Pose, predict.Moment) bool { return false }
func (plain[S]) Adjust(*Frame[S])                                                      {}
