package measure

import (
	"maps"
	"math"
	"slices"
)

// histogram counts values to three decimals or one part in 2,000, whichever is
// coarser. So it grows with the range of the values, and not with their number.
type histogram struct {
	counts map[float64]int
	total  int
}

func (h *histogram) add(value float64) {
	const steps = 2048 // of the fraction, which is from a half to one
	fraction, exponent := math.Frexp(thousandths(value))
	if h.counts == nil {
		h.counts = map[float64]int{}
	}
	h.counts[math.Ldexp(math.Round(fraction*steps)/steps, exponent)]++
	h.total++
}

// spread returns nil if nothing has been counted.
func (h *histogram) spread() *Spread {
	if h.total == 0 {
		return nil
	}
	values := slices.Sorted(maps.Keys(h.counts))
	percentile := func(percent int) float64 {
		i, under := 0, min(h.total*percent/100, h.total-1)
		for ; under >= h.counts[values[i]]; i++ {
			under -= h.counts[values[i]]
		}
		return thousandths(values[i])
	}
	return &Spread{Samples: h.total, P50: percentile(50), P95: percentile(95), P99: percentile(99), Max: percentile(100)}
}

// thousandths rounds to three decimals, and never to a negative zero.
func thousandths(value float64) float64 {
	if rounded := math.Round(value*1000) / 1000; rounded != 0 {
		return rounded
	}
	return 0
}
