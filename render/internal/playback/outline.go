package playback

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

// Mark is something that happened: a fight, or the capture of a well.
type Mark struct {
	From, To game.Tick
	// Captor is who took the well, or Neutral for a fight.
	Captor game.Player
	Deaths int
}

const (
	// lull is how long nobody must be hurt for a fight to be over.
	lull = 4 * time.Second
	// leadIn is how long before a mark a jump to it lands.
	leadIn = 2 * time.Second
	// readPerFrame is about how much supply [Outline.Extend] reads at a time: a few milliseconds' worth.
	readPerFrame = 800
)

// Outline is a replay's samples and marks, as far as they have been read.
type Outline struct {
	*online.Chronicle
	Marks []Mark // in order of From

	rate  game.TickRate
	fight int // the place of the last in Marks, plus one
}

// NewOutline returns one that has read nothing yet.
func NewOutline(r *online.Replay) (*Outline, error) {
	chronicle, err := r.NewChronicle()
	return &Outline{Chronicle: chronicle, rate: r.Rules.TickRate}, err
}

// Extend reads as much as one frame has time for, and reports whether there may be more.
func (o *Outline) Extend() (more bool, err error) {
	const perSample = 20 // for all but its armies
	for read := 0; read < readPerFrame; read += perSample {
		if more, err = o.Chronicle.Extend(); !more {
			return false, err
		}
		s := &o.Samples[len(o.Samples)-1]
		o.mark(s)
		for _, army := range s.Armies {
			read += int(army)
		}
	}
	return true, nil
}

func (o *Outline) mark(s *online.Sample) {
	if s.Damage > 0 {
		if o.fight == 0 || s.Tick-o.Marks[o.fight-1].To > o.rate.Ticks(lull) {
			o.Marks = append(o.Marks, Mark{From: max(s.Tick-game.Tick(o.rate), 0)})
			o.fight = len(o.Marks)
		}
		fight := &o.Marks[o.fight-1]
		fight.To, fight.Deaths = s.Tick, fight.Deaths+s.Deaths
	}
	if s.Captor != game.Neutral {
		o.Marks = append(o.Marks, Mark{From: s.Tick, To: s.Tick, Captor: s.Captor})
	}
}

// Next returns where to watch the first mark after a tick from, or false if there is none.
func (o *Outline) Next(after game.Tick) (game.Tick, bool) {
	for _, m := range o.Marks {
		if start := m.From - o.rate.Ticks(leadIn); start > after {
			return start, true
		}
	}
	return 0, false
}

// Previous is [Outline.Next] the other way. It passes over a mark that has only just been jumped to.
func (o *Outline) Previous(before game.Tick) (game.Tick, bool) {
	for _, m := range slices.Backward(o.Marks) {
		if m.From < before {
			return m.From - o.rate.Ticks(leadIn), true
		}
	}
	return 0, false
}
