package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
)

const (
	// loadFrame is how often a load client runs a frame. A window sends an input as often, unless
	// it has just given an order, and more frames would only cost the machine that the load shares.
	loadFrame = 3 * loadBeat
	// Frames fall on a loadBeat, so that many clients share each wake-up.
	loadBeat = time.Second / time.Duration(game.DefaultTickRate)
)

// dialsAtOnce keeps a load from looking like a flood of handshakes.
const dialsAtOnce = 16

// LoadResult is what one client of a load saw.
type LoadResult struct {
	Matches, Orders int
	// TickRate is the host's ticks a second, as this client heard of them.
	TickRate float64
	Stats    client.Stats
}

// Load has so many bots play over connections of their own, two to a match and all
// at once, for a time or until ctx ends. The first client to fail ends it.
func Load(ctx context.Context, clients int, duration time.Duration, dial func(context.Context, int) (*online.Client, error)) ([]LoadResult, error) {
	results := make([]LoadResult, clients)
	players, ctx := errgroup.WithContext(ctx)
	ctx, stop := context.WithTimeout(ctx, duration)
	defer stop()
	dialling := make(chan struct{}, dialsAtOnce)
	for i := range clients {
		players.Go(func() error {
			dialling <- struct{}{}
			c, err := dial(ctx, i)
			<-dialling
			if err == nil {
				defer c.Close()
				err = playBot(ctx, c, i == clients-1 && clients%2 == 1, &results[i])
			}
			if err != nil && ctx.Err() == nil {
				return fmt.Errorf("client %d: %w", i+1, err)
			}
			return nil
		})
	}
	return results, players.Wait()
}

// playBot plays match after match. One that is alone plays against the host's own bot.
func playBot(ctx context.Context, c *online.Client, alone bool, result *LoadResult) error {
	if c.Lobby().Open && alone {
		c.Lobby().CreateRoom("")
		c.Lobby().SetReady(true)
	} else if c.Lobby().Open {
		c.Lobby().QuickMatch()
	}
	time.Sleep(time.Until(time.Now().Truncate(loadBeat).Add(loadBeat)))
	frames := time.NewTicker(loadFrame)
	defer frames.Stop()
	var (
		player      *bot.Bot
		seen        game.Observation
		last        game.Tick
		ticks       game.Tick
		started     time.Time
		askedToPlay bool
	)
	for ; ctx.Err() == nil && c.Err() == nil; <-frames.C {
		view := c.Frame()
		if !c.Observe(&seen) {
			if i := slices.IndexFunc(c.Lobby().Messages, func(m lobby.Message) bool { return m.From == "" }); i >= 0 {
				return fmt.Errorf("the host says: %s", c.Lobby().Messages[i].Text)
			}
			continue
		}
		if view.Match != result.Matches {
			result.Matches, last, askedToPlay = view.Match, seen.Tick, false
			player = bot.New(view.Rules, view.Player, bot.Normal, rand.Uint64())
		}
		if started.IsZero() {
			started = time.Now()
		} else {
			ticks += seen.Tick - last
			result.TickRate = float64(ticks) / time.Since(started).Seconds()
		}
		result.Stats = view.Stats

		due := false
		for ; last < seen.Tick; last++ {
			due = due || player.Due(last+1)
		}
		if over := seen.Status.Result.Over(); over && !askedToPlay {
			askedToPlay = true
			c.Rematch()
		} else if due && !over {
			for _, order := range player.Think(&seen) {
				if c.Order(order) == nil {
					result.Orders++
				}
			}
		}
	}
	return cmp.Or(c.Err(), cutOff(ctx, c))
}

// WriteLoad writes a load's figures as a table. A load in which nobody played has none.
func WriteLoad(w io.Writer, results []LoadResult) error {
	var rates []float64
	var trips []time.Duration
	var orders, late int
	for _, r := range results {
		if r.Matches > 0 {
			rates, trips = append(rates, r.TickRate), append(trips, r.Stats.RoundTrip.Round(100*time.Microsecond))
			orders, late = orders+r.Orders, late+r.Stats.LateOrders
		}
	}
	if len(rates) == 0 {
		return errors.New("no client got into a match in the time")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "clients that played\t%d of %d\n", len(rates), len(results))
	n := len(rates)
	slices.Sort(rates)
	slices.Sort(trips)
	fmt.Fprintf(table, "ticks a second\t%.1f median, %.1f least\n", rates[n/2], rates[0])
	fmt.Fprintf(table, "round trip\t%v median, %v most\n", trips[n/2], trips[n-1])
	fmt.Fprintf(table, "orders\t%d, of which %d late in the last match\n", orders, late)
	return table.Flush()
}
