package predict

import (
	"cmp"
	"slices"
)

// Seq numbers inputs from 1, in the order in which they were given.
type Seq int64

// Entry is an input, its number, and the tick whose step it is meant for.
type Entry[I any] struct {
	Seq   Seq
	Tick  Tick
	Input I
}

// History keeps inputs from when they are given until the host has applied
// them. They are what a client sends, and what a rollback replays. The zero
// value is empty and ready to use.
//
// The slices that it returns are valid until it next changes.
type History[I any] struct {
	entries []Entry[I]
	last    Seq
}

// Add keeps an input for the given tick. Inputs apply in the order given, so a
// tick before that of the previous one is raised to it.
func (h *History[I]) Add(tick Tick, input I) Entry[I] {
	if n := len(h.entries); n > 0 {
		tick = max(tick, h.entries[n-1].Tick)
	}
	h.last++
	h.entries = append(h.entries, Entry[I]{Seq: h.last, Tick: tick, Input: input})
	return h.entries[len(h.entries)-1]
}

// Acknowledge drops the inputs up to and including seq.
func (h *History[I]) Acknowledge(seq Seq) {
	h.entries = slices.Delete(h.entries, 0, len(h.entries)-len(h.After(seq)))
}

// After lists the inputs that follow seq, oldest first.
func (h *History[I]) After(seq Seq) []Entry[I] {
	behind := min(max(h.last-seq, 0), Seq(len(h.entries)))
	return h.entries[len(h.entries)-int(behind):]
}

// From lists the inputs meant for tick or later, oldest first.
func (h *History[I]) From(tick Tick) []Entry[I] {
	i, _ := slices.BinarySearchFunc(h.entries, tick, func(e Entry[I], t Tick) int { return cmp.Compare(e.Tick, t) })
	return h.entries[i:]
}
