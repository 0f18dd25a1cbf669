package entropy

import (
	"math/rand/v2"
	"testing"
)

// manyFlags is more than any test's plan has.
const manyFlags = 2000

// alike reports whether two models give the same odds, or are both nil.
func alike(a, b *Model) bool {
	if a == nil || b == nil {
		return a == b
	}
	var x, y Model // since looking adds pages
	x.Set(a)
	y.Set(b)
	for f := range Flag(manyFlags) {
		if *x.of(f) != *y.of(f) {
			return false
		}
	}
	return true
}

func TestACopyOfAModelKeepsNothingOfItsPastAndLearnsAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var models [4]Model
	for range 50 {
		pair := rng.Perm(len(models))
		from, to := &models[pair[0]], &models[pair[1]]
		if to.Set(from); !alike(to, from) {
			t.Fatal("the copy differs")
		}
		var c Coder
		c.Write(to)
		if c.Bool(Flag(rng.IntN(manyFlags)), true); alike(to, from) {
			t.Fatal("both have learnt, or neither")
		}
	}
}
