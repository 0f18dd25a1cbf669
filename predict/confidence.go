package predict

// Confidence says how far a prediction can be trusted.
type Confidence uint8

// The levels of confidence.
const (
	// High is for what follows from the player's own inputs alone.
	High Confidence = iota
	// Medium is for what also depends on others, or on the host's consent.
	Medium
	// Low is for outcomes, such as who hits whom. Show those only once they are confirmed.
	Low
)

// For returns a smoother that suits a level of confidence. Where errors are
// likely they come one after another, so each is worked off faster.
func (s Smoother) For(c Confidence) Smoother {
	s.Speed *= 1 + float64(c)/2
	return s
}
