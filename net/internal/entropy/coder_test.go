package entropy

import (
	"math"
	"math/rand/v2"
	"testing"
)

// record is one of each thing that can be coded.
type record struct {
	flag     bool
	width    int
	raw      uint64
	unsigned uint64
	signed   int64
	text     string
}

var (
	testPlan   Plan
	testFlag   = testPlan.Flags("flag", 1)
	testNumber = testPlan.Numbers("number", 2)
)

func (r record) code(c *Coder) record {
	r.flag, r.width = c.Bool(testFlag, r.flag), UpTo(c, testNumber, r.width, 64)
	r.raw, r.unsigned, r.signed = c.Bits(testFlag, r.raw, r.width), c.Uint(testNumber, r.unsigned), c.Int(testNumber.In(1), r.signed)
	r.text = c.Text(testNumber, r.text, 9)
	return r
}

// drawRecord favours runs of ones, which make the coder carry.
func drawRecord(rng *rand.Rand) record {
	number := func() uint64 { return []uint64{rng.Uint64(), math.MaxUint64, 1 << 63}[rng.IntN(3)] >> rng.IntN(65) }
	r := record{rng.IntN(9) > 0, rng.IntN(65), number(), number(), int64(number()) * int64(1-2*rng.IntN(2)), "\xff\xff\xff\xffwords"[:rng.IntN(10)]}
	r.raw &= 1<<r.width - 1
	return r
}

func TestWhatIsWrittenAndNotUndoneIsRead(t *testing.T) {
	var w, r Coder // reused, so that old bytes would show
	for seed := range uint64(2000) {
		rng, models := rand.New(rand.NewPCG(seed, 0)), [2]*Model{}
		if seed%4 > 0 {
			models = [2]*Model{new(Model), new(Model)}
		}
		var kept []record
		w.Write(models[0])
		for range rng.IntN(30) {
			next, mark := drawRecord(rng), w.Mark()
			if next.code(&w); rng.IntN(4) == 0 {
				w.Undo(mark)
			} else {
				kept = append(kept, next)
			}
		}
		size := w.Len()
		data := w.Finish()
		r.Read(models[1], data)
		for _, want := range kept {
			if got := (record{}).code(&r); got != want {
				t.Fatalf("seed %d: read %+v, want %+v", seed, got, want)
			}
		}
		if err := r.End(); err != nil || size != len(data) || !alike(models[0], models[1]) {
			t.Fatalf("seed %d: %d bytes were promised and %d written, or the models differ; the error is %v", seed, size, len(data), err)
		}
	}
}

func TestADecisionCostsLittleMoreThanItsEntropy(t *testing.T) {
	const n = 100_000
	for _, chance := range []float64{0, 0.02, 0.2, 0.5, 0.9, 1} {
		var c Coder
		var tally Tally
		c.Write(new(Model))
		for rng, i := rand.New(rand.NewPCG(1, 2)), 0; i < n; i++ {
			c.Bool(testFlag, rng.Float64() < chance)
		}
		tally.Add(&testPlan, &c)
		var counted, floor float64
		tally.Each(&testPlan, func(_ string, bits, entropy float64) { counted, floor = counted+bits, floor+entropy })
		if spent := float64(8 * len(c.Finish())); math.Abs(spent-counted) > 0.001*n || spent < floor || spent > floor+0.03*n {
			t.Errorf("at a chance of %v: %v bits, of which %.0f are counted, for an entropy of %.0f", chance, spent, counted, floor)
		}
	}
}

// FuzzReader requires that any bytes soon run out, and that what they yield until then is within its limits.
func FuzzReader(f *testing.F) {
	f.Add([]byte{})
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Add([]byte("any bytes are some records"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var c Coder
		c.Read(new(Model), data)
		for n := 0; c.Err() == nil; n++ {
			if r := (record{}).code(&c); r.width > 64 || len(r.text) > 9 || n > 8<<oddsBits*(len(data)+1) {
				t.Fatalf("record %d is %+v", n, r)
			}
		}
		if r := (record{}).code(&c); r != (record{}) {
			t.Errorf("after a fault it read %+v", r)
		}
	})
}
