package knob

import (
	"math"
	"strconv"
	"strings"

	"example.com/headstart/game"
)

// Turns is where some of the knobs are to stand, whatever the rest do. A link carries these.
type Turns map[*Knob]Value

// Apply turns the knobs in the order of the table, in which a preset and the tick rate come before what builds on them.
func (t Turns) Apply(s *Settings) {
	for _, k := range All {
		if v, ok := t[k]; ok {
			k.Set(s, v)
		}
	}
}

// Query writes the turns as the parameters of a link, such as rtt=200&prediction=off.
func (t Turns) Query() string {
	var parameters []string
	for _, k := range All {
		if v, ok := t[k]; ok {
			parameters = append(parameters, k.Name+"="+k.bare(v))
		}
	}
	return strings.Join(parameters, "&")
}

// bare writes a value without its unit.
func (k *Knob) bare(v Value) string {
	if k.Words != nil {
		return k.Words[int(v)]
	}
	return strconv.FormatFloat(math.Round(float64(v)*1e5)/1e5, 'f', -1, 64)
}

// Between returns the fewest turns that lead from some settings to others. Only a preset
// sets a link's bursts, reordering and bandwidth, so those are left out if no preset has them.
func Between(from, to Settings) Turns {
	best, exact := Turns{}.complete(from, to)
	for i := range Preset.Words {
		if t, ok := (Turns{Preset: Value(i)}).complete(from, to); ok && (!exact || len(t) < len(best)) {
			best, exact = t, true
		}
	}
	return best
}

// complete adds every knob but the preset that must yet be turned, and reports whether the link then comes out right.
func (t Turns) complete(from, to Settings) (_ Turns, exact bool) {
	t.Apply(&from)
	for _, k := range All {
		if v := k.Get(&to); k != Preset && k.bare(k.Get(&from)) != k.bare(v) {
			t[k] = v
			k.Set(&from, v)
		}
	}
	if t[SnapshotRate] > Value(game.DefaultTickRate) { // so that the turns are valid by themselves
		t[TickRate] = TickRate.Get(&to)
	}
	from.Link.RTT, from.Link.Jitter, from.Link.Loss = to.Link.RTT, to.Link.Jitter, to.Link.Loss // which may differ by rounding
	return t, from.Link == to.Link
}
