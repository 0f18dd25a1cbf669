package snapshot

import (
	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Army is all of a client's own units at one tick, and its view of the match,
// exactly as the host has them, but for the units' Velocity.
type Army struct {
	Tick    game.Tick
	Applied predict.Seq // the last of the client's orders that it includes
	Units   []game.Unit
	Status  game.Status
}

// Applied is an order of the client's, and its outcome.
type Applied = replicate.Applied[game.Order]

// Decoder rebuilds what an [Encoder] has coded. What it returns must not be changed, nor
// kept past the next Decode.
type Decoder struct {
	*replicate.Decoder[view, game.Order]
	schema schema

	army             Army
	others, departed []Sighting
	spells           []game.Spell
}

// NewDecoder returns a decoder that has read the first block of a match, which is of the given tick.
func NewDecoder(rules game.Rules, player game.Player, tick game.Tick, block []byte) (*Decoder, error) {
	s, err := newSchema(rules, player)
	if err != nil {
		return nil, err
	}
	d := &Decoder{schema: s}
	if d.Decoder, err = replicate.NewDecoder(s.Schema, s.forecast, predict.Tick(tick), block); err != nil {
		return nil, err
	}
	d.unpack()
	return d, nil
}

// Decode reads the block of one datagram. After an error the decoder is of no further use.
func (d *Decoder) Decode(seq replicate.Seq, tick game.Tick, block []byte) error {
	err := d.Decoder.Decode(seq, predict.Tick(tick), block)
	if err == nil {
		d.unpack()
	}
	return err
}

func (d *Decoder) unpack() {
	state := d.State()
	d.army = Army{game.Tick(state.Tick), state.Applied, state.View.own, state.View.status}
	d.others = sightings(d.others[:0], replicate.Samples(d.Decoder, d.schema.others))
	d.departed = sightings(d.departed[:0], replicate.Departed(d.Decoder, d.schema.others))
	d.spells = d.spells[:0]
	for _, e := range replicate.Happened(d.Decoder, d.schema.spells) {
		e.Event.Since = game.Tick(e.Tick)
		d.spells = append(d.spells, e.Event)
	}
}

func sightings(list []Sighting, samples []replicate.Sample[Sighting]) []Sighting {
	for _, s := range samples {
		s.Entity.Tick, s.Entity.Since, s.Entity.Cause = game.Tick(s.Tick), game.Tick(s.Since), Cause(s.Cause)
		list = append(list, s.Entity)
	}
	return list
}

// Tick returns the tick of the newest snapshot.
func (d *Decoder) Tick() game.Tick { return game.Tick(d.Decoder.Tick()) }

// Army returns the newest whole army.
func (d *Decoder) Army() *Army { return &d.army }

// Others returns the other players' units, sorted by ID.
func (d *Decoder) Others() []Sighting { return d.others }

// Departed returns the units that the last Decode took from [Decoder.Others].
// Their Since and Cause say when and why.
func (d *Decoder) Departed() []Sighting { return d.departed }

// Spells returns the casts that the last Decode was the first to tell of.
func (d *Decoder) Spells() []game.Spell { return d.spells }
