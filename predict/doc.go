// Package predict is client-side netcode for any game with a fixed tick and an
// authoritative host. It does no I/O and reads no clock: the caller passes in
// what arrived and what time it is.
//
// Each technique has a file of its own:
//
//	history.go      [History] keeps inputs until the host has applied them.
//	rollback.go     [Predictor] runs ahead of the host, and rolls back and replays when it was wrong.
//	correction.go   [Smoother] hides the jump that a rollback would show.
//	interpolate.go  [Buffer] draws what others control between two known states.
//	spline.go       [Spline] does so on a curve,
//	path.go         and [Along] on a route.
//	reckon.go       [Reckoner] draws it in the present instead, by dead reckoning,
//	mend.go         and [Reckoner.Mend] puts a wrong guess right.
//	confidence.go   [Confidence] says how far to trust a prediction.
//	windup.go       [WindUp] hides the wait for an action that the host may refuse.
//	rewind.go       [Allowance] bounds how far the host looks back for a shot.
//	clock.go        [Clock] learns the host's time and the link's delays from round trips.
//	timeline.go     [Timeline] follows a target time without running backward.
//
// A frame uses them in this order: add new inputs to the predictor; reconcile it
// with the newest snapshot; ask the clock how far ahead to draw your own things
// and how far behind everyone else's; draw the first from the predictor plus the
// smoother's offset, and the second from the buffer.
package predict
