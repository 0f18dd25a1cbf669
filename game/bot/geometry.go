package bot

import (
	"time"

	"example.com/headstart/game"
)

func gap(a, b game.Vec) game.Fixed { return a.Sub(b).Len() }

// stretched returns a vector of the given length that points along v, or zero if v is zero.
func stretched(v game.Vec, length game.Fixed) game.Vec {
	return v.Scale(int64(length), int64(max(v.Len(), 1)))
}

// drift returns how far a velocity carries something in so long.
func drift(velocity game.Vec, d time.Duration) game.Vec {
	return velocity.Scale(int64(d), int64(time.Second))
}

// reach returns how far a kind walks in so long.
func (b *Bot) reach(kind game.Kind, d time.Duration) game.Fixed {
	return game.Fixed(time.Duration(b.kinds.Stats(kind).Speed) * d / time.Second)
}
