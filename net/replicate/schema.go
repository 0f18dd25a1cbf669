package replicate

import (
	"errors"
	"fmt"
	"slices"

	"example.com/headstart/net/internal/entropy"
	"example.com/headstart/predict"
)

// ID names an entity within its list, for as long as a match lasts.
type ID uint32

// Owner is a client, as the owner field of an entity names it. Zero is nobody.
type Owner uint8

// defaultMax is the most entities in a list that states no limit.
const defaultMax = 1 << 14

// Part is one part of a view of type V: an [Exact], a [Value], a [Tracked] or an [Events].
type Part[V any] interface {
	// join reads the part's type, and adds a copy of the part to a schema.
	join(*Schema[V]) error
	table() (*Table[V], error)
}

// Schema says how views of type V are sent. It is safe to share between goroutines,
// if the functions in its parts are.
type Schema[V any] struct {
	rate    int // ticks a second
	exact   []exactPart[V]
	tracked []trackedPart[V]
	events  []eventPart[V]
	lists   []poser[V]

	numbers   map[Part[V]]int // of each list as it was declared: its index in lists
	kinds     map[Part[V]]int // likewise in events
	trackers  map[int]int     // by a list's number: its index in tracked
	described []string

	// A block and an exact state each have a model of their own.
	blockPlan, statePlan entropy.Plan
	blockOdds            blockOdds
	stateOdds            stateOdds
}

// NewSchema returns the schema of a game that takes so many steps a second. Both
// ends must give the same parts, in the same order. The error names, for each part, the first field that cannot be sent.
func NewSchema[V any](tickRate int, parts ...Part[V]) (*Schema[V], error) {
	if tickRate < 1 {
		return nil, fmt.Errorf("replicate: a tick rate of %d", tickRate)
	}
	s := &Schema[V]{rate: tickRate, numbers: map[Part[V]]int{}, kinds: map[Part[V]]int{}, trackers: map[int]int{}}
	s.blockOdds, s.stateOdds = planBlock(&s.blockPlan), planState(&s.statePlan)
	var faults []error
	for i, part := range parts {
		if part == nil || slices.Contains(parts[:i], part) {
			faults = append(faults, fmt.Errorf("replicate: the part at index %d is nil, or is listed twice", i))
		} else if err := part.join(s); err != nil {
			faults = append(faults, fmt.Errorf("replicate: %w", err))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return s, nil
}

// partLayout returns the layout of a part's type, once it has checked how the part is found in a view.
func partLayout[E, V, P any](use use, of func(*V) *P) (*layout, error) {
	l, err := layoutOf[E](use)
	if view := new(V); err == nil && (of == nil || of(view) == nil || of(view) != of(view)) { //nolint:staticcheck // a copy has a new address each time
		err = fmt.Errorf("the part of %s needs an Of that returns the address of a field in the view, not of a copy", l.name)
	}
	return l, err
}

func (s *Schema[V]) describe(sort string, l *layout, most int) {
	s.described = append(s.described, fmt.Sprint(sort, most, l))
}

// ticks returns how many whole ticks there are in so many seconds.
func (s *Schema[V]) ticks(seconds float64) predict.Tick {
	return predict.Tick(seconds * float64(s.rate))
}

// checkList reports what keeps a list of entities from being sent.
func checkList[E any](l *layout, entities []E, most int) error {
	if len(entities) > most {
		return fmt.Errorf("replicate: a view has %d of %s, and the schema's Max is %d", len(entities), l.name, most)
	}
	var last ID
	for i := range entities {
		id := l.id.load(address(&entities[i]))
		if id <= int64(last) || id > maxID {
			return fmt.Errorf("replicate: a view has the %s with ID %d after %d: IDs must rise, from 1 to %d", l.name, id, last, int64(maxID))
		}
		last = ID(id)
		if err := l.checkValues(address(&entities[i])); err != nil {
			return err
		}
	}
	return nil
}

// appendOwned appends the entities whose field names an owner.
func appendOwned[E any](own, entities []E, field *field, owner Owner) []E {
	for i := range entities {
		if field.owns(address(&entities[i]), owner) {
			own = append(own, entities[i])
		}
	}
	return own
}
