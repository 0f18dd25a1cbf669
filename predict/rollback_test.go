package predict_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/predict"
)

// diary is a game whose state is every input that it has applied, so that one
// which is lost, repeated, moved or shared between copies shows.
type diary struct {
	steps      int
	suspicious bool // it takes every prediction for wrong
}

type line struct {
	tick  predict.Tick
	input int
}

func (d *diary) Step(lines *[]line, tick predict.Tick, inputs []int) {
	d.steps++
	for _, input := range inputs {
		*lines = append(*lines, line{tick, input})
	}
}

func (*diary) Copy(dst, src *[]line)     { *dst = append((*dst)[:0], *src...) }
func (d *diary) Equal(a, b *[]line) bool { return !d.suspicious && slices.Equal(*a, *b) }

func newDiary() (*diary, *predict.Predictor[[]line, int]) {
	d := new(diary)
	return d, predict.NewPredictor(d, 0, new([]line), 10)
}

func wantLines(t *testing.T, got *[]line, want ...line) {
	t.Helper()
	if !slices.Equal(*got, want) {
		t.Errorf("the state is %v, want %v", *got, want)
	}
}

func TestAnInputShowsInATickAlreadyPredicted(t *testing.T) {
	d, p := newDiary()
	p.At(5)
	p.Add(5, 7)
	wantLines(t, p.At(5), line{5, 7})
	if d.steps != 6 {
		t.Errorf("%d steps, want five and the last one again", d.steps)
	}
}

func TestPostponedInputsAreReplayedAtTheirNewTick(t *testing.T) {
	_, p := newDiary()
	for _, tick := range []predict.Tick{1, 2, 3, 7} {
		p.Add(tick, int(tick))
	}
	p.At(8)
	p.Postpone(1, 5)
	wantLines(t, p.At(8), line{1, 1}, line{5, 2}, line{5, 3}, line{7, 7})
}

func TestARightPredictionCostsNoReplay(t *testing.T) {
	const lead, ticks = 6, 100
	d, p := newDiary()
	p.Add(3, 7)
	for now := predict.Tick(1); now <= ticks; now++ {
		p.At(now)
		var host []line
		if now-lead >= 3 {
			host = []line{{3, 7}}
		}
		if p.Reconcile(now-lead, &host, predict.Seq(len(host))) {
			t.Fatalf("rolled back at tick %d", now)
		}
	}
	if d.steps != ticks {
		t.Errorf("%d steps in %d ticks", d.steps, ticks)
	}
}

func TestWrongPredictionsBetweenTwoFramesCostOneReplay(t *testing.T) {
	d, p := newDiary()
	p.Add(6, 7)
	p.At(8)
	if !p.Reconcile(2, &[]line{{2, -1}}, 0) {
		t.Error("the surprise was not reported")
	}
	p.Reconcile(3, &[]line{{2, -1}, {3, -2}}, 0)
	wantLines(t, p.At(8), line{2, -1}, line{3, -2}, line{6, 7})
	if want := 8 + 5; d.steps != want {
		t.Errorf("%d steps, want %d", d.steps, want)
	}
}

func TestALateInputIsReplayedUntilTheHostHasAppliedIt(t *testing.T) {
	_, p := newDiary()
	p.Add(2, 7)
	p.At(8)
	p.Reconcile(4, new([]line), 0)
	wantLines(t, p.At(8), line{5, 7})

	p.Reconcile(6, &[]line{{6, 7}}, 1)
	wantLines(t, p.At(8), line{6, 7})
	if pending := p.Pending(0); len(pending) > 0 {
		t.Errorf("%v is still pending", pending)
	}
}

func TestAnInputAppliedEarlyIsNotAppliedAgain(t *testing.T) {
	_, p := newDiary()
	p.Add(5, 7)
	p.At(8)
	p.Reconcile(3, &[]line{{3, 7}}, 1)
	wantLines(t, p.At(8), line{3, 7})
}

func TestAnEqualStateThatLacksAnInputIsStillWrong(t *testing.T) {
	p := predict.NewPredictor(rail{}, 0, &cart{}, 10)
	p.Add(1, 0) // a standing cart is told to stand
	p.At(3)
	if !p.Reconcile(2, &cart{}, 0) {
		t.Error("the input was taken for applied")
	}
}

func TestAnOldSnapshotIsIgnored(t *testing.T) {
	_, p := newDiary()
	p.Reconcile(5, &[]line{{5, -1}}, 0)
	for _, tick := range []predict.Tick{4, 5} {
		if p.Reconcile(tick, new([]line), 0) {
			t.Errorf("tick %d caused a rollback", tick)
		}
	}
	wantLines(t, p.At(0), line{5, -1})
}

func TestPredictionWaitsAtTheHorizon(t *testing.T) {
	p := predict.NewPredictor(rail{}, 0, &cart{Speed: 1}, 10)
	if far, near := p.At(1000).Pos, p.At(0).Pos; far != 10 || near != 0 {
		t.Errorf("the cart runs from %d to %d, want 0 to 10", near, far)
	}
	p.Reconcile(500, &cart{Pos: 500, Speed: 1}, 0)
	if first, last := p.Span(); first != 500 || last != 510 || p.At(1000).Pos != 510 {
		t.Errorf("after an outage it spans %d to %d and reaches %d", first, last, p.At(1000).Pos)
	}
}

func TestRollingBackOnEveryTickChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom([]predict.Tick{-7, 0, 1<<16 - 5, 1<<32 - 5}).Draw(t, "start")
		lead := predict.Tick(rapid.IntRange(1, 8).Draw(t, "lead"))
		never := predict.NewPredictor(&diary{}, start, new([]line), lead+1)
		always := predict.NewPredictor(&diary{suspicious: true}, start, new([]line), lead+1)

		var truth []line
		for i, inputs := range rapid.SliceOfN(rapid.SliceOfN(rapid.Int(), 0, 2), 20, 60).Draw(t, "inputs") {
			now := start + 1 + predict.Tick(i)
			for _, input := range inputs {
				never.Add(now, input)
				always.Add(now, input)
				truth = append(truth, line{now, input})
			}
			if heard := now - lead; heard > start {
				host := slices.DeleteFunc(slices.Clone(truth), func(l line) bool { return l.tick > heard })
				applied := predict.Seq(len(host))
				if never.Reconcile(heard, &host, applied) || !always.Reconcile(heard, &host, applied) {
					t.Fatalf("tick %d: the wrong one rolled back", now)
				}
			}
			if a, b := *never.At(now), *always.At(now); !slices.Equal(a, truth) || !slices.Equal(b, truth) {
				t.Fatalf("tick %d: %v without rollback and %v with, want %v", now, a, b, truth)
			}
		}
	})
}
