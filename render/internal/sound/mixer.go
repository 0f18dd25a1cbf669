package sound

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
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

// mixer adds up the sounds being played. Its only clock is the count of frames
// read. It is safe for concurrent use.
type mixer struct {
	clips []clip // by sound
	drone clip

	mu             sync.Mutex
	now            int64           // frames
	free           map[Sound]int64 // when each sound may next start
	voices         []voice
	luck           *rand.Rand
	gain, wantGain float64
}

func newMixer() *mixer {
	m := &mixer{free: map[Sound]int64{}, drone: drone(dronePeak), luck: rand.New(rand.NewPCG(2, 0))}
	for _, r := range recipes {
		m.clips = append(m.clips, synthesise(r.tones, r.peak))
	}
	return m
}

// setVolume takes a volume from 0 to 1. The gain is its square, which is nearer to how it is heard.
func (m *mixer) setVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.wantGain = volume * volume
}

// play starts a sound, unless there has just been one like it or the field is full.
func (m *mixer) play(s Sound, from place) {
	m.mu.Lock()
	defer m.mu.Unlock()
	v := voice{sound: s, speed: 1}
	v.left, v.right = from.gains()
	if s.fromField() {
		v.speed += detune * (2*m.luck.Float64() - 1)
	}
	if m.now < m.free[s] {
		// Of those that come together, the nearest is the one to hear.
		i := slices.IndexFunc(m.voices, func(o voice) bool { return o.sound == s && o.at == 0 })
		if i >= 0 && v.power() > m.voices[i].power() {
			m.voices[i] = v
		}
		return
	}
	if recipes[s].role == routine && m.fieldVoices() >= maxFieldVoices {
		return
	}
	m.voices = append(m.voices, v)
	// An uneven gap keeps a long fight from falling into a beat.
	m.free[s] = m.now + int64(float64(framesIn(recipes[s].gap))*(1+m.luck.Float64()/2))
}

func (m *mixer) fieldVoices() (n int) {
	for _, v := range m.voices {
		if v.sound.fromField() {
			n++
		}
	}
	return n
}

// Read fills p with whole frames of little-endian float32, left then right. It never ends.
func (m *mixer) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	n := len(p) / frameSize * frameSize
	for i := 0; i < n; i += frameSize {
		left, right := m.next()
		binary.LittleEndian.PutUint32(p[i:], math.Float32bits(float32(left)))
		binary.LittleEndian.PutUint32(p[i+4:], math.Float32bits(float32(right)))
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return int(v.at)+1 >= len(m.clips[v.sound]) })
	return n, nil
}

func (m *mixer) next() (left, right float64) {
	left = float64(m.drone[m.now%int64(len(m.drone))])
	right = left
	for i := range m.voices {
		v := &m.voices[i]
		c, whole := m.clips[v.sound], int(v.at)
		if whole+1 >= len(c) {
			continue
		}
		sample := float64(c[whole]) + float64(c[whole+1]-c[whole])*(v.at-float64(whole))
		left, right, v.at = left+sample*v.left, right+sample*v.right, v.at+v.speed
	}
	m.now++
	m.gain += (m.wantGain - m.gain) * volumeEase
	return softClip(left) * m.gain, softClip(right) * m.gain
}

func softClip(v float64) float64 {
	over := math.Abs(v) - knee
	if over <= 0 {
		return v
	}
	return math.Copysign(knee+(1-knee)*math.Tanh(over/(1-knee)), v)
}
