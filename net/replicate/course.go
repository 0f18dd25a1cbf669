package replicate

import (
	"math"
	"slices"
	"unsafe"

	"example.com/headstart/net/internal/entropy"
	"example.com/headstart/predict"
)

// An entity's movement is coded against where its baseline would have it by now. Both ends must
// guess alike, so the guess is made in whole steps: some processors fuse a float's multiply and add.

const (
	speedContexts = 4
	placeContexts = 4 * 4
)

func (f *format) planMovement(p *entropy.Plan) {
	name := f.name + ": velocity"
	f.odds.moves, f.odds.coarse, f.odds.alike = p.Flags(name, 4), p.Flags(name, 2), p.Flags(name, 2)
	f.odds.rough = p.Flags(name, 2)
	for _, v := range f.velocity {
		v.change = p.Numbers(v.name, speedContexts)
	}
	for _, x := range f.position {
		x.change = p.Numbers(x.name, placeContexts)
	}
	for _, a := range f.angles {
		a.change = p.Numbers(a.name, 2)
	}
	plan(p, 2, f.motion...)
}

// finer reports whether a position or a velocity needs the finer of its two steps.
func finer(fields []*field, p unsafe.Pointer) bool {
	return slices.ContainsFunc(fields, func(v *field) bool {
		return v.rough == 0 || v.steps(p, v.step)%int64(math.Round(v.rough/v.step)) != 0
	})
}

// codeMovement codes p's movement against a baseline's, which is so many ticks older if it is known.
func (f *format) codeMovement(c *blockCoder, base, p unsafe.Pointer, known bool, age predict.Tick) {
	moved := f.moves(base)
	f.codeVelocity(c, base, p)
	moves, step := f.moves(p), f.step
	situation, surprise := 0, 0
	rough := moves || f.movingStep != step && c.Bool(f.odds.rough.In(entropy.Index(moved)), !finer(f.position, p))
	if rough {
		step = f.movingStep
	}
	if known {
		situation = 1 + entropy.Index(rough) + entropy.Index(moves)
	}
	for i, x := range f.position {
		guess := x.steps(base, step)
		if known && len(f.velocity) > 0 {
			v := f.velocity[i]
			guess += int64(math.Round(float64((v.steps(base, v.step)+v.steps(p, v.step))*int64(min(age, 1<<16))) * (v.step / step / 2 / f.rate)))
		}
		off := c.Int(x.change.In(situation*4+surprise), x.steps(p, step)-guess)
		c.Require(x.setValue(p, float64(guess+off)*step))
		surprise = entropy.Magnitude(off/2, 3)
	}
	for _, a := range f.angles {
		n, was := a.bearings(), a.bearing(base)
		turn := c.Int(a.change.In(entropy.Index(moves || moved)), (a.bearing(p)-was+n+n/2)%n-n/2)
		c.Require(a.setValue(p, float64(((was+turn)%n+n)%n)*a.step))
	}
	codeFields(&c.Coder, f.motion, entropy.Index(moves), base, p)
}

func (f *format) codeVelocity(c *blockCoder, base, p unsafe.Pointer) {
	if len(f.velocity) == 0 {
		return
	}
	moved := entropy.Index(f.moves(base))
	moves := c.Bool(f.odds.moves.In(2*moved+entropy.Index(c.last.velocity != [mostInTuple]int64{})), f.moves(p))
	fine := moves && (f.velocity[0].rough == 0 || c.Bool(f.odds.coarse.In(entropy.Index(finer(f.velocity, base))), finer(f.velocity, p)))
	var own, near float64
	for i, v := range f.velocity {
		own += math.Abs(v.value(p) - v.value(base))
		near += math.Abs(v.value(p) - float64(c.last.velocity[i])*v.step)
	}
	alike := fine && c.Bool(f.odds.alike.In(moved), near < own)
	for i, v := range f.velocity {
		step, n := v.step, int64(0)
		if !fine {
			step = v.rough
		}
		if guess := v.steps(base, step); moves {
			if alike {
				guess = c.last.velocity[i]
			}
			n = guess + c.Int(v.change.In(2*entropy.Index(fine)+entropy.Index(alike || !fine && moved == 1)), v.steps(p, step)-guess)
		}
		c.Require(v.setValue(p, float64(n)*step))
		c.last.velocity[i] = v.steps(p, v.step)
	}
}
