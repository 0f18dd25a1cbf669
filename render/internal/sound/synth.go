package sound

import (
	"math"
	"math/rand/v2"
	"time"
)

const sampleRate = 48000

// frames counts samples of one channel.
type frames int

func framesIn(d time.Duration) frames { return frames(d * sampleRate / time.Second) }

type hertz float64

// note returns the pitch so many semitones above A440.
func note(semitones float64) hertz { return hertz(440 * math.Exp2(semitones/12)) }

// timbre is what a tone is made of.
type timbre uint8

const (
	sine   timbre = iota
	buzz          // a few harmonics: brassy, with nothing high enough to alias
	bell          // partials that are no harmonics, as in struck metal
	hiss          // noise in a band round the pitch
	rumble        // noise below the pitch
)

// tone is one layer of a sound. It glides between two pitches as it dies away.
type tone struct {
	timbre                timbre
	start, attack, length time.Duration
	from, to              hertz
	gain                  float64
}

// leastAttack keeps the start of a tone from clicking.
const leastAttack = 2 * time.Millisecond

// clip is a sound in one channel, with samples from -1 to 1.
type clip []float32

// synthesise adds up tones, and scales the sum to the given peak.
func synthesise(tones []tone, peak float64) clip {
	var length frames
	for _, t := range tones {
		length = max(length, framesIn(t.start)+framesIn(t.length))
	}
	sum := make(clip, length)
	luck := rand.New(rand.NewPCG(1, 0))
	for _, t := range tones {
		t.addTo(sum[framesIn(t.start):][:framesIn(t.length)], luck)
	}
	scale := float32(peak / sum.peak())
	for i := range sum {
		sum[i] *= scale
	}
	return sum
}

func (c clip) peak() float64 {
	var peak float64
	for _, v := range c {
		peak = max(peak, math.Abs(float64(v)))
	}
	return peak
}

func (t tone) addTo(out clip, luck *rand.Rand) {
	attack := float64(framesIn(max(t.attack, leastAttack)))
	step := 2 * math.Pi * float64(t.from) / sampleRate // radians a frame
	glide := math.Pow(float64(t.to/t.from), 1/float64(len(out)))
	var phase float64
	var noise filter
	for i := range out {
		var v float64
		switch t.timbre {
		case sine:
			v = math.Sin(phase)
		case buzz:
			v = (math.Sin(phase) + math.Sin(2*phase)/2 + math.Sin(3*phase)/3 + math.Sin(5*phase)/6) / 1.4
		case bell:
			v = (math.Sin(phase) + math.Sin(2.76*phase)/3 + math.Sin(5.4*phase)/8) / 1.3
		case hiss:
			v = noise.pass(luck.NormFloat64(), step).band
		case rumble:
			v = noise.pass(luck.NormFloat64(), step).low
		}
		left := 1 - float64(i+1)/float64(len(out))
		out[i] += float32(v * t.gain * min(float64(i)/attack, 1) * left * left * left)
		phase, step = phase+step, step*glide
	}
}

// filter is a state-variable filter. It is stable up to about 7 kHz.
type filter struct{ low, band float64 }

// pass feeds in a sample of white noise, with the cutoff in radians a frame. The
// input is scaled so that a narrow band comes out about as loud as a wide one.
func (f *filter) pass(in, cutoff float64) filter {
	f.low += cutoff * f.band
	f.band += cutoff * (in*0.6/math.Sqrt(cutoff) - f.low - f.band)
	return *f
}

// drone returns a low chord that swells and ebbs. Every pitch and swell fits a
// whole number of times into its length, so it loops without a seam.
func drone(peak float64) clip {
	const seconds = 8
	voices := [...]struct{ pitch, swells, gain float64 }{
		{55, 1, 1}, {110, 2, 0.7}, {110.375, 1, 0.5}, {164.875, 3, 0.45}, {220.25, 2, 0.2}, {261.625, 1, 0.15},
	}
	var total float64
	for _, v := range voices {
		total += v.gain
	}
	out := make(clip, seconds*sampleRate)
	for i := range out {
		turn := 2 * math.Pi * float64(i) / sampleRate
		for k, v := range voices {
			swell := 0.65 + 0.35*math.Sin(turn*v.swells/seconds+2*float64(k))
			out[i] += float32(peak * v.gain / total * swell * math.Sin(turn*v.pitch))
		}
	}
	return out
}
