package hud

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/input"
)

func TestHelpListsEveryKey(t *testing.T) {
	rows := slices.Concat(helpColumns[:]...)
	for action := range input.Count {
		if !slices.ContainsFunc(rows, func(r helpRow) bool { return slices.Contains(r.keys, action) }) {
			t.Errorf("action %d is not listed", action)
		}
	}
}

func TestTheMostPressingNoticeIsShown(t *testing.T) {
	for _, test := range []struct {
		silence, cut time.Duration
		refused      bool
		want         string
	}{
		{silence: 900 * time.Millisecond},
		{silence: 1100 * time.Millisecond, want: "Host silent"},
		{silence: 1100 * time.Millisecond, cut: time.Second, want: "Link cut"},
		{cut: time.Second, refused: true, want: "Order not sent"},
	} {
		view := &client.View{Stats: client.Stats{Silence: test.silence}}
		if n, ok := noticeFor(&State{View: view, CutFor: test.cut, Refused: test.refused}); n.headline != test.want || ok != (test.want != "") {
			t.Errorf("%+v: the notice is %q", test, n.headline)
		}
	}
}

func TestTheHintEndsOnceAnOrderIsGivenBothWays(t *testing.T) {
	var h Hint
	now, ordered := time.Unix(1, 0), []game.UnitID{1}
	for i, frame := range []struct {
		view     client.View
		selected int
		want     hintStep
	}{
		{client.View{Predicting: true}, 0, trySelecting},
		{client.View{Predicting: true}, 1, tryMoving},
		{client.View{Predicting: true, Ordered: ordered}, 1, tryToggling},
		{client.View{Predicting: true, Ordered: ordered}, 1, tryToggling},
		{client.View{}, 1, tryToggling},
		{client.View{Ordered: ordered}, 1, triedAll},
	} {
		if h.Update(&frame.view, frame.selected, now); h.step != frame.want || !h.Showing(now) {
			t.Fatalf("frame %d: at step %d, want %d and showing", i, h.step, frame.want)
		}
	}
	if h.Showing(now.Add(hintLinger)) {
		t.Error("the hint stays after its last step")
	}
}

func TestAnIgnoredHintGoesForGood(t *testing.T) {
	var h Hint
	now := time.Unix(1, 0)
	h.Update(&client.View{}, 0, now)
	now = now.Add(hintPatience)
	if h.Update(&client.View{}, 5, now); h.Showing(now) {
		t.Error("the hint came back")
	}
}

func TestAResponseIsShownOnlyUnderTheModeThatItWasMeasuredIn(t *testing.T) {
	var m meter
	quick := client.Stats{Response: 16 * time.Millisecond, ResponseFrames: 1}
	slow := client.Stats{Response: 250 * time.Millisecond, ResponseFrames: 15}
	for i, frame := range []struct {
		view client.View
		want int
	}{
		{client.View{Predicting: true, Stats: quick}, 1},
		{client.View{Stats: quick}, 0},
		{client.View{Stats: slow}, 15},
		{client.View{Predicting: true, Stats: quick}, 1},
	} {
		if got := m.read(&frame.view, time.Unix(1, 0)).frames; got != frame.want {
			t.Errorf("frame %d: shows %d frames, want %d", i, got, frame.want)
		}
	}
}
