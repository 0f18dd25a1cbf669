package client

import (
	"slices"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// maxSamples covers the longest buffer at the highest snapshot rate.
const maxSamples = 64

// interpolation draws entities from the host's word alone, in any way of [Following].
type interpolation[S any] struct {
	schema    *replicate.Schema[S]
	rate      ruleset.Rate
	presenter Presenter[S]
	buffer    *predict.Buffer[sample[S]]
	// departed are, by list, the entities that have left the view and are still in some sample.
	departed [][]replicate.Origin

	following        Following
	mending          predict.Mending
	maxExtrapolation time.Duration  // for which entities carry on past the newest sample
	drawn            predict.Moment // the last that was placed
	reckoned         [][]reckoned   // by list, while dead reckoning: one for each point of the newest sample

	spare    []reckoned
	poses    []replicate.Pose
	origins  []replicate.Origin
	from, to replicate.Pose
}

// sample is some entities at one tick.
type sample[S any] struct {
	state S
	lists [][]point // each as the same list in state
}

// point is an entity in a sample.
type point struct {
	replicate.Pose
	origin replicate.Origin // what it was extrapolated from
}

func newInterpolation[S any](schema *replicate.Schema[S], rate ruleset.Rate) interpolation[S] {
	return interpolation[S]{
		schema: schema, rate: rate, presenter: plain[S]{}, buffer: predict.NewBuffer[sample[S]](maxSamples),
		departed: make([][]replicate.Origin, schema.Lists()), reckoned: make([][]reckoned, schema.Lists()),
	}
}

// put returns the sample of a tick, to be filled in.
func (in *interpolation[S]) put(tick predict.Tick) *sample[S] {
	s := in.buffer.Put(tick)
	if s.lists == nil {
		s.lists = make([][]point, in.schema.Lists())
	}
	return s
}

// addOthers samples every tracked entity at the tick of the newest snapshot.
func addOthers[S, I any](in *interpolation[S], d *replicate.Decoder[S, I]) {
	tick := d.Tick()
	s := in.put(tick)
	d.Others(&s.state, tick)
	for list := range s.lists {
		in.origins = d.Departures(list, in.origins[:0])
		for _, gone := range in.origins {
			gone.Tick = tick // the first sample without it
			in.departed[list] = append(in.departed[list], gone)
		}
		in.poses, in.origins = in.schema.Poses(list, &s.state, tick, in.poses[:0]), d.Origins(list, in.origins[:0])
		s.lists[list] = s.lists[list][:0]
		for i := range in.poses {
			s.lists[list] = append(s.lists[list], point{in.poses[i], in.origins[i]})
		}
	}
	in.reckon()
}

// addOwn samples own entities, for drawing them like anyone else's.
func (in *interpolation[S]) addOwn(state *replicate.State[S]) {
	previous, s := in.buffer.Newest(), in.put(state.Tick)
	in.schema.CopyExact(&s.state, &state.View)
	for list := range s.lists {
		var earlier cursor
		if previous != nil {
			earlier = previous.State.lists[list]
		}
		in.poses, s.lists[list] = in.schema.Poses(list, &s.state, state.Tick, in.poses[:0]), s.lists[list][:0]
		for _, pose := range in.poses {
			since := state.Tick
			if was := earlier.seek(pose.ID); was != nil && was.Jumps == pose.Jumps {
				if since = was.origin.Since; !pose.Still && pose.Velocity == (predict.Vec{}) {
					pose.Velocity = pose.Pos.Sub(was.Pos).Scale(float64(in.rate) / float64(state.Tick-was.Tick))
				}
			}
			s.lists[list] = append(s.lists[list], point{pose, replicate.Origin{Pose: pose, Since: since}})
		}
	}
	in.reckon()
}

// limit returns the last tick at which there is anything to draw.
func (in *interpolation[S]) limit() predict.Tick {
	return in.buffer.Newest().Tick + in.rate.Ticks(in.maxExtrapolation)
}

// dry reports whether m lies beyond the newest sample, where all is guesswork.
// Dead reckoning is always there, and mends its own errors.
func (in *interpolation[S]) dry(m predict.Moment) bool {
	return in.following != Reckon && m > predict.Moment(in.buffer.Newest().Tick)
}

// place appends a list's entities as they were at m, and returns the states that they are in. An entity
// appears and goes at its own tick, even between two samples, and never slides to or from where it was not.
func (in *interpolation[S]) place(list int, m predict.Moment, own bool, figures []Figure) ([]Figure, [2]*S) {
	if in.drawn = m; in.following == Reckon {
		return in.placeReckoned(list, m, own, figures), [2]*S{&in.buffer.Newest().State.state}
	}
	from, to, _ := in.buffer.Around(m)
	earlier, later, newest := from.State.lists[list], to.State.lists[list], cursor(in.buffer.Newest().State.lists[list])
	for i, j := 0, 0; i < len(earlier) || j < len(later); {
		var a, b *point
		if j == len(later) || i < len(earlier) && earlier[i].ID <= later[j].ID {
			a, i = &earlier[i], i+1
		}
		if j < len(later) && (a == nil || a.ID == later[j].ID) {
			b, j = &later[j], j+1
		}
		state, index := 0, i-1
		if a == nil || b == nil || a.origin.Since != b.origin.Since {
			if a = in.either(list, a, b, m); a == nil {
				continue
			} else if a == b {
				state, index = 1, j-1
			}
			b = a
		}
		last := newest.seek(a.ID)
		if last == nil {
			last = b
		}
		figures = append(figures, a.figure(last, own, state, index))
		in.follow(&figures[len(figures)-1], a, b, m)
	}
	return figures, [2]*S{&from.State.state, &to.State.state}
}

// figure returns all of p that does not depend on how it is followed.
func (p *point) figure(newest *point, own bool, state, index int) Figure {
	return Figure{
		ID: p.ID, Own: own, Angle: p.Angle, Host: newest.Pos, HostAngle: newest.Angle,
		state: state, index: index, jumps: int64(p.origin.Since),
	}
}

// either chooses what to draw at m of an entity that came or went between two
// samples: the earlier point, the later, or neither.
func (in *interpolation[S]) either(list int, a, b *point, m predict.Moment) *point {
	if b != nil && predict.Moment(b.origin.Since) <= m {
		return b
	}
	if a != nil {
		if gone := in.departure(list, a.ID); gone != nil && gone.Since > a.origin.Since && predict.Moment(gone.Since) <= m {
			return nil
		}
	}
	return a
}

// departure returns the latest departure of an entity that is still remembered, or nil.
func (in *interpolation[S]) departure(list int, id replicate.ID) *replicate.Origin {
	for i := range slices.Backward(in.departed[list]) {
		if gone := &in.departed[list][i]; gone.ID == id {
			return gone
		}
	}
	return nil
}

// at returns the entities as they were at a tick, going by the first sample from then on, or nil if there is none.
func (in *interpolation[S]) at(tick predict.Tick) *S {
	switch from, to, _ := in.buffer.Around(predict.Moment(tick)); {
	case from.Tick == tick:
		return &from.State.state
	case to.Tick > tick:
		return &to.State.state
	default:
		return nil
	}
}

// forget lets go of what no moment from m on will need.
func (in *interpolation[S]) forget(m predict.Moment) {
	// Dead reckoning draws the present, but departures are shown as they are heard of.
	m = min(m, predict.Moment(in.buffer.Newest().Tick))
	in.buffer.Forget(m)
	// Word of a departure can come late, so it is kept until the entity is in no sample.
	oldest, _, _ := in.buffer.Around(m)
	for list, gone := range in.departed {
		in.departed[list] = slices.DeleteFunc(gone, func(o replicate.Origin) bool { return oldest.Tick >= o.Tick })
	}
}

// cursor walks a list of points in step with another.
type cursor []point

// seek returns the point of an entity, or nil. IDs must be sought in ascending order.
func (c *cursor) seek(id replicate.ID) *point {
	for len(*c) > 0 && (*c)[0].ID < id {
		*c = (*c)[1:]
	}
	if len(*c) == 0 || (*c)[0].ID != id {
		return nil
	}
	return &(*c)[0]
}
