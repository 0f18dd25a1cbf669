package jsonlog

import (
	"fmt"
	"io"
	"os"
	"strconv"

	"example.com/headstart/game/online"
)

// FrameLog has a line for each frame that a client draws:
//
//	{"t":1700000000.000000,"own_tick":93.4000,"remote_tick":85.7000,"ordered":[1],"units":[[1,1,10.5000,20.5000,100]]}
//
// "ordered" is left out when no unit was given an order. Once a match is over,
// "winner" is the team that won it, or 0 for a draw.
type FrameLog struct{ file }

// CreateFrameLog creates or empties the file at path.
func CreateFrameLog(path string) (*FrameLog, error) {
	created, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("frame log: %w", err)
	}
	return NewFrameLog(created), nil
}

// NewFrameLog returns a log that writes to w, and closes it.
func NewFrameLog(w io.WriteCloser) *FrameLog {
	return &FrameLog{newFile("frame log", w)}
}

// Write logs v as drawn now. It neither blocks nor keeps v.
func (l *FrameLog) Write(v *online.View) {
	e := newEntry(appendFrameFields)
	e.ownTick, e.remoteTick = v.OwnTick, v.RemoteTick
	e.result = v.Status.Result
	e.ordered = append(e.ordered, v.Ordered...)
	for i := range v.Units {
		u := &v.Units[i]
		e.units = append(e.units, unit{id: u.ID, player: u.Player, x: u.Pos.X, y: u.Pos.Y, hull: u.Hull})
	}
	l.spool.Add(e)
}

func appendFrameFields(b []byte, e *entry) []byte {
	b = appendDecimal(append(b, `,"own_tick":`...), e.ownTick)
	b = appendDecimal(append(b, `,"remote_tick":`...), e.remoteTick)
	if e.result.Over() {
		b = strconv.AppendUint(append(b, `,"winner":`...), uint64(e.result.Winner), 10)
	}
	if len(e.ordered) == 0 {
		return b
	}
	b = append(b, `,"ordered":[`...)
	for i, id := range e.ordered {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendUint(b, uint64(id), 10)
	}
	return append(b, ']')
}
