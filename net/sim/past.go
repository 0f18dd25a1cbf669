package sim

import (
	"cmp"
	"slices"

	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Past is where some entities have been in the last second. With it, a step tests
// a shot against what its shooter saw, and not against a present that they could not.
type Past struct {
	ticks *predict.Buffer[[]replicate.Pose] // each sorted by ID
}

// NewPast returns an empty record, for a game of so many steps a second.
func NewPast(tickRate int) *Past {
	return &Past{predict.NewBuffer[[]replicate.Pose](int(predict.MaxRewind.Seconds())*tickRate + 2)}
}

// Record notes a list's entities after the step of a tick.
func Record[S any](p *Past, tick predict.Tick, schema *replicate.Schema[S], list replicate.Part[S], state *S) {
	poses := p.ticks.Put(tick)
	*poses = schema.Poses(schema.Index(list), state, tick, (*poses)[:0])
}

// Where returns the place of an entity so many ticks before the step that is being taken, or
// at the end of the last one if that is earlier. It interpolates between ticks, as a client does.
func (p *Past) Where(id replicate.ID, behind predict.Moment) (at predict.Vec, there bool) {
	from, to, share := p.ticks.Around(predict.Moment(p.ticks.Newest().Tick+1) - behind)
	a, b := find(from.State, id), find(to.State, id)
	switch {
	case a == nil:
		return predict.Vec{}, false
	case b == nil || a.Jumps != b.Jumps:
		return a.Pos, true
	}
	return predict.Lerp(a.Pos, b.Pos, share), true
}

func find(poses []replicate.Pose, id replicate.ID) *replicate.Pose {
	i, ok := slices.BinarySearchFunc(poses, id, func(p replicate.Pose, id replicate.ID) int { return cmp.Compare(p.ID, id) })
	if !ok {
		return nil
	}
	return &poses[i]
}
