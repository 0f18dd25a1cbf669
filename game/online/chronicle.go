package online

import (
	"example.com/headstart/game"
	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// Chronicle is the outline of a replay, for a timeline and for graphs. It takes a reading of the
// whole replay, so it is made a little at a time, by [Chronicle.Extend].
type Chronicle struct {
	// Samples has one for each second so far.
	Samples []Sample

	replay      *Replay
	reader      *record.Reader[state] // its own, or it would take turns with a screen at one's two chunks
	before, now *Recorded
	next        game.Tick
}

// Sample is a match at one tick, and what has happened since the sample before.
type Sample struct {
	Tick   game.Tick
	Scores [game.MaxPlayers + 1]game.Score  // by team
	Armies [game.MaxPlayers + 1]game.Supply // by player
	// Damage is the hull and shield that players' units have lost, and Deaths how many of them have died.
	Damage game.Health
	Deaths int
	// Captor is the player who has taken a well, or Neutral.
	Captor game.Player
}

// NewChronicle returns one that has no samples yet.
func (r *Replay) NewChronicle() (*Chronicle, error) {
	reader, err := record.NewReader(r.File, storedParts(r.Rules)...)
	first, _ := r.Ticks()
	return &Chronicle{replay: r, reader: reader, before: &Recorded{}, now: &Recorded{}, next: first}, err
}

// Extend adds one sample, and reports whether the replay had one more. The last is of its last tick.
func (c *Chronicle) Extend() (more bool, err error) {
	_, last := c.replay.Ticks()
	if n := len(c.Samples); n > 0 && c.Samples[n-1].Tick == last || c.next > last && !c.replay.Finished {
		return false, nil
	}
	c.before, c.now = c.now, c.before
	if err := c.now.read(c.reader, c.next); err != nil {
		return false, err
	}
	c.next = game.Tick(c.replay.Next(predict.Tick(c.next + game.Tick(c.replay.Rules.TickRate))))

	status := c.now.Status(game.Neutral)
	s := Sample{Tick: c.now.Tick, Scores: status.Scores}
	for i := range c.now.Units {
		u := &c.now.Units[i]
		s.Armies[u.Player] += c.replay.Rules.Kinds.Stats(u.Kind).Supply
	}
	if len(c.Samples) > 0 {
		s.compare(c.before, c.now)
	}
	c.Samples = append(c.Samples, s)
	return true, nil
}

// Units returns those of the last sample. They are valid until the next.
func (c *Chronicle) Units() []game.Unit { return c.now.Units }

func (s *Sample) compare(before, now *Recorded) {
	var damage int64
	out := now.Status(game.Neutral).Out
	for i := range before.Units {
		switch was, u := &before.Units[i], game.Find(now.Units, before.Units[i].ID); {
		case was.Player == game.Neutral || out[was.Player]: // an army that goes with its player was lost in no fight
		case u == nil:
			damage, s.Deaths = damage+int64(was.Hull+was.Shield), s.Deaths+1
		default:
			damage += int64(max(was.Hull+was.Shield-u.Hull-u.Shield, 0))
		}
	}
	s.Damage = game.Health(min(damage, int64(game.MaxHealth)))
	wells := before.Status(game.Neutral).Wells
	for i, well := range now.Status(game.Neutral).Wells {
		if well.Owner != wells[i].Owner && well.Owner != game.Neutral {
			s.Captor = well.Owner
		}
	}
}
