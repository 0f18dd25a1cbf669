package sound

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// maxFieldVoices is how many sounds of the field may be playing for a routine
	// one to start. The others are bounded by their gaps.
	maxFieldVoices = 14
	// detune is how far a sound of the field may stray from its pitch, so that
	// twenty of a kind do not sound like one machine.
	detune = 0.07
	// knee is the level above which the mix is bent, so that it never passes 1.
	knee = 0.6
	// volumeEase is the share of a change of volume made in each frame: quick, but no click.
	volumeEase = 0.002

	frameSize = 8 // bytes: two channels of float32
)

// voice is a sound being played.
type voice struct {
	sound       Sound
	at, speed   float64 // in the clip's frames
	left, right float64
}

func (v *voice) power() float64 { return v.left*v.left + v.right*v.right }

// load synthesises the sounds, which takes too long for a frame. Until then the speaker is silent.
func (s *Speaker) load() {
	clips, hum := make([]clip, len(recipes)), drone(dronePeak)
	for i, r := range recipes {
		clips[i] = synthesise(r.tones, r.peak)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clips, s.drone, s.free, s.luck = clips, hum, make([]int64, len(clips)), rand.New(rand.NewPCG(2, 0))
}

// play starts a sound, unless there has just been one like it or the field is full.
func (s *Speaker) play(sound Sound, from place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.clips == nil {
		return
	}
	v := voice{sound: sound, speed: 1}
	v.left, v.right = from.gains()
	if sound.fromField() {
		v.speed += detune * (2*s.luck.Float64() - 1)
	}
	if s.now < s.free[sound] {
		// Of those that come together, the nearest is the one to hear.
		i := slices.IndexFunc(s.voices, func(o voice) bool { return o.sound == sound && o.at == 0 })
		if i >= 0 && v.power() > s.voices[i].power() {
			s.voices[i] = v
		}
		return
	}
	if recipes[sound].role == routine && s.fieldVoices() >= maxFieldVoices {
		return
	}
	s.voices = append(s.voices, v)
	// An uneven gap keeps a long fight from falling into a beat.
	s.free[sound] = s.now + int64(float64(framesIn(recipes[sound].gap))*(1+s.luck.Float64()/2))
}

func (s *Speaker) fieldVoices() (n int) {
	for _, v := range s.voices {
		if v.sound.fromField() {
			n++
		}
	}
	return n
}

// Read fills p with whole frames of little-endian float32, left then right. It never ends,
// and is for a device to call once the sounds are loaded.
func (s *Speaker) Read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := len(p) / frameSize * frameSize
	for i := 0; i < n; i += frameSize {
		left, right := s.next()
		binary.LittleEndian.PutUint32(p[i:], math.Float32bits(float32(left)))
		binary.LittleEndian.PutUint32(p[i+4:], math.Float32bits(float32(right)))
	}
	s.voices = slices.DeleteFunc(s.voices, func(v voice) bool { return int(v.at)+1 >= len(s.clips[v.sound]) })
	return n, nil
}

func (s *Speaker) next() (left, right float64) {
	left = float64(s.drone[s.now%int64(len(s.drone))])
	right = left
	for i := range s.voices {
		v := &s.voices[i]
		c, whole := s.clips[v.sound], int(v.at)
		if whole+1 >= len(c) {
			continue
		}
		sample := float64(c[whole]) + float64(c[whole+1]-c[whole])*(v.at-float64(whole))
		left, right, v.at = left+sample*v.left, right+sample*v.right, v.at+v.speed
	}
	s.now++
	s.gain += (s.wantGain - s.gain) * volumeEase
	return softClip(left) * s.gain, softClip(right) * s.gain
}

func softClip(v float64) float64 {
	over := math.Abs(v) - knee
	if over <= 0 {
		return v
	}
	return math.Copysign(knee+(1-knee)*math.Tanh(over/(1-knee)), v)
}
