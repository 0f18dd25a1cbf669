package replicate

import (
	"cmp"
	"slices"

	"example.com/headstart/net/internal/entropy"
	"example.com/headstart/predict"
)

const (
	// eventLife is for how many seconds an event is worth telling of.
	eventLife = 2
	// maxEvents bounds those of one kind that a host has yet to deliver, and
	// maxKnownEvents those that a client remembers in order to know a repeat.
	maxEvents      = 256
	maxKnownEvents = 4096

	maxSerial = 1 << 40
)

// Events is things that happen once, such as shots. Unlike state, one is not made good by a later
// snapshot, so it rides in every datagram until it is acknowledged. After two seconds it is
// dropped, as are any past 256 that are waiting: what must arrive belongs in the state.
type Events[V, E any] struct {
	// Of returns those in a view, which has only the events of its own tick.
	Of func(*V) *[]E
	// Valid is as [Exact.Valid].
	Valid func(*E) bool

	layout      *layout
	fields      []*field
	index       int // among the schema's events
	life        predict.Tick
	more        entropy.Flag
	serial, age entropy.Number
	blank       E
}

// Event is an event as a client has it.
type Event[E any] struct {
	Tick  predict.Tick // in whose step it happened
	Event E
}

// eventSerial numbers the events of one kind that one client is told of.
type eventSerial int64

// eventPart makes the two ends of a kind of event.
type eventPart[V any] interface {
	newSender() eventSender[V]
	newReceiver() eventReceiver[V]
	clear(view *V)
}

type eventSender[V any] interface {
	observe(tick predict.Tick, view *V) error
	// write codes those that have been sent least, until c would pass room bytes, and appends
	// which to sent. The first may take it to mostRoom.
	write(c *blockCoder, tick predict.Tick, room, mostRoom int, sent []sentEvent) []sentEvent
	acknowledge(serial eventSerial)
}

// sentEvent is an event in a datagram, kept until the datagram's fate is known.
type sentEvent struct {
	kind   int
	serial eventSerial
}

type eventReceiver[V any] interface {
	release(view *V, tick predict.Tick)
	read(c *blockCoder, tick predict.Tick)
}

func (e *Events[V, E]) join(s *Schema[V]) error {
	l, err := partLayout[E](single, e.Of)
	if err != nil {
		return err
	}
	s.kinds[e] = len(s.events)
	p := &s.blockPlan
	s.events = append(s.events, &Events[V, E]{
		Of: e.Of, Valid: e.Valid, layout: l, fields: l.fields(), index: len(s.events), life: s.ticks(eventLife),
		more: p.Flags(l.name, 2), serial: p.Numbers(l.name, 2), age: p.Numbers(l.name, 1),
	})
	plan(p, 1, l.fields()...)
	s.describe("events", l, maxEvents)
	return cmp.Or(l.checkPublic(), l.checkWhole())
}

func (e *Events[V, E]) clear(view *V) { *e.Of(view) = (*e.Of(view))[:0] }

func (e *Events[V, E]) newSender() eventSender[V]     { return &eventOutbox[V, E]{Events: e} }
func (e *Events[V, E]) newReceiver() eventReceiver[V] { return &eventInbox[V, E]{Events: e} }

type eventOutbox[V, E any] struct {
	*Events[V, E]
	last    eventSerial
	waiting []waitingEvent[E]
}

type waitingEvent[E any] struct {
	Event[E]
	serial eventSerial
	copies int // sent so far
}

func (o *eventOutbox[V, E]) observe(tick predict.Tick, view *V) error {
	o.waiting = slices.DeleteFunc(o.waiting, func(e waitingEvent[E]) bool { return e.Tick < tick-o.life })
	events := *o.Of(view)
	for i := 0; i < len(events) && len(o.waiting) < maxEvents; i++ {
		if err := o.layout.checkValues(address(&events[i])); err != nil {
			return err
		}
		o.last++
		o.waiting = append(o.waiting, waitingEvent[E]{Event: Event[E]{tick, events[i]}, serial: o.last})
	}
	return nil
}

func (o *eventOutbox[V, E]) write(c *blockCoder, tick predict.Tick, room, mostRoom int, sent []sentEvent) []sentEvent {
	slices.SortFunc(o.waiting, func(a, b waitingEvent[E]) int { return cmp.Or(a.copies-b.copies, cmp.Compare(a.serial, b.serial)) })
	var last eventSerial
	for i := range o.waiting {
		e, mark := &o.waiting[i], c.Mark()
		if o.code(c, tick, last, e.serial, &e.Event); c.Len() > mostRoom || c.Len() > room && last != 0 {
			if c.Undo(mark); last == 0 && mostRoom-c.Len() > endBytes {
				continue // it is too large by itself, and must not hold up smaller ones
			}
			break
		}
		e.copies++
		last, sent = e.serial, append(sent, sentEvent{o.index, e.serial})
	}
	o.code(c, tick, last, 0, nil)
	return sent
}

// code codes whether a block has another event and, if so, that and its serial, which is otherwise 0.
func (e *Events[V, E]) code(c *blockCoder, tick predict.Tick, last, serial eventSerial, event *Event[E]) eventSerial {
	if !c.Bool(e.more.In(entropy.Index(last == 0)), serial != 0) {
		return 0
	}
	serial = last + eventSerial(c.Int(e.serial.In(entropy.Index(last == 0)), int64(serial-last)))
	event.Tick = tick - c.age(e.age, tick-event.Tick, e.life)
	if codeFields(&c.Coder, e.fields, 0, address(&e.blank), address(&event.Event)); !c.Require(0 < serial && serial <= maxSerial) {
		return 0
	}
	return serial
}

func (o *eventOutbox[V, E]) acknowledge(serial eventSerial) {
	o.waiting = slices.DeleteFunc(o.waiting, func(e waitingEvent[E]) bool { return e.serial == serial })
}

// eventInbox lets each event through once, however often it is sent.
type eventInbox[V, E any] struct {
	*Events[V, E]
	known   []knownEvent
	next    Event[E] // the one being read
	fresh   []Event[E]
	waiting []Event[E] // to be released
}

type knownEvent struct {
	serial eventSerial
	tick   predict.Tick
}

// Happened returns the events that the last [Decoder.Decode] was the first to tell of. The
// caller must not keep them past the next.
func Happened[V, O, E any](d *Decoder[V, O], events *Events[V, E]) []Event[E] {
	return d.events[d.forecast.schema.kinds[events]].(*eventInbox[V, E]).fresh
}

func (b *eventInbox[V, E]) read(c *blockCoder, tick predict.Tick) {
	b.known = slices.DeleteFunc(b.known, func(e knownEvent) bool { return e.tick < tick-b.life })
	b.fresh = b.fresh[:0]
	for n, serial := 0, eventSerial(0); c.Require(n <= maxEvents); n++ {
		if serial = b.code(c, tick, serial, 0, &b.next); serial == 0 {
			break
		}
		known := knownEvent{serial, b.next.Tick}
		if c.Require(b.Valid == nil || b.Valid(&b.next.Event)) && len(b.known) < maxKnownEvents && !slices.Contains(b.known, known) {
			b.known, b.fresh = append(b.known, known), append(b.fresh, b.next)
		}
	}
	// With few snapshots, others are drawn further behind than an event lives.
	b.waiting = append(slices.DeleteFunc(b.waiting, func(e Event[E]) bool { return e.Tick < tick-3*b.life }), b.fresh...)
	slices.SortStableFunc(b.waiting, func(a, b Event[E]) int { return cmp.Compare(a.Tick, b.Tick) }) // the least sent came first
	b.waiting = slices.Delete(b.waiting, 0, max(len(b.waiting)-maxKnownEvents, 0))
}
