package jsonlog

import (
	"fmt"
	"io"
	"log/slog"

	"example.com/headstart/internal/cli/spool"
)

// file is either kind of log. It tells the program's own log when lines are lost.
type file struct {
	name  string
	spool *spool.Spool
}

func newFile(name string, to io.WriteCloser) file {
	return file{name, spool.New(to, spool.Witness{
		Losing:    func(cause error) { slog.Error("the "+name+" is losing lines", "cause", cause) },
		Recovered: func(dropped int64) { slog.Warn("the "+name+" is being written again", "dropped", dropped) },
	})}
}

// Close writes what is waiting, and reports any write error or dropped lines. It
// gives up on a stalled file after two seconds. Later writes are ignored.
func (f file) Close() error {
	if err := f.spool.Close(); err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}
