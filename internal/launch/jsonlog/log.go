package jsonlog

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strconv"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli/spool"
)

// Log is a tick log or a frame log. It tells the program's own log when lines are lost.
type Log struct {
	name  string // in messages
	spool *spool.Spool
}

// Create creates or empties the file at path.
func Create(name, path string) (*Log, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return New(name, file), nil
}

// New returns a log that writes to w, and closes it.
func New(name string, w io.WriteCloser) *Log {
	return &Log{name, spool.New(w, spool.Witness{
		Losing:    func(cause error) { slog.Error("the "+name+" is losing lines", "cause", cause) },
		Recovered: func(dropped int64) { slog.Warn("the "+name+" is being written again", "dropped", dropped) },
	})}
}

// WriteTick logs the world as a step has left it. It neither blocks nor keeps w.
//
//	{"t":1700000000.000000,"tick":90,"units":[[1,1,10.5000,20.5000,100]]}
func (l *Log) WriteTick(w *game.World) { l.spool.Add(tickEntry(w.Tick, w.Units)) }

// AppendTick appends the line that WriteTick would have written at some time.
func AppendTick(b []byte, at time.Time, tick game.Tick, units []game.Unit) []byte {
	e := tickEntry(tick, units)
	e.at = at
	return e.AppendTo(b)
}

func tickEntry(tick game.Tick, units []game.Unit) *entry {
	e := newEntry()
	e.fields = strconv.AppendInt(append(e.fields, `,"tick":`...), int64(tick), 10)
	for i := range units {
		u := &units[i]
		e.units = append(e.units, unit{id: u.ID, player: u.Player, x: u.Pos.X.Tiles(), y: u.Pos.Y.Tiles(), hull: u.Hull})
	}
	return e
}

// WriteFrame logs v as drawn now. It neither blocks nor keeps v.
//
//	{"t":1700000000.000000,"own_tick":93.4000,"remote_tick":85.7000,"ordered":[1],"units":[[1,1,10.5000,20.5000,100]]}
//
// "ordered" is left out when no unit was given an order. Once a match is over,
// "winner" is the team that won it, or 0 for a draw.
func (l *Log) WriteFrame(v *online.View) {
	e := newEntry()
	e.fields = appendDecimal(append(e.fields, `,"own_tick":`...), v.OwnTick)
	e.fields = appendDecimal(append(e.fields, `,"remote_tick":`...), v.RemoteTick)
	if result := v.Status.Result; result.Over() {
		e.fields = fmt.Appendf(e.fields, `,"winner":%d`, result.Winner)
	}
	if len(v.Ordered) > 0 {
		ids, _ := json.Marshal(v.Ordered) // numbers cannot fail
		e.fields = fmt.Appendf(e.fields, `,"ordered":%s`, ids)
	}
	for i := range v.Units {
		u := &v.Units[i]
		e.units = append(e.units, unit{id: u.ID, player: u.Player, x: u.Pos.X, y: u.Pos.Y, hull: u.Hull})
	}
	l.spool.Add(e)
}

// Close writes what is waiting, and reports any write error or dropped lines. It
// gives up on a stalled file after two seconds. Later writes are ignored.
func (l *Log) Close() error {
	if err := l.spool.Close(); err != nil {
		return fmt.Errorf("%s: %w", l.name, err)
	}
	return nil
}
