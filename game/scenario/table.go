package scenario

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2/unstable"

	"example.com/headstart/game"
)

// table is the settings, one group or one order.
//
// Its readers keep the first fault in err and return a harmless value, so a
// caller reads every key and checks once.
type table struct {
	source *source
	at     offset
	keys   []string // those allowed
	fields []field
	err    error
}

// add takes a field whose key is allowed and new.
func (t *table) add(f field) error {
	if !slices.Contains(t.keys, f.key) {
		return t.source.fault(f.at, f.key, "unknown key; the keys here are "+strings.Join(t.keys, ", "))
	}
	if earlier := t.find(f.key); earlier != nil {
		return t.source.fault(f.at, f.key, fmt.Sprintf("is already set on line %d", t.source.line(earlier.at)))
	}
	t.fields = append(t.fields, f)
	return nil
}

func (t *table) find(key string) *field {
	for i := range t.fields {
		if t.fields[i].key == key {
			return &t.fields[i]
		}
	}
	return nil
}

func (t *table) has(key string) bool { return t.find(key) != nil }

// fail records a fault on the key's line or, if it has none, where the table starts.
func (t *table) fail(key, cause string) {
	if t.err != nil {
		return
	}
	at := t.at
	if f := t.find(key); f != nil {
		at = f.at
	}
	t.err = t.source.fault(at, key, cause)
}

// refuse records that a key is missing or holds something other than what is allowed.
func (t *table) refuse(key, allowed string) {
	if f := t.find(key); f != nil {
		t.fail(key, "must be "+allowed+", not "+excerpt(f.written))
	} else {
		t.fail(key, "is missing; it must be "+allowed)
	}
}

// text reads a string.
func (t *table) text(key string) string {
	f := t.find(key)
	if f == nil || f.kind != unstable.String || fold(f.text) == "" {
		t.refuse(key, "a name in quotes")
		return ""
	}
	return strings.TrimSpace(f.text)
}

// flag reads true or false.
func (t *table) flag(key string) bool {
	f := t.find(key)
	if f == nil || f.kind != unstable.Bool {
		t.refuse(key, "true or false")
		return false
	}
	return f.text == "true"
}

// choice reads one of some folded words, and returns its index.
func (t *table) choice(key string, words []string) int {
	if f := t.find(key); f != nil && f.kind == unstable.String {
		if i := slices.Index(words, fold(f.text)); i >= 0 {
			return i
		}
	}
	t.refuse(key, `"`+strings.Join(words, `" or "`)+`"`)
	return 0
}

// whole reads a whole number from least to most.
func (t *table) whole(key string, least, most int) int {
	f := t.find(key)
	if f == nil || !between(float64(least), f.number, float64(most)) || f.number != math.Trunc(f.number) {
		t.refuse(key, fmt.Sprintf("a whole number from %d to %d", least, most))
		return least
	}
	return int(f.number)
}

// duration reads a number of seconds.
func (t *table) duration(key string, least, most time.Duration) time.Duration {
	f := t.find(key)
	if f == nil || !between(least.Seconds(), f.number, most.Seconds()) {
		t.refuse(key, fmt.Sprintf("a number of seconds from %g to %.0f", least.Seconds(), most.Seconds()))
		return least
	}
	return time.Duration(math.Round(f.number * float64(time.Second)))
}

// place reads a point on the map. It is judged in tiles, before it can overflow a [game.Vec].
func (t *table) place(key string, terrain *game.Terrain) game.Vec {
	width, height := terrain.Size()
	f := t.find(key)
	if f == nil || !between(0, f.x, float64(width)) || !between(0, f.y, float64(height)) {
		t.refuse(key, fmt.Sprintf("[x, y] on the map, from [0, 0] to [%d, %d]", width, height))
		return game.Vec{}
	}
	return game.At(f.x, f.y)
}

// between is false for NaN.
func between(least, n, most float64) bool { return least <= n && n <= most }
