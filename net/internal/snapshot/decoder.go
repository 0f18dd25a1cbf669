package snapshot

import (
	"cmp"
	"math"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/net/internal/wire"
)

// maxBaselines is how many armies a client keeps for the host to choose from:
// the baseline last used, and the newest, which may still be candidates.
const maxBaselines = 1 + maxCandidates

// Decoder rebuilds what an [Encoder] has coded.
type Decoder struct {
	rules  game.Rules
	player game.Player
	ack    wire.Ack
	tick   game.Tick

	assembly assembly
	forecast forecast
	pool     armyPool
	armies   []*Army   // the baseline last used, then later ones, oldest first
	given    []Applied // the client's orders since that baseline

	format sightingFormat
	others []Sighting // sorted by ID
	spare  []Sighting
	left   []Sighting
	spells spellBook
}

// NewDecoder returns a decoder that has read the first block of a match, which
// is of the given tick.
func NewDecoder(rules game.Rules, player game.Player, tick game.Tick, block []byte) (*Decoder, error) {
	d := &Decoder{
		rules: rules, player: player, armies: []*Army{{Tick: tick - 1}},
		forecast: newForecast(rules), format: newSightingFormat(rules.Terrain),
	}
	if err := d.Decode(1, tick, block); err != nil {
		return nil, err
	}
	if d.Army().Tick != tick {
		return nil, bitio.ErrMalformed
	}
	return d, nil
}

// Given records the client's next order, which later armies will be forecast with.
func (d *Decoder) Given(order game.Order) {
	seq := d.armies[0].Applied + wire.OrderSeq(len(d.given)) + 1
	d.given = append(d.given, Applied{Seq: seq, order: order})
}

// Ack returns what to tell the host. Only a datagram newer than its Newest may be decoded.
func (d *Decoder) Ack() wire.Ack { return d.ack }

// Tick returns the tick of the newest snapshot.
func (d *Decoder) Tick() game.Tick { return d.tick }

// Army returns the newest whole army. The caller must not change it, nor keep
// it past the next Decode.
func (d *Decoder) Army() *Army { return d.armies[len(d.armies)-1] }

// Applied lists the latest orders that the newest army includes. Each is listed
// at least after the first Decode whose army includes it.
func (d *Decoder) Applied() []Applied { return d.given[:d.Army().Applied-d.armies[0].Applied] }

// Others returns the other players' units, sorted by ID, on the terms of [Decoder.Army].
func (d *Decoder) Others() []Sighting { return d.others }

// Departed returns the units that the last Decode took from [Decoder.Others].
// Their Since and Cause say when and why.
func (d *Decoder) Departed() []Sighting { return d.left }

// Spells returns the casts that the last Decode was the first to tell of.
func (d *Decoder) Spells() []game.Spell { return d.spells.known[d.spells.old:] }

// Decode reads the block of one datagram. After an error the decoder is of no further use.
func (d *Decoder) Decode(seq wire.SnapshotSeq, tick game.Tick, block []byte) error {
	r := bitio.NewReader(block)
	r.Require(seq > d.ack.Newest && tick >= d.tick)
	d.spells.read(&r, d.format, tick, d.rules.TickRate)
	if r.Bool() && d.assembly.readPart(&r, tick) {
		if err := d.readArmy(); err != nil {
			return err
		}
	}
	d.readOthers(&r, tick)
	if r.Err() == nil {
		d.tick = tick
		d.ack.Add(seq)
	}
	return r.Err()
}

func (d *Decoder) readArmy() error {
	r := bitio.NewReader(d.assembly.coded)
	army := d.pool.get(d.assembly.tick)
	baseTick := army.Tick - game.Tick(r.Uint(tickOrder, int64(army.Tick+1)))
	i := slices.IndexFunc(d.armies, func(a *Army) bool { return a.Tick == baseTick })
	if !r.Require(i >= 0 && army.Tick > d.Army().Tick) {
		return r.Err()
	}
	base, newest := d.armies[i], d.Army()

	readStatus(&r, &base.Status, &army.Status)
	orders := readOrders(&r, base, army, d.given[base.Applied-d.armies[0].Applied:])
	if !r.Require(army.Applied >= newest.Applied) {
		return r.Err()
	}
	expected, run := d.forecast.expect(base, orders, army.Tick)
	if readUnits(&r, army, expected, d.player, d.rules.Terrain) {
		army.run = run
	}
	if r.Err() != nil {
		return r.Err()
	}

	// The host never goes back to an older baseline.
	d.given = slices.Delete(d.given, 0, int(base.Applied-d.armies[0].Applied))
	d.pool.put(d.armies[:i]...)
	d.armies = append(slices.Delete(d.armies, 0, i), army)
	// A host that hears no acknowledgements gives up on armies that did arrive,
	// oldest first, and sends more against the same baseline.
	if len(d.armies) > maxBaselines {
		d.pool.put(d.armies[1])
		d.armies = slices.Delete(d.armies, 1, 2)
	}
	return nil
}

func (d *Decoder) readOthers(r *bitio.Reader, tick game.Tick) {
	old, others := d.others, d.spare[:0]
	d.left = d.left[:0]
	var id game.UnitID
	for n := r.Uint(idOrder, 2*game.MaxUnits); n > 0 && r.Err() == nil; n-- {
		id += 1 + game.UnitID(r.Uint(idOrder, math.MaxUint32-1-int64(id)))
		i, known := slices.BinarySearchFunc(old, id, func(s Sighting, id game.UnitID) int { return cmp.Compare(s.ID, id) })
		others, old = append(others, old[:i]...), old[i:]
		s := Sighting{ID: id}
		if known {
			s, old = old[0], old[1:]
		}
		switch set := d.format.read(r, tick, &s); {
		case set != presence.alone() && r.Require(known || set == allAspects):
			others = append(others, s)
		case known:
			d.left = append(d.left, s)
		}
	}
	others = append(others, old...)
	// Under a tight budget, word that a unit is gone can trail word of a new one.
	if r.Require(len(others) <= 2*game.MaxUnits) {
		d.others, d.spare = others, d.others
	}
}
