package replicate

import (
	"cmp"
	"slices"

	"example.com/headstart/net/internal/entropy"
)

// Profile says where an encoder's bytes have gone. The zero value is ready to use.
type Profile struct {
	tallies map[*entropy.Plan]*entropy.Tally
}

// Cost is what one field, or one thing that blocks say of a list, has taken.
type Cost struct {
	Name  string
	Bytes float64
	// Entropy is the bytes that it would have taken if its odds over the whole
	// profile had been known at the start: the floor for a coder that does not adapt.
	Entropy float64
}

// Profile has all that the encoder codes from now on added to p. That takes time; nil stops it.
func (e *Encoder[V, O]) Profile(p *Profile) { e.profile = p }

func (p *Profile) add(plan *entropy.Plan, c *entropy.Coder) {
	if p == nil {
		return
	}
	if p.tallies == nil {
		p.tallies = map[*entropy.Plan]*entropy.Tally{}
	}
	if p.tallies[plan] == nil {
		p.tallies[plan] = new(entropy.Tally)
	}
	p.tallies[plan].Add(plan, c)
}

// Costs returns them, the greatest first.
func (p *Profile) Costs() (costs []Cost) {
	for plan, tally := range p.tallies {
		tally.Each(plan, func(name string, bits, entropy float64) {
			i := slices.IndexFunc(costs, func(c Cost) bool { return c.Name == name })
			if bits == 0 || name == stateBytes {
				return
			} else if i < 0 {
				i, costs = len(costs), append(costs, Cost{Name: name})
			}
			costs[i].Bytes += bits / 8
			costs[i].Entropy += entropy / 8
		})
	}
	slices.SortFunc(costs, func(a, b Cost) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Name, b.Name)) })
	return costs
}
