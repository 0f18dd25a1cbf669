package sound

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/pixel"
)

var baked = sync.OnceValue(func() *Speaker {
	s := &Speaker{}
	s.load()
	return s
})

// fullVolume returns a speaker with no drone, so that all that is heard was played.
func fullVolume() *Speaker {
	return &Speaker{clips: baked().clips, free: make([]int64, len(recipes)), drone: clip{0}, luck: rand.New(rand.NewPCG(2, 0)), gain: 1, wantGain: 1}
}

func listen(m *Speaker, d time.Duration) (left, right clip) {
	p := make([]byte, int(framesIn(d))*frameSize)
	n, _ := m.Read(p)
	for frame := range slices.Chunk(p[:n], frameSize) {
		left = append(left, math.Float32frombits(binary.LittleEndian.Uint32(frame)))
		right = append(right, math.Float32frombits(binary.LittleEndian.Uint32(frame[4:])))
	}
	return left, right
}

// decibels returns the mean power of c, against full scale.
func decibels(c clip) float64 {
	var sum float64
	for _, v := range c {
		sum += float64(v * v)
	}
	return 10 * math.Log10(sum/float64(len(c)))
}

func TestEverySoundIsAudibleAndStartsAndEndsWithoutAClick(t *testing.T) {
	for s, c := range baked().clips {
		if level := decibels(c); !(level > -40 && level < -12) {
			t.Errorf("sound %d is at %.1f dB", s, level)
		}
		if c[0] != 0 || c[len(c)-1] != 0 {
			t.Errorf("sound %d runs from %v to %v, want silence at both ends", s, c[0], c[len(c)-1])
		}
	}
}

func TestTheDroneIsQuietAndLoopsWithoutASeam(t *testing.T) {
	d := baked().drone
	if level := decibels(d); level > -38 {
		t.Errorf("the drone is at %.1f dB", level)
	}
	if seam := 2*d[len(d)-1] - d[len(d)-2] - d[0]; math.Abs(float64(seam)) > 1e-4 {
		t.Errorf("the loop jumps by %v", seam)
	}
}

func TestEachKindHasAShotOfItsOwn(t *testing.T) {
	heard := map[Sound]bool{}
	for _, kind := range game.BuiltinKinds().All() {
		s, _ := soundOf(online.Event{Kind: online.Shot, UnitKind: kind}, &online.View{Rules: &game.Rules{}})
		if heard[s] || !s.fromField() {
			t.Errorf("a %v's shot is sound %d", kind, s)
		}
		heard[s] = true
	}
}

func TestEachStageOfACastHasASoundOfItsOwnThatNoBattleHides(t *testing.T) {
	events := []online.Event{{Kind: online.Launched, UnitKind: game.Mortar}, {Kind: online.Refused}}
	for _, kind := range game.BuiltinKinds().Army() {
		events = append(events, online.Event{Kind: online.CastBegun, UnitKind: kind})
		if game.BuiltinKinds().Ability(kind).Damage > 0 {
			events = append(events, online.Event{Kind: online.Landed, UnitKind: kind})
		}
	}
	m := fullVolume()
	m.voices = slices.Repeat([]voice{{sound: died}}, maxFieldVoices)
	for i, e := range events {
		s, _ := soundOf(e, &online.View{Rules: &game.Rules{}})
		if m.play(s, ahead); s == Click || len(m.voices) != maxFieldVoices+i+1 {
			t.Fatalf("%+v is sound %d, and leaves %d voices", e, s, len(m.voices))
		}
	}
}

func TestAnOrderIsHeardWithinFiveMilliseconds(t *testing.T) {
	m := fullVolume()
	m.play(Move, ahead)
	if left, _ := listen(m, 5*ms); left.peak() < 0.1 {
		t.Errorf("the peak is %v", left.peak())
	}
}

func TestTheLargestBattleIsATextureThatAnOrderCutsThrough(t *testing.T) {
	m := fullVolume()
	var battle clip
	for range 300 {
		for s := dartShot; s <= died; s++ {
			for range 20 {
				m.play(s, ahead)
			}
		}
		if len(m.voices) > maxFieldVoices {
			t.Fatalf("%d voices", len(m.voices))
		}
		left, _ := listen(m, 16*ms)
		battle = append(battle, left...)
	}
	level := decibels(battle)
	t.Logf("%.1f dB, peak %.2f", level, battle.peak())
	if level < -28 || level > -15 {
		t.Errorf("the battle is at %.1f dB", level)
	}
	if m.play(Move, ahead); m.voices[len(m.voices)-1].sound != Move {
		t.Error("the order was crowded out")
	}
}

func TestNoMixPassesFullScale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := fullVolume()
		for _, s := range rapid.SliceOfN(rapid.IntRange(0, len(recipes)-1), 1, 80).Draw(t, "sounds") {
			m.play(Sound(s), place{pan: rapid.Float64Range(-1, 1).Draw(t, "pan"), loudness: 1})
		}
		if left, right := listen(m, 30*ms); !(max(left.peak(), right.peak()) <= 1) {
			t.Fatalf("peaks of %v and %v", left.peak(), right.peak())
		}
	})
}

func TestVolumeZeroIsSilent(t *testing.T) {
	m := fullVolume()
	m.SetVolume(0)
	m.play(Victory, ahead)
	listen(m, 200*ms)
	if left, _ := listen(m, 100*ms); left.peak() > 1e-6 {
		t.Errorf("the peak is %v", left.peak())
	}
}

func TestEventsAreHeardFromWhereTheyAreDrawn(t *testing.T) {
	c := camera.New()
	c.Fit(pixel.Box(0, 0, 1280, 720), predict.Vec{X: 200, Y: 200})
	c.LookAt(predict.Vec{X: 100, Y: 100})
	hear := func(kind online.EventKind, xs ...float64) (left, right float64) {
		m := fullVolume()
		v := online.View{Player: 1, Rules: &game.Rules{}}
		for _, x := range xs {
			v.Events = append(v.Events, online.Event{Kind: kind, Player: 1, From: predict.Vec{X: x, Y: 100}})
		}
		m.Hear(&v, c)
		l, r := listen(m, 100*ms)
		return l.peak(), r.peak()
	}

	near, right := hear(online.Shot, 85)
	if near < 2*right {
		t.Errorf("a shot at the left edge: %v left, %v right", near, right)
	}
	if off, _ := hear(online.Shot, 72); off == 0 || off > near/2 {
		t.Errorf("a shot off the screen: %v, against %v on it", off, near)
	}
	if far, _ := hear(online.Shot, 10); far != 0 {
		t.Errorf("a shot across the map: %v", far)
	}
	if far, _ := hear(online.Captured, 10); far == 0 {
		t.Error("a well taken across the map was not heard")
	}
	if both, _ := hear(online.Shot, 72, 85); both < 0.9*near {
		t.Errorf("a far shot hid a near one: %v, against %v alone", both, near)
	}
}
