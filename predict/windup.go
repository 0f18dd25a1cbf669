package predict

import (
	"math"
	"time"
)

// stretchFrom is the share of a wind-up that always plays at its own pace.
const stretchFrom = 0.8

// WindUp returns how much of a wind-up of the given length to show, from 0 to 1.
//
// A wind-up hides the round trip of an action that the host may refuse. It starts
// on the key press, and until the host has accepted it, it slows down and never
// reaches 1. So the effect, which must not be taken back, is never shown on a guess.
func WindUp(elapsed, length time.Duration, accepted bool) float64 {
	share := max(float64(elapsed), 0) / float64(max(length, 1))
	if accepted || share <= stretchFrom {
		return min(share, 1)
	}
	const rest, most = 1 - stretchFrom, 0.999
	return min(stretchFrom-rest*math.Expm1(-(share-stretchFrom)/rest), most)
}
