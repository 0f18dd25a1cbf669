package sound

import "time"

// Sound is something that can be played: an index of the recipes. The zero value is [Click].
type Sound uint8

// role says what may crowd a sound out.
type role uint8

const (
	signal  role = iota // speaks to the player; the others come from the field
	routine             // a full field may leave it out
	vital               // is never hidden, since a player may have to answer it
)

// recipe says how to make a sound, and how much of it a player can bear.
type recipe struct {
	role  role
	peak  float64
	gap   time.Duration // the least time between two of it
	tones []tone
}

var recipes []recipe

func define(r role, peak float64, gap time.Duration, tones []tone) Sound {
	recipes = append(recipes, recipe{r, peak, gap, tones})
	return Sound(len(recipes) - 1)
}

func (s Sound) fromField() bool { return recipes[s].role != signal }

const ms = time.Millisecond

// glide is a tone that starts with its sound.
func glide(t timbre, from, to hertz, length time.Duration, gain float64) tone {
	return tone{timbre: t, length: length, from: from, to: to, gain: gain}
}

// swell is a glide that grows before it dies away.
func swell(t timbre, from, to hertz, length time.Duration, gain float64) tone {
	return tone{timbre: t, attack: length * 2 / 3, length: length, from: from, to: to, gain: 6 * gain}
}

// tune plays notes, in semitones above A440, a beat apart. Each rings for length.
func tune(t timbre, beat, length time.Duration, notes ...float64) []tone {
	tones := make([]tone, len(notes))
	for i, n := range notes {
		tones[i] = tone{timbre: t, start: time.Duration(i) * beat, attack: length / 60, length: length, from: note(n), to: note(n), gain: 1}
	}
	return tones
}

// The sounds. Whatever has a pitch is in A, as the drone is.
var (
	Click    = define(signal, 0.22, 30*ms, []tone{glide(sine, 1320, 880, 50*ms, 1), glide(hiss, 4000, 3000, 15*ms, 0.4)})
	Select   = define(signal, 0.24, 50*ms, tune(sine, 35*ms, 90*ms, 7, 12))
	Move     = define(signal, 0.32, 40*ms, []tone{glide(sine, 520, 1040, 130*ms, 1), glide(hiss, 3000, 5000, 25*ms, 0.3)})
	Attack   = define(signal, 0.34, 40*ms, append(tune(buzz, 50*ms, 120*ms, -5, 0), glide(hiss, 2500, 1200, 50*ms, 0.5)))
	Halt     = define(signal, 0.28, 40*ms, []tone{glide(sine, 660, 300, 130*ms, 1), glide(hiss, 2000, 1000, 20*ms, 0.3)})
	Queue    = define(signal, 0.26, 40*ms, []tone{glide(bell, 660, 660, 140*ms, 1), glide(sine, 220, 165, 70*ms, 0.7)})
	Refuse   = define(signal, 0.3, 200*ms, tune(buzz, 100*ms, 140*ms, -17, -18))
	fizzle   = define(signal, 0.3, 100*ms, []tone{glide(buzz, 440, 70, 300*ms, 1), glide(hiss, 5000, 700, 340*ms, 0.7)})
	Alert    = define(signal, 0.42, 3000*ms, tune(buzz, 150*ms, 260*ms, 7, 1, 7, 1))
	WellWon  = define(signal, 0.4, 400*ms, tune(bell, 90*ms, 700*ms, 0, 7, 12))
	WellLost = define(signal, 0.36, 400*ms, tune(bell, 130*ms, 700*ms, -2, -5, -9))
	Begin    = define(signal, 0.42, 500*ms, append(tune(buzz, 120*ms, 1100*ms, -24, -17, -12),
		tone{timbre: hiss, attack: 400 * ms, length: 900 * ms, from: 300, to: 5000, gain: 1.5}))
	Victory = define(signal, 0.6, 2000*ms, append(tune(buzz, 140*ms, 2200*ms, -12, -5, 0, 4, 7, 12), glide(sine, 110, 110, 2900*ms, 1.2)))
	Draw    = define(signal, 0.5, 2000*ms, tune(buzz, 240*ms, 1900*ms, -12, -5, -7, -5))
	Defeat  = define(signal, 0.55, 2000*ms, append(tune(buzz, 330*ms, 1900*ms, -5, -9, -12, -24), glide(rumble, 200, 50, 2800*ms, 0.5)))

	dartShot    = define(routine, 0.11, 70*ms, []tone{glide(sine, 2100, 600, 90*ms, 1), glide(hiss, 5000, 2500, 30*ms, 0.3)})
	lancerShot  = define(routine, 0.22, 110*ms, []tone{glide(buzz, 1300, 130, 280*ms, 1), glide(hiss, 6000, 1500, 140*ms, 0.6)})
	mortarShot  = define(routine, 0.32, 150*ms, []tone{glide(sine, 190, 50, 280*ms, 1), glide(rumble, 900, 120, 420*ms, 0.7)})
	bulwarkShot = define(routine, 0.26, 130*ms, []tone{glide(bell, 196, 180, 240*ms, 0.8), glide(sine, 130, 55, 130*ms, 1), glide(hiss, 1500, 600, 40*ms, 0.6)})
	hopperShot  = define(routine, 0.16, 90*ms, []tone{{timbre: hiss, attack: 20 * ms, length: 120 * ms, from: 1400, to: 6000, gain: 1}})
	wardenShot  = define(routine, 0.14, 130*ms, []tone{glide(buzz, 280, 620, 170*ms, 1), glide(sine, 290, 660, 170*ms, 0.6)})
	coreShot    = define(routine, 0.25, 130*ms, []tone{glide(buzz, 520, 80, 220*ms, 1), glide(rumble, 1800, 300, 130*ms, 0.6)})
	shielded    = define(routine, 0.06, 120*ms, []tone{glide(bell, 1760, 1980, 130*ms, 1)})
	damaged     = define(routine, 0.11, 100*ms, []tone{glide(hiss, 1300, 500, 70*ms, 1), glide(sine, 240, 130, 50*ms, 0.6)})
	died        = define(routine, 0.4, 120*ms, []tone{glide(rumble, 2600, 130, 600*ms, 1), glide(sine, 130, 40, 320*ms, 1)})
	built       = define(routine, 0.17, 200*ms, append(tune(sine, 60*ms, 220*ms, -5, 0, 7), glide(hiss, 600, 3000, 200*ms, 0.25)))
	teleported  = define(routine, 0.2, 150*ms, []tone{glide(sine, 250, 3200, 260*ms, 1), glide(hiss, 800, 6000, 260*ms, 0.4)})

	coreDied      = define(vital, 0.8, 500*ms, []tone{glide(rumble, 2200, 50, 2600*ms, 1), glide(sine, 90, 26, 1700*ms, 1.5), glide(buzz, 700, 40, 1200*ms, 0.4)})
	dash          = define(vital, 0.26, 60*ms, []tone{swell(hiss, 500, 4500, 700*ms, 1), swell(buzz, 110, 440, 600*ms, 0.35), glide(sine, 330, 110, 90*ms, 0.3)})
	rail          = define(vital, 0.46, 60*ms, []tone{glide(buzz, 2600, 110, 420*ms, 1), glide(hiss, 6500, 2000, 90*ms, 1), glide(sine, 110, 55, 450*ms, 0.9)})
	railHit       = define(vital, 0.36, 60*ms, []tone{glide(bell, 1320, 1300, 320*ms, 1), glide(rumble, 3000, 300, 160*ms, 0.7)})
	barrageWindUp = define(vital, 0.22, 60*ms, append(tune(bell, 110*ms, 90*ms, -17, -12, -8, -5), swell(buzz, 82, 220, 600*ms, 1)))
	barrageLaunch = define(vital, 0.44, 60*ms, []tone{glide(sine, 165, 40, 380*ms, 1), glide(rumble, 1400, 100, 450*ms, 0.6),
		{timbre: sine, start: 200 * ms, attack: 700 * ms, length: 1100 * ms, from: 1760, to: 660, gain: 0.5}})
	barrageBurst = define(vital, 0.62, 60*ms, []tone{glide(rumble, 3200, 70, 1100*ms, 1), glide(sine, 110, 30, 650*ms, 1.4), glide(hiss, 4000, 900, 120*ms, 0.6)})
	slamWindUp   = define(vital, 0.24, 60*ms, []tone{swell(buzz, 55, 220, 520*ms, 1), swell(hiss, 300, 1800, 520*ms, 0.5)})
	slam         = define(vital, 0.58, 60*ms, []tone{glide(sine, 120, 32, 520*ms, 1.4), glide(bell, 110, 104, 750*ms, 0.8), glide(rumble, 1200, 90, 350*ms, 0.7)})
	leap         = define(vital, 0.26, 60*ms, []tone{glide(sine, 165, 880, 260*ms, 1), swell(hiss, 2600, 700, 550*ms, 0.7)})
)

const dronePeak = 0.035
