package replicate

import (
	"errors"
	"fmt"

	"example.com/headstart/predict"
)

// ID names an entity within its list, for as long as a match lasts.
type ID uint32

// defaultMax is the most entities in a list that states no limit.
const defaultMax = 1 << 14

// Part is one part of a view of type V: an [Exact], a [Value], a [Tracked] or an [Events].
// It must not change once it is in a schema, nor be in two.
type Part[V any] interface {
	// join reads the part's type, and adds the part to a schema.
	join(*Schema[V]) error
}

// Schema says how views of type V are sent. It is safe to share between goroutines,
// if the functions in its parts are.
type Schema[V any] struct {
	rate    int // ticks a second
	exact   []exactPart[V]
	tracked []trackedPart[V]
	events  []eventPart[V]
}

// NewSchema returns the schema of a game that takes so many steps a second. Both
// ends must give the same parts, in the same order. The error names each field that cannot be sent.
func NewSchema[V any](tickRate int, parts ...Part[V]) (*Schema[V], error) {
	if tickRate < 1 {
		return nil, fmt.Errorf("replicate: a tick rate of %d", tickRate)
	}
	s := &Schema[V]{rate: tickRate}
	var faults []error
	for _, part := range parts {
		if err := part.join(s); err != nil {
			faults = append(faults, fmt.Errorf("replicate: %w", err))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return s, nil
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
		if err := l.checkStrings(address(&entities[i])); err != nil {
			return err
		}
	}
	return nil
}
