package replicate

import (
	"cmp"
	"math"
	"unsafe"

	"example.com/headstart/predict"
)

// List is an [Exact] or a [Tracked] list, with its type of entity.
type List[V, E any] interface {
	Part[V]
	// In returns the list in a view.
	In(view *V) []E
}

// In implements [List].
func (x *Exact[V, E]) In(view *V) []E { return *x.Of(view) }

// In implements [List].
func (t *Tracked[V, E]) In(view *V) []E { return *t.Of(view) }

// Pose is where an entity is, whatever its type. Its position is divided by
// the unit in its tag, if there is one, and only the first two dimensions count.
type Pose struct {
	ID            ID
	Tick          predict.Tick
	Pos, Velocity predict.Vec
	Angle         float64 // radians
	// Jumps is its jump field, if it is exact. Still is as [Exact.Still] says.
	Jumps int64
	Still bool
}

// Origin is how a client came by what it knows of a tracked entity.
type Origin struct {
	// Pose is the last that the host sent: a point that the entity passed exactly.
	Pose
	// Since and Cause are as in a [Sample].
	Since predict.Tick
	Cause Cause
}

// poseFields is the fields that make a pose.
type poseFields struct {
	position, velocity []*field
	id, angle, jump    *field
	scale              float64
}

func poseFieldsOf(l *layout) poseFields {
	a := poseFields{id: l.id, scale: 1}
	for _, f := range l.fields() {
		switch {
		case !f.storage.number():
		case f.role == position:
			a.position, a.scale = append(a.position, f), 1/cmp.Or(f.unit, 1)
		case f.role == velocity:
			a.velocity = append(a.velocity, f)
		case f.role == angle && a.angle == nil:
			a.angle = f
		case f.role == jump:
			a.jump = f
		}
	}
	return a
}

func (a *poseFields) vec(fields []*field, p unsafe.Pointer) (v predict.Vec) {
	if len(fields) > 0 {
		v.X = fields[0].value(p) * a.scale
	}
	if len(fields) > 1 {
		v.Y = fields[1].value(p) * a.scale
	}
	return v
}

func (a *poseFields) pose(p unsafe.Pointer, tick predict.Tick) Pose {
	pose := Pose{ID: ID(a.id.load(p)), Tick: tick, Pos: a.vec(a.position, p), Velocity: a.vec(a.velocity, p)}
	if a.angle != nil {
		pose.Angle = a.angle.value(p) * (2 * math.Pi / a.angle.turn())
	}
	if a.jump != nil {
		pose.Jumps = a.jump.load(p)
	}
	return pose
}

// poser is a list that can say where its entities are.
type poser[V any] interface {
	poses(view *V, tick predict.Tick, poses []Pose) []Pose
}

func (x *Exact[V, E]) poses(view *V, tick predict.Tick, poses []Pose) []Pose {
	list := *x.Of(view)
	for i := range list {
		pose := x.poseFields.pose(address(&list[i]), tick)
		pose.Still = x.Still != nil && x.Still(&list[i])
		poses = append(poses, pose)
	}
	return poses
}

func (t *Tracked[V, E]) poses(view *V, tick predict.Tick, poses []Pose) []Pose {
	list := *t.Of(view)
	for i := range list {
		poses = append(poses, t.poseFields.pose(address(&list[i]), tick))
	}
	return poses
}

// Lists returns how many lists the schema has, exact or tracked. They are numbered from 0, in the order given.
func (s *Schema[V]) Lists() int { return len(s.lists) }

// HasList reports whether a part is one of them.
func (s *Schema[V]) HasList(list Part[V]) bool {
	_, ok := s.numbers[list]
	return ok
}

// Index returns the number of a list. It panics if the schema was not made with that list.
func (s *Schema[V]) Index(list Part[V]) int {
	i, ok := s.numbers[list]
	if !ok {
		panic("replicate: that list is not one of the game's parts")
	}
	return i
}

// Poses appends those of the entities that a list has in a view of some tick.
func (s *Schema[V]) Poses(list int, view *V, tick predict.Tick, poses []Pose) []Pose {
	return s.lists[list].poses(view, tick, poses)
}
