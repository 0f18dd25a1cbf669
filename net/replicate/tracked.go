package replicate

import (
	"cmp"
	"fmt"

	"example.com/headstart/predict"
)

// Tracked is a list of entities that need only be close: those that the client interpolates.
//
// If they have an owner field, a client's own go to it as an [Exact] list would, and so can be
// predicted. One list then serves for everybody's ships, or bullets.
type Tracked[V, E any] struct {
	// Of, Max and Valid are as for [Exact].
	Of    func(*V) *[]E
	Max   int
	Valid func(*E) bool
	// Threshold is how far an entity may stray from where the client has it, in the numbers of
	// its position field, before it is sent again. If it is zero, that is four steps of the position.
	Threshold float64

	// The rest is optional.

	// Extrapolate carries on whatever a client can foresee of an entity besides its position,
	// for so many ticks. What the client will have got right is then not sent.
	Extrapolate func(e *E, ticks predict.Tick)
	// KeyPoint reports whether an entity is to be sent although it is within the threshold, given
	// what the client believes. Without it, that is when it sets off or has turned by 30 degrees,
	// and a few ticks after a smaller turn. One that stops, or has settled on another spot, is sent either way.
	KeyPoint func(believed, actual *E) bool
	// Priority says how many times as fast as usual an entity's news grows urgent, from 1 to 16.
	Priority func(view *V, e *E) int
	// Cause says why an entity has just entered a view, or has left it.
	Cause func(view *V, id ID, entered bool) Cause

	format     format
	poseFields poseFields
	owner      *field // nil if it has none
}

// Cause is a game's reason for an entity's coming or going, such as death or fog.
type Cause uint8

// Sample is what a client knows of a tracked entity.
type Sample[E any] struct {
	Entity E
	// Tick is when it had the position, velocity and other motion that Entity gives. They hold
	// until the host sends others. The rest of Entity is as of the newest snapshot.
	Tick predict.Tick
	// Since is the tick at which it came into the view or jumped or, if it has departed, left the view.
	Since predict.Tick
	Cause Cause
}

// trackedPart makes the two ends of a tracked list.
type trackedPart[V any] interface {
	newSender(Owner) trackSender[V]
	newReceiver() trackReceiver[V]
}

type trackSender[V any] interface {
	// survey holds every track against a view, and finds what the client must be told.
	survey(tick predict.Tick, view *V, tuning Tuning) error
	// fill adds the tracks that are due to a queue.
	fill(q *updateQueue)
	// write codes the updates that the queue has chosen, as far as they fit in so many bytes in all. Each is to go in so many copies.
	write(c *blockCoder, seq Seq, tick predict.Tick, room, copies int)
	// resolve records what became of a block.
	resolve(seq Seq, arrived bool, copies int)
	forget(seq Seq)
}

type trackReceiver[V any] interface {
	read(c *blockCoder, seq Seq, tick predict.Tick)
	settle(seq Seq, arrived bool)
	forget(seq Seq)

	others(view *V, tick predict.Tick)
	lend(view *V, tick predict.Tick)
	reclaim(view *V, owner Owner)
	origins(origins []Origin, departed bool) []Origin
}

func (t *Tracked[V, E]) join(s *Schema[V]) error {
	l, err := partLayout[E](entity, t.Of)
	if err != nil {
		return err
	}
	joined := *t
	switch joined.format, err = formatOf(l); {
	case err != nil:
		return err
	case !(t.Threshold >= 0):
		return fmt.Errorf("the threshold of %s is %v", l.name, t.Threshold)
	}
	const steps = 4
	joined.Max, joined.Threshold = cmp.Or(t.Max, defaultMax), cmp.Or(t.Threshold, steps*joined.format.movingStep)
	joined.format.rate, joined.poseFields, joined.owner = float64(s.rate), poseFieldsOf(l), joined.format.owner
	joined.format.plan(&s.blockPlan)
	s.numbers[t], s.trackers[len(s.lists)] = len(s.lists), len(s.tracked)
	s.lists, s.tracked = append(s.lists, &joined), append(s.tracked, &joined)
	if joined.owner != nil {
		own, _ := layoutOf[E](entity) // the same again, to have odds of its own
		s.exact = append(s.exact, &Exact[V, E]{Of: t.Of, Max: joined.Max, Valid: t.Valid, residual: residualOf(own, &s.statePlan), owner: joined.owner})
	}
	s.describe("tracked", l, joined.Max)
	return nil
}

func (t *Tracked[V, E]) newBaselines() baselines[E] {
	return baselines[E]{form: &t.format, of: map[ID]*baseline[E]{}}
}

func (t *Tracked[V, E]) id(e *E) ID { return ID(t.format.id.load(address(e))) }

// at sets e to an entity as a client takes it to be at a tick.
func (t *Tracked[V, E]) at(e *E, s *Sample[E], tick predict.Tick) {
	*e = s.Entity
	if age := tick - s.Tick; age > 0 {
		t.format.advance(address(e), float64(age)/t.format.rate)
		if t.Extrapolate != nil {
			t.Extrapolate(e, age)
		}
	}
}
