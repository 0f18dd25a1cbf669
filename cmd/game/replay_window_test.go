//go:build window

package main

import "testing"

func TestAReplayIsSteppedAndThenPlayedOn(t *testing.T) {
	const endOfTimeline, tickBack, takeCommand = "1262 645", "486 691", "1150 71"
	w := openWindow(t, "--replay", keptReplay)
	at := func(tick float64) func(loggedFrame) bool {
		return func(f loggedFrame) bool { return f.OwnTick == tick }
	}
	w.until("the replay to play", func(f loggedFrame) bool { return f.OwnTick > 3 })
	w.click(endOfTimeline)
	w.until("its end", at(4500))
	w.skip(3)
	w.click(tickBack)
	w.until("the tick before", at(4499))

	w.click(takeCommand)
	w.skip(3)
	w.input("key Return")
	w.until("a match from there", func(f loggedFrame) bool { return f.OwnTick > 4510 })
	w.input("key ctrl+a")
	w.rightClick("640 300")
}
