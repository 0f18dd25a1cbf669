package client

import (
	"math"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// speedLag is the time over which the drawn speed follows the true one.
const speedLag = 50 * time.Millisecond

// presentation is how one set of entities is drawn. The data says where they
// are; this remembers where they were drawn, and lets the one catch up with
// the other. Nothing here ever feeds back into the data.
type presentation struct {
	figures  []Figure // placed from the data, then settled into what is drawn; sorted by ID
	memories []memory // as of the last frame; sorted by ID
	spare    []memory
	// corrected is the largest correction in the last frame, of those that could be seen.
	corrected wire.Correction
}

// memory is what is kept of one drawn entity.
type memory struct {
	id       replicate.ID
	data     predict.Vec // where the data had it
	offset   predict.Vec // from there to where it was drawn
	expected predict.Vec // where the data would have it now, had no news come

	tier                 predict.Tier // of the correction being worked off
	jumps                int64
	jumped               bool // in this frame, from from
	from                 predict.Vec
	angle, speed, walked float64
}

// mark notes where the entities are placed before the frame's news is taken in.
func (s *presentation) mark() {
	figures := s.figures
	for i := range s.memories {
		m := &s.memories[i]
		for len(figures) > 0 && figures[0].ID < m.id {
			figures = figures[1:]
		}
		m.expected, m.jumped = m.data, false
		if len(figures) > 0 && figures[0].ID == m.id {
			m.expected = figures[0].Pos
			m.jump(&figures[0])
		}
	}
}

// settle turns the placed figures into drawn ones. If correct is set, whatever the
// news changed since mark is an error to be hidden; it returns the worst tier.
func (s *presentation) settle(smoother predict.Smoother, turnRate float64, frame time.Duration, correct bool) (worst predict.Tier) {
	old, memories := s.memories, s.spare[:0]
	s.corrected = wire.Correction{}
	for i := range s.figures {
		f := &s.figures[i]
		for len(old) > 0 && old[0].id < f.ID {
			old = old[1:]
		}
		m := memory{id: f.ID, data: f.Pos, expected: f.Pos, angle: f.Angle, jumps: f.jumps}
		if len(old) > 0 && old[0].id == f.ID {
			m = old[0]
		}
		if !correct || f.jumps > m.jumps { // a respawn that only the host could know of, or word of a teleport that came late
			m.expected = f.Pos
			m.jump(f)
		}
		m.jumps = f.jumps // a jump that a rollback undoes is a correction like any other
		tier := m.follow(f, smoother, turnRate, frame)
		if tier > predict.Accepted && m.data.Sub(m.expected).Len() > sizeOf(&s.corrected) {
			s.corrected = wire.Correction{Entity: int64(f.ID), Hard: tier == predict.Hard, From: m.expected, To: m.data}
		}
		worst, memories = max(worst, tier), append(memories, m)
	}
	s.memories, s.spare = memories, s.memories
	return worst
}

// jump takes m along with f, if f has teleported. That is no error, and needs no hiding.
func (m *memory) jump(f *Figure) {
	if m.jumps != f.jumps {
		m.jumped, m.from = true, m.data.Add(m.offset)
		m.data, m.offset, m.jumps = f.Pos, predict.Vec{}, f.jumps
	}
}

// follow brings m up to f's data, and then sets f to what is drawn.
func (m *memory) follow(f *Figure, smoother predict.Smoother, turnRate float64, frame time.Duration) (tier predict.Tier) {
	seconds, was := frame.Seconds(), m.data.Add(m.offset)
	walk := m.expected.Sub(m.data)
	if walk.Len() < f.WalkingSpeed*seconds {
		walk = predict.Vec{}
	}
	m.offset, tier = smoother.Absorb(m.offset, f.Pos.Sub(m.expected))
	m.data, m.offset = f.Pos, smoother.For(f.Confidence).Shrink(m.offset, walk, frame)
	f.Pos = m.data.Add(m.offset)
	if tier != predict.Exact || m.offset == (predict.Vec{}) {
		m.tier = tier
	}

	turn := math.Remainder(f.Angle-m.angle, 2*math.Pi)
	if tier == predict.Hard && !m.jumped {
		m.jumped, m.from = true, was
	}
	if tier != predict.Hard && frame > 0 {
		moved := f.Pos.Sub(was).Len()
		m.walked += moved
		m.speed += (moved/seconds - m.speed) * min(seconds/speedLag.Seconds(), 1)
	}
	if tier != predict.Hard && turnRate > 0 {
		turn = min(max(turn, -turnRate*seconds), turnRate*seconds)
	}
	m.angle = math.Remainder(m.angle+turn, 2*math.Pi)
	f.Data, f.Tier, f.Jumped, f.From, f.Angle, f.Speed, f.Walked = m.data, m.tier, m.jumped, m.from, m.angle, m.speed, m.walked
	return tier
}

func (c *Corrections) count(tier predict.Tier) {
	switch tier {
	case predict.Exact:
	case predict.Accepted:
		c.Accepted++
	case predict.Smooth:
		c.Smooth++
	case predict.Hard:
		c.Hard++
	}
}
