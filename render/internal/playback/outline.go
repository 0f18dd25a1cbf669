package playback

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/fog"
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

// Outline is a replay's samples, marks and explored ground, as far as they have been read.
type Outline struct {
	*online.Chronicle
	Marks  []Mark // in order of From
	Survey *fog.Survey

	replay *online.Replay
	rate   game.TickRate
	fight  int // the place of the last in Marks, plus one
}

// NewOutline returns one that has read nothing yet.
func NewOutline(r *online.Replay) (*Outline, error) {
	chronicle, err := r.NewChronicle()
	return &Outline{Chronicle: chronicle, Survey: fog.NewSurvey(r.Rules), replay: r, rate: r.Rules.TickRate}, err
}

// Extend reads as much as one frame has time for, and reports whether there may be more.
func (o *Outline) Extend() (more bool, err error) {
	const perSample = 20 // for all but its armies
	const perLook = 4
	for read := 0; read < readPerFrame; read += perSample {
		if more, err = o.Chronicle.Extend(); !more {
			return false, err
		}
		s := &o.Samples[len(o.Samples)-1]
		o.mark(s)
		read += perLook * o.Survey.Add(s.Tick, o.Units())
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

// Start returns the tick to watch a mark from.
func (o *Outline) Start(m Mark) game.Tick { return m.From - o.rate.Ticks(leadIn) }

// Next returns the first mark whose start is after a tick, or false if there is none.
func (o *Outline) Next(after game.Tick) (Mark, bool) {
	for _, m := range o.Marks {
		if o.Start(m) > after {
			return m, true
		}
	}
	return Mark{}, false
}

// Previous is [Outline.Next] the other way. It passes over a mark that has only just been jumped to.
func (o *Outline) Previous(before game.Tick) (Mark, bool) {
	for _, m := range slices.Backward(o.Marks) {
		if m.From < before {
			return m, true
		}
	}
	return Mark{}, false
}

// Place returns where a mark is on the map: the well that was taken, or the first unit that was hurt.
func (o *Outline) Place(m Mark) (game.Vec, bool) {
	from := m.From
	if m.Captor != game.Neutral {
		from -= game.Tick(o.rate)
	}
	first, err := o.replay.At(from)
	if err != nil {
		return game.Vec{}, false
	}
	units, wells := slices.Clone(first.Units), first.Status(game.Neutral).Wells
	second, err := o.replay.At(from + game.Tick(o.rate))
	if err != nil {
		return game.Vec{}, false
	}
	for i, place := range o.replay.Rules.Wells {
		if m.Captor != game.Neutral && wells[i].Owner != m.Captor && second.Status(game.Neutral).Wells[i].Owner == m.Captor {
			return place, true
		}
	}
	for i := range units {
		if was, u := &units[i], game.Find(second.Units, units[i].ID); was.Player != game.Neutral && (u == nil || u.Hull+u.Shield < was.Hull+was.Shield) {
			return was.Pos, true
		}
	}
	return game.Vec{}, false
}
