package snapshot

import "example.com/headstart/game"

// walk copies the fields of a struct to a list of numbers, or back. One function
// that names the fields then serves both ways, and the two cannot disagree.
type walk struct {
	numbers []int64
	at      int
	filling bool // from the numbers to the fields
}

func number[N ~uint8 | ~int16 | ~int32 | ~uint32 | ~int64](w *walk, field *N) {
	if w.filling {
		*field = N(w.numbers[w.at])
	} else {
		w.numbers[w.at] = int64(*field)
	}
	w.at++
}

func (w *walk) vec(v *game.Vec) {
	number(w, &v.X)
	number(w, &v.Y)
}

func (w *walk) flag(b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	if number(w, &n); w.filling {
		*b = n != 0
	}
}
