// Package lab plays and measures the game without a window.
package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"text/tabwriter"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/lab/autoplay"
	"example.com/headstart/net/client"
)

const frameInterval = time.Second / 60

// Play runs frames for the given time or until ctx ends, and returns the client's
// last figures. If there is a script, which is player 1's, it gives its orders as clicks would.
func Play(ctx context.Context, c *online.Client, script *scenario.Script, duration time.Duration, onFrame func(*online.View)) (client.Stats, error) {
	ctx, cancel := context.WithTimeout(ctx, duration)
	defer cancel()
	frames := time.NewTicker(frameInterval)
	defer frames.Stop()
	view := c.Frame()
	if script != nil && view.Player != 1 {
		slog.Warn("player 1's seat is taken, so the scenario's orders will do nothing", "seat", int(view.Player))
	}
	for ; ; view = c.Frame() {
		onFrame(view)
		if err := c.Err(); err != nil {
			return view.Stats, err
		}
		select {
		case <-ctx.Done():
			return view.Stats, cutOff(ctx, c)
		case <-frames.C:
		}
		if script != nil {
			autoplay.Click(c, script, view)
		}
	}
}

// cutOff is the error of a run whose time ran out while it was still dialling its host again.
func cutOff(ctx context.Context, c *online.Client) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) && c.Lobby().Redialling {
		return errors.New("lost the host: no answer by the end of the run")
	}
	return nil
}

// WriteSummary writes a client's figures as a table.
func WriteSummary(w io.Writer, s client.Stats) error {
	ms := func(d time.Duration) time.Duration { return d.Round(time.Millisecond) }
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "round trip\t%v\n", ms(s.RoundTrip))
	fmt.Fprintf(table, "lead\t%v\n", ms(s.Lead))
	fmt.Fprintf(table, "others drawn behind by\t%v\n", ms(s.Delay))
	if s.ResponseFrames > 0 {
		fmt.Fprintf(table, "last response\t%v (frames: %d)\n", ms(s.Response), s.ResponseFrames)
	}
	fmt.Fprintf(table, "bytes in all\t%d down, %d up\n", s.BytesDown, s.BytesUp)
	fmt.Fprintf(table, "late orders\t%d\n", s.LateOrders)
	fmt.Fprintf(table, "rollbacks\t%d\n", s.Rollbacks)
	fmt.Fprintf(table, "corrections\t%d accepted, %d smooth, %d hard\n", s.Corrections.Accepted, s.Corrections.Smooth, s.Corrections.Hard)
	return table.Flush()
}
