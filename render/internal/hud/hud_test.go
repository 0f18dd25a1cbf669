package hud

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/input"
)

func TestHelpListsEveryKey(t *testing.T) {
	for _, kinds := range []*game.Kinds{game.BuiltinKinds(), busiest(t).View.Rules.Kinds} {
		columns := helpCard{kinds: kinds}.columns()
		rows := slices.Concat(columns[:]...)
		for action := range input.Count {
			idle := input.Build(len(kinds.Army())) <= action && action < input.Build(game.MaxBuildable)
			if listed := slices.ContainsFunc(rows, func(row helpRow) bool { return slices.Contains(row.keys, action) }); listed == idle {
				t.Errorf("with %d kinds, action %d: listed is %v", len(kinds.Army()), action, listed)
			}
		}
	}
}

func TestTheMostPressingNoticeIsShown(t *testing.T) {
	for _, test := range []struct {
		silence, cut time.Duration
		refused      Refusal
		want         string
	}{
		{silence: 900 * time.Millisecond},
		{silence: 1100 * time.Millisecond, want: "Host silent"},
		{silence: 1100 * time.Millisecond, cut: time.Second, want: "Link cut"},
		{cut: time.Second, refused: TooManyOrders, want: "Order not sent"},
	} {
		view := &online.View{Rules: &game.Rules{}, Stats: client.Stats{Silence: test.silence}}
		if n := noticeFor(&State{View: view, CutFor: test.cut, Refused: test.refused}, false); n.Headline != test.want {
			t.Errorf("%+v: the notice is %q", test, n.Headline)
		}
	}
}

func TestTheHintSuitsTheModeAndEndsOnceAnOrderIsGivenBothWays(t *testing.T) {
	selected := 0
	var (
		pick   = func(*online.View) { selected = 1 }
		order  = func(v *online.View) { v.Ordered = []game.UnitID{1} }
		build  = func(v *online.View) { v.Planned.Queued = 1 }
		take   = func(v *online.View) { v.Status.Wells[0].Owner = 1 }
		toggle = func(v *online.View) { order(v); v.Predicting = false }
	)
	for name, test := range map[string]struct {
		rules game.Rules
		acts  []func(*online.View)
	}{
		"sandbox": {game.Rules{}, []func(*online.View){pick, order, toggle}},
		"match":   {game.Rules{Starts: make([]game.Vec, 2), Wells: make([]game.Vec, 1)}, []func(*online.View){build, pick, take, toggle}},
	} {
		var h Hint
		now, v := time.Unix(1, 0), &online.View{Player: 1, Rules: &test.rules, Predicting: true}
		selected = 0
		for i, act := range test.acts {
			if h.Update(v, selected, now); h.done != i || !h.Showing(now) {
				t.Fatalf("%s: %d steps done, want %d and showing", name, h.done, i)
			}
			act(v)
			if got, want := h.Update(v, selected, now), name == "match" && i == len(test.acts)-1; got != want {
				t.Errorf("%s: after step %d, outgrown is %v", name, i, got)
			}
		}
		if h.Showing(now.Add(hintLinger)) {
			t.Errorf("%s: the hint stays after its last step", name)
		}
	}
}

func TestAnIgnoredHintGoesForGood(t *testing.T) {
	var h Hint
	now, v := time.Unix(1, 0), &online.View{Rules: &game.Rules{}}
	h.Update(v, 0, now)
	now = now.Add(hintPatience)
	if h.Update(v, 5, now); h.Showing(now) {
		t.Error("the hint came back")
	}
}

func TestTheQueueSaysWhyItWaits(t *testing.T) {
	for want, test := range map[string]struct {
		economy game.Economy
		pending int
	}{
		"Nothing queued":       {},
		"Waiting for the host": {game.Economy{Queued: 1}, 1},
		"Waiting for 7 energy": {game.Economy{Queued: 2, Energy: game.BuiltinKinds().Stats(game.Dart).Cost - 7}, 1},
		"Waiting for supply":   {game.Economy{Queued: 1, Supply: game.DefaultSupplyCap}, 0},
		"Building: Dart":       {game.Economy{Queued: 1, Supply: game.DefaultSupplyCap, Ready: 9}, 0},
	} {
		v := &online.View{Rules: &game.Rules{}, Status: game.Status{Economy: test.economy}, Planned: test.economy, Pending: test.pending}
		if got := workFor(v).words; got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestAResponseIsShownOnlyUnderTheModeThatItWasMeasuredIn(t *testing.T) {
	var m meter
	quick := client.Stats{Response: 16 * time.Millisecond, ResponseFrames: 1}
	slow := client.Stats{Response: 250 * time.Millisecond, ResponseFrames: 15}
	for i, frame := range []struct {
		view online.View
		want int
	}{
		{online.View{Rules: &game.Rules{}, Predicting: true, Stats: quick}, 1},
		{online.View{Rules: &game.Rules{}, Stats: quick}, 0},
		{online.View{Rules: &game.Rules{}, Stats: slow}, 15},
		{online.View{Rules: &game.Rules{}, Predicting: true, Stats: quick}, 1},
	} {
		if got := m.read(&frame.view, time.Unix(1, 0)).frames; got != frame.want {
			t.Errorf("frame %d: shows %d frames, want %d", i, got, frame.want)
		}
	}
}
