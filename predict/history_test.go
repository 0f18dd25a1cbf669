package predict_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/predict"
)

func TestHistoryListsWhatIsNotAcknowledged(t *testing.T) {
	type entry = predict.Entry[int]
	rapid.Check(t, func(t *rapid.T) {
		var history predict.History[int]
		var kept []entry
		var last predict.Seq
		without := func(drop func(entry) bool) []entry { return slices.DeleteFunc(slices.Clone(kept), drop) }
		drawSeq := func(t *rapid.T) predict.Seq { return predict.Seq(rapid.Int64Range(-1, int64(last)+2).Draw(t, "seq")) }
		drawTick := func(t *rapid.T) predict.Tick { return predict.Tick(rapid.Int64Range(0, 20).Draw(t, "tick")) }

		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				last++
				tick := drawTick(t)
				want := entry{Seq: last, Tick: tick, Input: int(last)}
				for _, e := range kept {
					want.Tick = max(want.Tick, e.Tick)
				}
				if got := history.Add(tick, want.Input); got != want {
					t.Fatalf("added %v, want %v", got, want)
				}
				kept = append(kept, want)
			},
			"acknowledge": func(t *rapid.T) {
				seq := drawSeq(t)
				history.Acknowledge(seq)
				kept = without(func(e entry) bool { return e.Seq <= seq })
			},
			"": func(t *rapid.T) {
				seq, tick := drawSeq(t), drawTick(t)
				if got, want := history.After(seq), without(func(e entry) bool { return e.Seq <= seq }); !slices.Equal(got, want) {
					t.Fatalf("after %d: %v, want %v", seq, got, want)
				}
				if got, want := history.From(tick), without(func(e entry) bool { return e.Tick < tick }); !slices.Equal(got, want) {
					t.Fatalf("from tick %d: %v, want %v", tick, got, want)
				}
			},
		})
	})
}
