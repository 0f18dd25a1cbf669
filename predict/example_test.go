package predict_test

import (
	"fmt"
	"math"
	"time"

	"example.com/headstart/predict"
)

// The game of these examples: a cart on a rail, whose player sets its speed.
type (
	cart struct {
		Pos   int // metres
		Speed speed
	}
	speed int // metres a tick
	rail  struct{}
)

func (rail) Step(c *cart, _ predict.Tick, inputs []speed) {
	for _, s := range inputs {
		c.Speed = s
	}
	c.Pos += int(c.Speed)
}

func (rail) Copy(dst, src *cart)   { *dst = *src }
func (rail) Equal(a, b *cart) bool { return *a == *b }

// A client that draws one frame a tick, three ticks ahead of what it has heard.
// Its own cart answers at once. On tick 2 the host knocks it back, which the
// client could not foresee: the data jumps, and the picture only slows down.
// A rival's cart is drawn in the past, between snapshots.
func Example() {
	const frame, lead = 100 * time.Millisecond, 3
	snapshots := []struct{ own, rival int }{1: {2, 11}, {1, 12}, {3, 13}, {5, 14}, {7, 15}}

	predictor := predict.NewPredictor(rail{}, 0, &cart{}, 20)
	smoother := predict.Smoother{Accept: 0.1, Snap: 5, Speed: 10}
	rivals := predict.NewBuffer[predict.Vec](8)
	*rivals.Put(0) = predict.Vec{X: 10}
	var offset predict.Vec
	at := func(tick predict.Tick) predict.Vec { return predict.Vec{X: float64(predictor.At(tick).Pos)} }

	click := predictor.Add(1, 2)
	for now := predict.Tick(1); now <= 8; now++ {
		if heard := now - lead; heard > 0 {
			// Only the change at one and the same tick is an error; the rest is motion.
			before := at(now - 1)
			predictor.Reconcile(heard, &cart{snapshots[heard].own, 2}, click.Seq)
			offset, _ = smoother.Absorb(offset, at(now-1).Sub(before))
			*rivals.Put(heard) = predict.Vec{X: float64(snapshots[heard].rival)}
		}
		offset = smoother.Shrink(offset, at(now).Sub(at(now-1)), frame)
		from, to, share := rivals.Around(predict.Moment(now-lead) - 0.5)
		fmt.Printf("tick %d: data %2.0f, drawn %2.0f, rival %.1f\n",
			now, at(now).X, at(now).Add(offset).X, predict.Lerp(from.State, to.State, share).X)
	}
	// Output:
	// tick 1: data  2, drawn  2, rival 10.0
	// tick 2: data  4, drawn  4, rival 10.0
	// tick 3: data  6, drawn  6, rival 10.0
	// tick 4: data  8, drawn  8, rival 10.5
	// tick 5: data  7, drawn  9, rival 11.5
	// tick 6: data  9, drawn 10, rival 12.5
	// tick 7: data 11, drawn 11, rival 13.5
	// tick 8: data 13, drawn 13, rival 14.5
}

// Every packet carries all that the host has not acknowledged, so a lost one
// needs no repair.
func ExampleHistory() {
	var history predict.History[string]
	history.Add(10, "go")
	history.Add(12, "turn")
	fmt.Println("send", history.After(0))

	history.Acknowledge(1)
	history.Add(15, "stop")
	fmt.Println("send", history.After(0))
	// Output:
	// send [{1 10 go} {2 12 turn}]
	// send [{2 12 turn} {3 15 stop}]
}

// The host's word is always about the past. It replaces the prediction for that
// tick, and later inputs are replayed on top.
func ExamplePredictor() {
	p := predict.NewPredictor(rail{}, 0, &cart{}, 60)
	first := p.Add(1, 1)
	p.Add(4, 10)
	fmt.Println("predicted for tick 5:", p.At(5).Pos)

	wrong := p.Reconcile(1, &cart{Pos: 1, Speed: 1}, first.Seq)
	fmt.Println("tick 1 was wrong:", wrong, p.At(5).Pos)

	wrong = p.Reconcile(2, &cart{Pos: 0, Speed: 1}, first.Seq) // it was pushed back
	fmt.Println("tick 2 was wrong:", wrong, p.At(5).Pos)
	// Output:
	// predicted for tick 5: 23
	// tick 1 was wrong: false 23
	// tick 2 was wrong: true 21
}

// A rollback moves a standing cart from 10 to 9. The picture follows over a few frames.
func ExampleSmoother() {
	smoother := predict.Smoother{Accept: 0.1, Snap: 5, Speed: 4}
	data := predict.Vec{X: 9}
	offset, tier := smoother.Absorb(predict.Vec{}, predict.Vec{X: -1})
	fmt.Println("smooth:", tier == predict.Smooth)
	for range 4 {
		fmt.Printf("drawn at %.1f\n", data.Add(offset).X)
		offset = smoother.Shrink(offset, predict.Vec{}, 100*time.Millisecond)
	}
	// Output:
	// smooth: true
	// drawn at 10.0
	// drawn at 9.6
	// drawn at 9.2
	// drawn at 9.0
}

// The snapshot of tick 11 is lost, and nobody can tell.
func ExampleBuffer() {
	buffer := predict.NewBuffer[predict.Vec](8)
	*buffer.Put(10) = predict.Vec{X: 0}
	*buffer.Put(12) = predict.Vec{X: 8}
	for _, m := range []predict.Moment{10.5, 11, 11.5} {
		from, to, share := buffer.Around(m)
		fmt.Println(m, predict.Lerp(from.State, to.State, share).X)
	}
	// Output:
	// 10.5 2
	// 11 4
	// 11.5 6
}

func ExampleLerpAngle() {
	const degree = math.Pi / 180
	fmt.Printf("%.0f°\n", predict.LerpAngle(350*degree, 10*degree, 0.25)/degree)
	// Output: 355°
}

// The host's clock is an hour ahead, and each way takes 40 ms.
func ExampleClock() {
	const ms = time.Millisecond
	var clock predict.Clock
	clock.Observe(predict.Exchange{Sent: 0, Arrived: time.Hour + 40*ms, Answered: time.Hour + 60*ms, Received: 100 * ms})

	now := time.Second
	fmt.Println("round trip:", clock.RoundTrip())
	fmt.Println("host's time:", clock.Host(now))
	fmt.Println("predict up to:", clock.Arrival(now))
	fmt.Println("interpolate behind:", clock.Heard(now))
	// Output:
	// round trip: 80ms
	// host's time: 1h0m1s
	// predict up to: 1h0m1.04s
	// interpolate behind: 1h0m0.96s
}

// The target turns out to be 50 ms earlier than was thought. The timeline does
// not step back: it runs a little slow.
func ExampleTimeline() {
	const frame, noLimit = 100 * time.Millisecond, time.Hour
	timeline, target := predict.NewTimeline(time.Second), 950*time.Millisecond
	for range 3 {
		timeline.Steer(target, noLimit)
		timeline.Advance(frame, noLimit)
		target += frame
		fmt.Println(timeline.Now(), "is ahead by", timeline.Now()-target)
	}
	// Output:
	// 1.095s is ahead by 45ms
	// 1.19s is ahead by 40ms
	// 1.285s is ahead by 35ms
}
