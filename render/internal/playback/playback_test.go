package playback

import (
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
)

func TestTheClockPlaysAtEverySpeedInBothDirections(t *testing.T) {
	c := Clock{Rate: 32, Last: 10000}
	c.Quicken(-9)
	for _, want := range []struct {
		name  string
		ticks predict.Moment
	}{{"1/8×", 1}, {"1/4×", 2}, {"1/2×", 4}, {"1×", 8}, {"2×", 16}, {"4×", 32}, {"8×", 64}, {"16×", 128}, {"16×", 128}} {
		c.Seek(5000)
		c.Play(false)
		c.Advance(time.Second / 4)
		forward := c.At() - 5000
		c.Play(true)
		if c.Advance(time.Hour); forward != want.ticks || c.At() != 5000 || c.Speed.String() != want.name { // a stall counts as a quarter of a second
			t.Errorf("at %v it went %v ticks on and came back to %v, want %+v", c.Speed, forward, c.At(), want)
		}
		c.Quicken(+1)
	}
}

func TestTheClockPausesAtAnEndUnlessTheReplayIsGrowing(t *testing.T) {
	c := Clock{Rate: 30, First: 100, Last: 103, Growing: true}
	if c.Advance(time.Second); c.Paused || c.At() != 103 {
		t.Errorf("growing: %+v", c)
	}
	c.Growing = false
	if c.Advance(0); !c.Paused {
		t.Errorf("at the end: %+v", c)
	}
	if c.Toggle(); c.Paused || c.At() != 100 {
		t.Errorf("played again: %+v", c)
	}
	if c.Play(true); c.At() != 103 {
		t.Errorf("played backward from the start: %+v", c)
	}
	if c.Advance(time.Second); !c.Paused || c.At() != 100 {
		t.Errorf("at the start: %+v", c)
	}
}

func TestAStepLandsOnAWholeTick(t *testing.T) {
	for _, step := range []struct {
		from predict.Moment
		by   game.Tick
		want predict.Moment
	}{{5.5, 1, 6}, {5.5, -1, 5}, {5, 1, 6}, {5, -1, 4}, {0, -1, 0}, {9, 30, 10}} {
		c := Clock{Rate: 30, Last: 10}
		c.Seek(step.from)
		if c.Step(step.by); c.At() != step.want || !c.Paused {
			t.Errorf("%+v came to %+v", step, c)
		}
	}
}

func TestAFightLastsUntilALullAndJumpsGoFromMarkToMark(t *testing.T) {
	o := Outline{rate: 30}
	for _, s := range []online.Sample{{Tick: 300, Damage: 5}, {Tick: 330, Captor: 2}, {Tick: 390, Damage: 9, Deaths: 2}, {Tick: 600}, {Tick: 900, Damage: 1}} {
		o.mark(&s)
	}
	want := [...]Mark{{From: 270, To: 390, Deaths: 2}, {From: 330, To: 330, Captor: 2}, {From: 870, To: 900}}
	at := game.Tick(0)
	for i := range len(want) + 1 {
		m, found := o.Next(at)
		if found != (i < len(want)) || found && m != want[i] {
			t.Fatalf("mark %d is %+v, of %+v", i, m, o.Marks)
		} else if found {
			at = o.Start(m)
		}
	}
	if m, _ := o.Previous(at + 10); m != want[1] {
		t.Errorf("the one before the last is %+v", m)
	}
}
