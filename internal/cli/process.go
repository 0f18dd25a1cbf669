//go:build !js

package cli

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
)

// Main runs cmd as the whole program and exits. It calls Run on the calling
// goroutine, because a window must live on the main one.
func Main(cmd Command) {
	slog.SetDefault(slog.New(slog.NewTextHandler(stderr(), nil)))
	ctx := untilSignalled()
	code := Execute(ctx, cmd.installedAt(os.Args[0]), os.Args[1:], Stdout(ctx), stderr())
	_ = stderr().Close() // there is nowhere left to say so
	os.Exit(int(code))
}

// untilSignalled returns a context that ends when the program is asked to stop.
// A second SIGINT or SIGTERM kills a program that is slow to wind up.
func untilSignalled() context.Context {
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// With SIGPIPE caught, a pipe that has no reader is only an error.
	harmless := []os.Signal{syscall.SIGPIPE}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		// A terminal that closes may send it twice, so the second must not kill.
		stops, harmless = append(stops, syscall.SIGHUP), append(harmless, syscall.SIGHUP)
	}
	signal.Notify(make(chan os.Signal, 1), harmless...)
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	context.AfterFunc(ctx, stop)
	return ctx
}
