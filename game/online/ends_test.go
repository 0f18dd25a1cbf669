package online

import (
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// These stand in for a host's seat and a client's match, so that a test can be the link between them.

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// long leaves a test out of a short run, such as that under the race detector. It is for those that start no goroutine.
func long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is long, and has only one goroutine")
	}
}

// sender codes our view of a world.
type sender struct {
	*replicate.Encoder[state, game.Order]
	host, view state
}

// newSender also returns what a host tells a client at the start: the rules, and the first block.
func newSender(world *game.World) (s *sender, info, block []byte) {
	s = &sender{host: state{world: world}}
	info, match, err := share(&s.host)
	check(err)
	parts := must(replicate.NewSchema(int(world.Rules.TickRate), match.Parts...))
	s.Encoder, block, err = replicate.NewEncoder(parts, match.Forecast, replicate.Owner(us), s.tick(), s.look(false))
	check(err)
	return s, info, block
}

func (s *sender) tick() predict.Tick { return predict.Tick(s.host.world.Tick) }

func (s *sender) look(skipExact bool) *state {
	viewOf(&s.host, sim.Viewer{Player: sim.Player(us), SkipExact: skipExact}, &s.view)
	return &s.view
}

func (s *sender) prepare() { check(s.Prepare(s.tick(), s.look(false))) }

// observe takes the place of prepare on a tick that gets no snapshot.
func (s *sender) observe() { check(s.Observe(s.tick(), s.look(true))) }

// receiver decodes what a sender has coded.
type receiver struct {
	*replicate.Decoder[state, game.Order]
	schema *schema
	parts  *replicate.Schema[state]
}

// joinAsUs returns a receiver that has yet to start.
func joinAsUs(info []byte) *receiver {
	s := must(join(info, sim.Viewer{Player: sim.Player(us)}))
	return &receiver{schema: s, parts: must(replicate.NewSchema(int(s.rules.TickRate), s.game.Parts...))}
}

func (r *receiver) start(tick game.Tick, block []byte) (err error) {
	r.Decoder, err = replicate.NewDecoder(r.parts, r.schema.game.Forecast, predict.Tick(tick), block)
	return err
}

func (r *receiver) decode(d datagram) error { return r.Decode(d.seq, predict.Tick(d.tick), d.block) }

// army returns the newest whole army, and armyTick the tick that it is of.
func (r *receiver) army() []game.Unit   { return r.State().View.own }
func (r *receiver) armyTick() game.Tick { return game.Tick(r.State().Tick) }

// samples returns the other players' units as they were sent.
func (r *receiver) samples() []replicate.Sample[sighting] {
	return replicate.Samples(r.Decoder, r.schema.sightings)
}

// others returns them as the client takes them to be at a tick.
func (r *receiver) others(tick game.Tick) []sighting {
	var view state
	r.Others(&view, predict.Tick(tick))
	return view.others
}
