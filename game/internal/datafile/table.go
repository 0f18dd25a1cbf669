package datafile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Table is the keys under one header, or those above the first.
type Table struct {
	doc      *Document
	at       Offset
	keys     []string // those allowed
	fields   []field
	optional bool
}

// Optional returns a view of t in which a missing key is no fault. Such a
// key reads as false, as no text, or as the least number allowed.
func (t Table) Optional() *Table {
	t.optional = true
	return &t
}

// add takes a field whose key is allowed and new.
func (t *Table) add(f field) error {
	if !slices.Contains(t.keys, f.key) {
		return t.doc.Fault(f.at, f.key, "unknown key; the keys here are "+strings.Join(t.keys, ", "))
	}
	if earlier := t.find(f.key); earlier != nil {
		return t.doc.Fault(f.at, f.key, fmt.Sprintf("is already set on line %d", t.doc.Line(earlier.at)))
	}
	t.fields = append(t.fields, f)
	return nil
}

func (t *Table) find(key string) *field {
	for i := range t.fields {
		if t.fields[i].key == key {
			return &t.fields[i]
		}
	}
	return nil
}

// Err returns the first fault in the file.
func (t *Table) Err() error { return t.doc.err }

// Has reports whether the key is set.
func (t *Table) Has(key string) bool { return t.find(key) != nil }

// HasList reports whether the key holds a list.
func (t *Table) HasList(key string) bool { return t.Has(key) && t.find(key).kind == unstable.Array }

// Keys returns those that are set, in the order of the file.
func (t *Table) Keys() (keys []string) {
	for i := range t.fields {
		keys = append(keys, t.fields[i].key)
	}
	return keys
}

// Where returns "file:line: key", with the key's line or, if it has none, where the table starts.
func (t *Table) Where(key string) string {
	at := t.at
	if f := t.find(key); f != nil {
		at = f.at
	}
	return t.doc.where(at, key)
}

// Fail records a fault in a key, unless there is one already.
func (t *Table) Fail(key, cause string) {
	if t.doc.err == nil {
		t.doc.err = errors.New(t.Where(key) + ": " + cause)
	}
}

// Refuse records that a key is missing or holds something other than what is allowed.
func (t *Table) Refuse(key, allowed string) {
	if f := t.find(key); f != nil {
		t.Fail(key, "must be "+allowed+", not "+Excerpt(f.written))
	} else if !t.optional {
		t.Fail(key, "is missing; it must be "+allowed)
	}
}

// Text reads a string.
func (t *Table) Text(key string) string {
	text := t.Word(key)
	if Fold(text) == "" {
		t.Refuse(key, "a name in quotes")
	}
	return strings.TrimSpace(text)
}

// chineseLineEnd matches the end of a line that stands for no space: after Chinese punctuation, or between Chinese characters.
var chineseLineEnd = regexp.MustCompile(`([、。！，：；？）])\s*\n\s*|(\p{Han})\s*\n\s*([\p{Han}（“])`)

// Prose reads text for a player to see, of at most so many characters. How the file breaks its lines does not matter.
func (t *Table) Prose(key string, most int) string {
	text := chineseLineEnd.ReplaceAllString(t.Word(key), "$1$2$3")
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }), " ")
	if n := utf8.RuneCountInString(text); n == 0 {
		t.Refuse(key, fmt.Sprintf("text in quotes, of at most %d characters", most))
	} else if n > most {
		t.Fail(key, fmt.Sprintf("has %d characters; the limit is %d", n, most))
	}
	return text
}

// Word returns the string that a key holds, or "" if it holds none. It records no fault.
func (t *Table) Word(key string) string {
	if f := t.find(key); f != nil && f.kind == unstable.String {
		return f.text
	}
	return ""
}

// Texts returns the list of strings that a key holds, if it holds one. It records no fault.
func (t *Table) Texts(key string) (texts []string, ok bool) {
	if !t.HasList(key) {
		return nil, false
	}
	for _, item := range t.find(key).items {
		if item.kind != unstable.String {
			return nil, false
		}
		texts = append(texts, item.text)
	}
	return texts, true
}

// Written returns an [Excerpt] of a key's value, of any type and without its quotes, or "" if it is not set.
func (t *Table) Written(key string) string {
	switch f := t.find(key); {
	case f == nil:
		return ""
	case f.kind == unstable.Array || f.kind == unstable.InlineTable:
		return Excerpt(f.written)
	default:
		return Excerpt([]byte(f.text))
	}
}

// Flag reads true or false.
func (t *Table) Flag(key string) bool {
	f := t.find(key)
	if f == nil || f.kind != unstable.Bool {
		t.Refuse(key, "true or false")
		return false
	}
	return f.text == "true"
}

// Choice reads one of some folded words, and returns its index.
func (t *Table) Choice(key string, words []string) int {
	if i := slices.Index(words, Fold(t.Word(key))); i >= 0 {
		return i
	}
	t.Refuse(key, `"`+strings.Join(words, `" or "`)+`"`)
	return 0
}

// Whole reads a whole number from least to most.
func (t *Table) Whole(key string, least, most int) int {
	f := t.find(key)
	if f == nil || !between(float64(least), f.number, float64(most)) || f.number != math.Trunc(f.number) {
		t.Refuse(key, fmt.Sprintf("a whole number from %d to %d", least, most))
		return least
	}
	return int(f.number)
}

// Duration reads a number of seconds.
func (t *Table) Duration(key string, least, most time.Duration) time.Duration {
	f := t.find(key)
	if f == nil || !between(least.Seconds(), f.number, most.Seconds()) {
		t.Refuse(key, fmt.Sprintf("a number of seconds from %g to %s", least.Seconds(), strconv.FormatFloat(most.Seconds(), 'f', -1, 64)))
		return least
	}
	return time.Duration(math.Round(f.number * float64(time.Second)))
}

// Thousandths reads a number from least to most, all three in thousandths.
func (t *Table) Thousandths(key string, least, most int) int {
	f, low, high := t.find(key), float64(least)/1000, float64(most)/1000
	if f == nil || !between(low, f.number, high) {
		t.Refuse(key, fmt.Sprintf("a number from %g to %g", low, high))
		return least
	}
	return int(math.Round(f.number * 1000))
}

// Pair reads a list of two numbers, from [0, 0] to [width, height]. It reports whether the key holds one, and records no fault.
func (t *Table) Pair(key string, width, height int) (x, y float64, ok bool) {
	f := t.find(key)
	if f == nil || len(f.items) != 2 {
		return 0, 0, false
	}
	x, y = f.items[0].number, f.items[1].number
	return x, y, between(0, x, float64(width)) && between(0, y, float64(height))
}

// between is false for NaN.
func between(least, n, most float64) bool { return least <= n && n <= most }
