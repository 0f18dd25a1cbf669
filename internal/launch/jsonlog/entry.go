package jsonlog

import (
	"math"
	"strconv"
	"sync"
	"time"

	"example.com/headstart/game"
)

// entry is a line whose units have yet to be formatted.
type entry struct {
	at     time.Time
	fields []byte // those that only one kind of log has, each after a comma
	units  []unit
}

type unit struct {
	x, y   float64 // tiles
	id     game.UnitID
	hull   game.Health
	player game.Player
}

var entries = sync.Pool{New: func() any { return new(entry) }}

// newEntry returns an empty entry, stamped with the time.
func newEntry() *entry {
	e := entries.Get().(*entry)
	*e = entry{at: time.Now(), fields: e.fields[:0], units: e.units[:0]}
	return e
}

// Size returns about how many bytes e keeps alive.
func (e *entry) Size() int64 {
	const unitSize = 32
	return int64(cap(e.units)*unitSize + cap(e.fields))
}

// AppendTo formats e, and recycles it.
func (e *entry) AppendTo(b []byte) []byte {
	defer entries.Put(e)
	return e.appendLine(b)
}

// appendLine formats e by hand, since encoding/json can write a struct neither
// as an array nor to a fixed number of decimals.
func (e *entry) appendLine(b []byte) []byte {
	b = strconv.AppendFloat(append(b, `{"t":`...), float64(e.at.UnixMicro())/1e6, 'f', 6, 64)
	b = append(append(b, e.fields...), `,"units":[`...)
	for i, u := range e.units {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendUint(append(b, '['), uint64(u.id), 10)
		b = strconv.AppendUint(append(b, ','), uint64(u.player), 10)
		b = appendDecimal(append(b, ','), u.x)
		b = appendDecimal(append(b, ','), u.y)
		b = strconv.AppendInt(append(b, ','), int64(u.hull), 10)
		b = append(b, ']')
	}
	return append(b, "]}\n"...)
}

// appendDecimal appends v to four decimals, or null where JSON has no such number.
func appendDecimal(b []byte, v float64) []byte {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return append(b, "null"...)
	}
	return strconv.AppendFloat(b, v, 'f', 4, 64)
}
