package render

// cue is something that the player did or was told, for a sound to mark.
type cue uint8

const (
	cueSelect cue = iota
	cueMove
	cueAttack
	cueBuild
	cueCancel
	cueRefused
	cueAlert
	cueClick
)
