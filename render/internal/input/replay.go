package input

// A replay takes no orders and has no link, so it is worked by the keys that those leave free.
const (
	PlayOrPause  = LastAlert
	Reverse      = Recall
	Slower       = LessRoundTrip
	Faster       = MoreRoundTrip
	PreviousMark = LessJitter
	NextMark     = MoreJitter
	TakeCommand  = Repeat
	// Newest takes a spectator back to the newest that they may see.
	Newest = Rally
	// SeeAll shows the truth. The fog of player 1 is on SeeAs1, and the other players' follow it.
	SeeAll = Group10
	SeeAs1 = Group1
)
