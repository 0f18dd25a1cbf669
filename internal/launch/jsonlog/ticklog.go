package jsonlog

import (
	"fmt"
	"os"
	"strconv"

	"example.com/headstart/game"
)

// TickLog has a line for each step of the host:
//
//	{"t":1700000000.000000,"tick":90,"units":[[1,1,10.5000,20.5000,100]]}
type TickLog struct{ file }

// CreateTickLog creates or empties the file at path.
func CreateTickLog(path string) (*TickLog, error) {
	created, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("tick log: %w", err)
	}
	return &TickLog{newFile("tick log", created)}, nil
}

// Write logs the world as it is now. It neither blocks nor keeps w.
func (l *TickLog) Write(w *game.World) {
	e := newEntry(appendTickFields)
	e.tick = w.Tick
	for i := range w.Units {
		u := &w.Units[i]
		e.units = append(e.units, unit{id: u.ID, player: u.Player, x: u.Pos.X.Tiles(), y: u.Pos.Y.Tiles(), hull: u.Hull})
	}
	l.spool.Add(e)
}

func appendTickFields(b []byte, e *entry) []byte {
	return strconv.AppendInt(append(b, `,"tick":`...), int64(e.tick), 10)
}
