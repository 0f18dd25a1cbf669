package replicate

import (
	"cmp"
	"fmt"

	"example.com/headstart/net/internal/bitio"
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
	index      int    // among the schema's tracked lists
	rate       float64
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
	writeHeader(w *bitio.Writer)
	// write codes the track at an index, and returns its deliveries.
	write(w *bitio.Writer, tick predict.Tick, item *update) *deliveries
	// find returns the deliveries of an entity, or nil if it is no longer tracked.
	find(id ID) *deliveries
}

// trackReceiver reads the entities of one block, in order of ID, between a begin and an end.
type trackReceiver[V any] interface {
	begin()
	readHeader(r *bitio.Reader)
	read(r *bitio.Reader, tick predict.Tick, id ID)
	end(r *bitio.Reader)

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
	joined.index, joined.rate, joined.poseFields, joined.owner = len(s.tracked), float64(s.rate), poseFieldsOf(l), joined.format.owner
	s.numbers[t], s.trackers[len(s.lists)] = len(s.lists), joined.index
	s.lists, s.tracked = append(s.lists, &joined), append(s.tracked, &joined)
	if joined.owner != nil {
		s.exact = append(s.exact, &Exact[V, E]{Of: t.Of, Max: joined.Max, Valid: t.Valid, residual: residualOf(l), owner: joined.owner})
	}
	s.describe("tracked", l, joined.Max)
	return nil
}

func (t *Tracked[V, E]) id(e *E) ID { return ID(t.format.id.load(address(e))) }

// at sets e to an entity as a client takes it to be at a tick.
func (t *Tracked[V, E]) at(e *E, s *Sample[E], tick predict.Tick) {
	*e = s.Entity
	if age := tick - s.Tick; age > 0 {
		t.format.advance(address(e), float64(age)/t.rate)
		if t.Extrapolate != nil {
			t.Extrapolate(e, age)
		}
	}
}
