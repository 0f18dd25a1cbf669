package snapshot

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

const (
	// spellLife is how long a spell is worth telling of. Every one has landed by then.
	spellLife = 2 * time.Second
	// maxSpells bounds those that a host has yet to deliver, and maxKnownSpells
	// those that a client remembers in order to know a repeat.
	maxSpells      = 256
	maxKnownSpells = 4096
	// spellBits is the most that one takes.
	spellBits = 384
)

// spellSerial numbers the spells that one client is told of. It is not sent.
type spellSerial int64

// herald tells a client of casts. Unlike a unit's state, a cast is not made good
// by a later snapshot, so each rides in every datagram until it is acknowledged.
type herald struct {
	last    spellSerial
	waiting []heralded
}

type heralded struct {
	game.Spell
	serial spellSerial
	copies int // sent so far
}

// witness takes in the spells of world's last step, as far as the viewer sees them.
func (h *herald) witness(world *game.World, viewer eyes) {
	oldest := world.Tick - world.Rules.TickRate.Ticks(spellLife)
	h.waiting = slices.DeleteFunc(h.waiting, func(s heralded) bool { return s.Since < oldest })
	for _, s := range world.Spells() {
		player := viewer.player
		if viewer.all {
			player = s.Player
		}
		if s, seen := world.Witness(player, s); seen && len(h.waiting) < maxSpells {
			h.last++
			h.waiting = append(h.waiting, heralded{Spell: s, serial: h.last})
		}
	}
}

// write codes one spell and any more that fit in room bits, the least sent first, and appends which to sent.
func (h *herald) write(w *bitio.Writer, f sightingFormat, tick game.Tick, room int, sent []spellSerial) []spellSerial {
	slices.SortFunc(h.waiting, func(a, b heralded) int { return cmp.Or(a.copies-b.copies, cmp.Compare(a.serial, b.serial)) })
	for i := 0; i < len(h.waiting) && (i == 0 || w.Len()+spellBits < room); i++ {
		s := &h.waiting[i]
		w.Bool(true)
		w.Uint(int64(tick-s.Since), gapOrder)
		w.Uint(int64(s.Kind), kindOrder)
		w.Uint(int64(s.Player), kindOrder)
		w.Uint(int64(s.Caster), targetOrder)
		w.Uint(int64(s.Hit), 0)
		f.writePlaces(w, s.From, s.To)
		if w.Bool(s.Mark != 0) {
			w.Uint(int64(s.Mark), targetOrder)
			f.writePlaces(w, s.Rewound, s.Actual)
		}
		s.copies++
		sent = append(sent, s.serial)
	}
	w.Bool(false)
	return sent
}

func (h *herald) acknowledge(serials []spellSerial) {
	if len(serials) > 0 {
		h.waiting = slices.DeleteFunc(h.waiting, func(s heralded) bool { return slices.Contains(serials, s.serial) })
	}
}

// spellBook is the client's side. It lets each spell through once, however often it is sent.
type spellBook struct {
	known []game.Spell
	old   int // how many of them were known before the last read
}

func (b *spellBook) read(r *bitio.Reader, f sightingFormat, tick game.Tick, rate game.TickRate) {
	life := rate.Ticks(spellLife)
	b.known = slices.DeleteFunc(b.known, func(s game.Spell) bool { return s.Since < tick-life })
	b.old = len(b.known)
	for r.Bool() {
		s := game.Spell{
			Since:  tick - game.Tick(r.Uint(gapOrder, int64(life))),
			Kind:   game.Kind(r.Uint(kindOrder, math.MaxUint8)),
			Player: game.Player(r.Uint(kindOrder, int64(game.MaxPlayers))),
			Caster: game.UnitID(r.Uint(targetOrder, math.MaxUint32)),
			Hit:    game.UnitID(r.Uint(0, math.MaxUint32)),
			From:   f.readPlace(r),
			To:     f.readPlace(r),
		}
		if r.Bool() {
			s.Mark, s.Rewound, s.Actual = game.UnitID(r.Uint(targetOrder, math.MaxUint32)), f.readPlace(r), f.readPlace(r)
		}
		if r.Require(s.Kind.Valid() && s.Kind.Casts()) && len(b.known) < maxKnownSpells && !slices.Contains(b.known, s) {
			b.known = append(b.known, s)
		}
	}
}

func (f sightingFormat) writePlaces(w *bitio.Writer, places ...game.Vec) {
	for _, p := range places {
		// One bit more than a unit's place takes: a cast may be aimed at the map's very edge.
		w.Bits(uint64(p.X), f.posBits+1)
		w.Bits(uint64(p.Y), f.posBits+1)
	}
}

func (f sightingFormat) readPlace(r *bitio.Reader) game.Vec {
	p := vec(r.Bits(f.posBits+1), r.Bits(f.posBits+1))
	r.Require(f.terrain.Contains(p))
	return p
}
