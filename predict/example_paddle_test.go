package predict_test

import (
	"fmt"
	"math"
	"strings"
	"time"

	"example.com/headstart/predict"
)

const cells = 30 // across the court

// paddle is the whole state of a game.
type paddle struct {
	Cell    int
	Heading steer
}

// steer is its only input: cells a tick, to the right.
type steer int

// court is the [predict.Model]. The host and the client step the same code.
type court struct{}

func (court) Step(p *paddle, _ predict.Tick, inputs []steer) {
	for _, s := range inputs {
		p.Heading = s
	}
	p.Cell = min(max(p.Cell+int(p.Heading), 0), cells-1)
}

func (court) Copy(dst, src *paddle)   { *dst = *src }
func (court) Equal(a, b *paddle) bool { return *a == *b }

// paddleHost is the host's word: a state, and the last input that is in it.
type paddleHost struct {
	state   paddle
	applied predict.Seq
}

// step takes one tick, given the inputs that the host has yet to apply.
func (h *paddleHost) step(tick predict.Tick, sent []predict.Entry[steer]) {
	var due []steer
	for _, e := range sent {
		if e.Tick <= tick {
			due, h.applied = append(due, e.Input), e.Seq
		}
	}
	court{}.Step(&h.state, tick, due)
	if tick == 6 {
		h.state.Cell -= 3 // a gust, which no client can foresee
	}
}

// A whole game, with its host. Each line is a tick: # is the paddle as it is drawn, and o is
// the host's last word of it. One surprise costs one rollback, and the two end in agreement.
func Example_paddle() {
	const tickTime, roundTrip = 100 * time.Millisecond, 4
	presses := map[predict.Tick]steer{2: +2, 13: -1, 16: 0}

	predictor := predict.NewPredictor(court{}, 0, &paddle{}, 4*roundTrip)
	smoother := predict.Smoother{Accept: 0.5, Snap: 10, Speed: 10}
	var offset predict.Vec
	at := func(tick predict.Tick) predict.Vec { return predict.Vec{X: float64(predictor.At(tick).Cell)} }

	var host paddleHost
	for now := predict.Tick(1); now <= 20; now++ {
		note := ""
		if s, pressed := presses[now]; pressed {
			predictor.Add(now, s)
			note = " a press, shown at once"
		}
		if heard := now - roundTrip; heard > 0 {
			host.step(heard, predictor.Pending(host.applied))
			before := at(now - 1)
			if predictor.Reconcile(heard, &host.state, host.applied) {
				note = " the host disagrees: rolled back and replayed"
			}
			offset, _ = smoother.Absorb(offset, at(now-1).Sub(before))
		}
		offset = smoother.Shrink(offset, at(now).Sub(at(now-1)), tickTime)

		line := []byte(strings.Repeat(".", cells))
		line[host.state.Cell] = 'o'
		line[int(math.Round(at(now).Add(offset).X))] = '#'
		fmt.Printf("%s%s\n", line, note)
	}
	// Output:
	// #.............................
	// o.#........................... a press, shown at once
	// o...#.........................
	// o.....#.......................
	// o.......#.....................
	// ..o.......#...................
	// ....o.......#.................
	// ......o.......#...............
	// ........o.......#.............
	// .......o.........#............ the host disagrees: rolled back and replayed
	// .........o........#...........
	// ...........o.......#..........
	// .............o....#........... a press, shown at once
	// ...............o.#............
	// ................#o............
	// ................#..o.......... a press, shown at once
	// ................#.o...........
	// ................#o............
	// ................#.............
	// ................#.............
}
