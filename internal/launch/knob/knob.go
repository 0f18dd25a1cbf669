package knob

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/headstart/internal/say"
)

// Owner says where a knob takes effect.
type Owner uint8

// The owners.
const (
	OnLink Owner = iota
	OnClient
	OnHost // so it can be turned only in local play
)

// Value is a knob's position: the index of one of its words, or a number in its unit.
type Value float64

// Knob is a choice among Words or, if it has none, a slider.
type Knob struct {
	Name  string // in files and flags; it never changes
	Label say.ID
	Help  say.ID // one sentence, for a player
	Owner Owner

	Words []string
	// Stops are where a slider comes to rest, ascending. A file may give any value
	// from the first of them up to the last, or up to most if that is set.
	Stops []Value
	Unit  string
	most  Value
	whole bool

	// Get returns -1 for a choice that stands at none of its words.
	Get func(*Settings) Value
	Set func(*Settings, Value)
}

// Find returns the knob of a name, or nil. Every name that a scenario may give has one.
func Find(name string) *Knob {
	if i := slices.IndexFunc(All, func(k *Knob) bool { return k.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

// Parse reads a value: one of the knob's words, or a number with or without its unit.
func (k *Knob) Parse(text string) (Value, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if k.Words != nil {
		word := strings.NewReplacer("true", "on", "false", "off").Replace(text)
		if i := slices.Index(k.Words, word); i >= 0 {
			return Value(i), nil
		}
		return 0, say.Error("query.want_word", strings.Join(k.Words, say.Text("query.or")), text)
	}
	least, most := k.Stops[0], max(k.Stops[len(k.Stops)-1], k.most)
	n, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(text, strings.ToLower(strings.TrimSpace(k.Unit)))), 64)
	if v := Value(n); err == nil && least <= v && v <= most && (!k.whole || n == math.Trunc(n)) {
		return v, nil
	}
	if k.whole {
		return 0, say.Error("query.want_whole", least, k.Format(most), text)
	}
	return 0, say.Error("query.want_number", least, k.Format(most), text)
}

// Format writes a value for a file, a flag or a link. Parse reads it back.
func (k *Knob) Format(v Value) string {
	switch {
	case k.Words == nil:
		return strconv.FormatFloat(math.Round(float64(v)*1e5)/1e5, 'f', -1, 64) + k.Unit
	case v < 0:
		return "custom"
	default:
		return k.Words[int(v)]
	}
}

// Show writes a value for a player, in their language.
func (k *Knob) Show(v Value) string {
	text := k.Format(v)
	if word, ok := shownAs[text]; ok {
		return say.Text(word)
	} else if unit, ok := shownAs[k.Unit]; ok {
		return say.Text(unit, strings.TrimSuffix(text, k.Unit))
	}
	return text
}

// Share returns how far along its track a slider stands at v, from 0 to 1. The stops are evenly spaced.
func (k *Knob) Share(v Value) float64 {
	next, _ := slices.BinarySearch(k.Stops, v)
	if next == 0 || next == len(k.Stops) {
		return float64(min(next, 1))
	}
	between := float64((v - k.Stops[next-1]) / (k.Stops[next] - k.Stops[next-1]))
	return (float64(next-1) + between) / float64(len(k.Stops)-1)
}

// Stop returns the stop nearest to a share of the track.
func (k *Knob) Stop(share float64) Value {
	return k.Stops[int(math.Round(min(max(share, 0), 1)*float64(len(k.Stops)-1)))]
}
