package entropy

import "math"

// Tally adds up what the decisions of a format have cost. The zero value is ready to use.
type Tally struct {
	flags []tallied
}

type tallied struct {
	spent, raw float64 // bits
	times      [2]float64
}

// Add counts all that c has written, by the flags of a plan.
func (t *Tally) Add(p *Plan, c *Coder) {
	if t.flags == nil {
		t.flags = make([]tallied, p.flags)
	}
	for _, d := range c.decisions {
		f := &t.flags[d.flag]
		if d.raw > 0 {
			f.raw += float64(d.raw)
			continue
		}
		chance := float64(d.before.ofFalse()) / (1 << oddsBits)
		if d.value {
			chance = 1 - chance
		}
		f.spent -= math.Log2(chance)
		f.times[Index(d.value)]++
	}
}

// Each calls add for each flag, with the bits that it took and with its entropy: the bits
// that it would have taken had its odds over the whole tally been known from the start.
func (t *Tally) Each(p *Plan, add func(name string, bits, entropy float64)) {
	for i, f := range t.flags {
		entropy := f.raw
		for _, n := range f.times {
			if n > 0 {
				entropy -= n * math.Log2(n/(f.times[0]+f.times[1]))
			}
		}
		add(p.name(Flag(i)), f.spent+f.raw, entropy)
	}
}
