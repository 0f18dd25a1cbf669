// Command paddle is a game of its own, built on package predict and nothing else
// of Headstart. It prints a line for each tick: # is the paddle as it is drawn,
// and o is the host's last word of it.
package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"example.com/headstart/predict"
)

const (
	tickTime = 100 * time.Millisecond
	// The client runs this far ahead of what it has heard: a round trip.
	roundTrip predict.Tick = 4
	// A gust blows the paddle back. Only the host knows of it.
	gustTick, gustCells predict.Tick = 12, 3
)

var presses = map[predict.Tick]steer{2: +2, 14: -1, 22: 0}

// snapshot is the host's word: a state, and the last input that is in it.
type snapshot struct {
	state   paddle
	applied predict.Seq
}

func main() { play(os.Stdout) }

func play(out io.Writer) {
	predictor := predict.NewPredictor(rules{}, 0, &paddle{}, 4*roundTrip)
	smoother := predict.Smoother{Accept: 0.5, Snap: 10, Speed: 10}
	var offset predict.Vec
	at := func(tick predict.Tick) predict.Vec { return predict.Vec{X: float64(predictor.At(tick).Cell)} }

	var host snapshot
	for now := predict.Tick(1); now <= 28; now++ {
		note := ""
		if s, pressed := presses[now]; pressed {
			predictor.Add(now, s)
			note = "a press, shown at once"
		}
		if heard := now - roundTrip; heard > 0 {
			host.step(heard, predictor.Pending(host.applied))
			before := at(now - 1)
			if predictor.Reconcile(heard, &host.state, host.applied) {
				note = "the host disagrees: rolled back and replayed"
			}
			offset, _ = smoother.Absorb(offset, at(now-1).Sub(before))
		}
		offset = smoother.Shrink(offset, at(now).Sub(at(now-1)), tickTime)

		line := []byte(strings.Repeat(".", width))
		line[host.state.Cell] = 'o'
		line[min(max(int(math.Round(at(now).Add(offset).X)), 0), width-1)] = '#'
		fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("%s %s", line, note)))
	}
}

// step is the host's side of one tick, given the inputs that it has yet to apply.
func (s *snapshot) step(tick predict.Tick, sent []predict.Entry[steer]) {
	var due []steer
	for _, e := range sent {
		if e.Tick <= tick {
			due, s.applied = append(due, e.Input), e.Seq
		}
	}
	rules{}.Step(&s.state, tick, due)
	if tick == gustTick {
		s.state.Cell -= int(gustCells)
	}
}
