package cli

import (
	"io"
	"log/slog"
	"os"
	"sync"

	"example.com/headstart/internal/cli/spool"
)

// stderr is standard error, behind a spool. A host logs under its locks, and a
// window between frames, so neither may wait for whoever reads the log.
var stderr = sync.OnceValue(func() logWriter { return newLogWriter(unclosed{os.Stderr}) })

// unclosed stays open for the runtime, which writes a crash to it.
type unclosed struct{ *os.File }

func (unclosed) Close() error { return nil }

// logWriter takes whole lines, and never blocks or fails.
type logWriter struct{ *spool.Spool }

func newLogWriter(file io.WriteCloser) logWriter {
	return logWriter{spool.New(file, spool.Witness{
		Losing:    func(error) {}, // there is nowhere to say so yet
		Recovered: func(dropped int64) { slog.Warn("this log could not be written for a while", "dropped", dropped) },
	})}
}

func (w logWriter) Write(line []byte) (int, error) {
	w.Add(logLine(line))
	return len(line), nil
}

type logLine string

func (l logLine) AppendTo(b []byte) []byte { return append(b, l...) }
func (l logLine) Size() int64              { return int64(len(l)) }

// LogAsJSON changes the default log, which [Main] starts as text.
func LogAsJSON() { slog.SetDefault(slog.New(slog.NewJSONHandler(stderr(), nil))) }

// DroppedLogLines returns how many lines standard error has failed to take.
func DroppedLogLines() int64 { return stderr().Dropped() }
