package predict_test

import (
	"fmt"
	"time"

	"example.com/headstart/predict"
)

// A thing went right and then down. Halfway, a straight line would put it at 0.5, 0.5.
func ExampleSpline() {
	a := predict.Fix{Velocity: predict.Vec{X: 2}}
	b := predict.Fix{At: time.Second, Pos: predict.Vec{X: 1, Y: 1}, Velocity: predict.Vec{Y: 2}}
	fmt.Println(predict.Spline(a, b, time.Second/2))
	// Output: {0.75 0.25}
}

func ExampleAlong() {
	roundACorner := []predict.Vec{{}, {X: 3}, {X: 3, Y: 1}}
	fmt.Println(predict.Along(roundACorner, 0.5), predict.Along(roundACorner, 0.875))
	// Output: {2 0} {3 0.5}
}

// One fix is enough for as long as the thing keeps its course.
func ExampleReckoner() {
	var r predict.Reckoner
	r.Mend(0, predict.Fix{Velocity: predict.Vec{X: 4}}, predict.MendAuto, 3)
	fmt.Println(r.At(2 * time.Second))
	// Output: {8 0}
}

// News comes that the thing turned 100 ms ago. It is drawn curving onto its new course.
func ExampleReckoner_Mend() {
	const ms = time.Millisecond
	var r predict.Reckoner
	r.Mend(0, predict.Fix{Velocity: predict.Vec{X: 4}}, predict.MendAuto, 3)
	turn := predict.Fix{At: 1000 * ms, Pos: predict.Vec{X: 4}, Velocity: predict.Vec{Y: 4}}
	r.Mend(1100*ms, turn, predict.MendAuto, 3)
	for now := 1100 * ms; now <= 1300*ms; now += 100 * ms {
		fmt.Printf("%.1f\n", r.At(now))
	}
	// Output:
	// {4.4 0.0}
	// {4.3 0.5}
	// {4.0 1.2}
}

// The host's answer takes 700 ms, which is longer than the wind-up.
func ExampleWindUp() {
	const ms = time.Millisecond
	for elapsed := 100 * ms; elapsed <= 700*ms; elapsed += 200 * ms {
		fmt.Printf("%v %.2f\n", elapsed, predict.WindUp(elapsed, 500*ms, elapsed >= 700*ms))
	}
	// Output:
	// 100ms 0.20
	// 300ms 0.60
	// 500ms 0.93
	// 700ms 1.00
}

func ExampleSmoother_For() {
	s := predict.Smoother{Speed: 5}
	fmt.Println(s.For(predict.High).Speed, s.For(predict.Medium).Speed)
	// Output: 5 7.5
}

// An honest client is believed. One that claims an older view than its link explains is not.
func ExampleAllowance() {
	const ms = time.Millisecond
	a := predict.Allowance{Arrived: 5000 * ms, Applied: 5040 * ms, ViewAge: 300 * ms}
	fmt.Println(a.Behind(4750*ms), a.Behind(1000*ms))
	// Output: 290ms 340ms
}
