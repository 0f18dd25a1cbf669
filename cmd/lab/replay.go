package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/jsonlog"
	"example.com/headstart/predict"
)

type replayFlags struct {
	given       *pflag.FlagSet
	tickLog     string
	from, ticks uint32
	player      uint8
}

func replayCommand() cli.Command {
	var f replayFlags
	return cli.Command{
		Name:     "replay",
		Summary:  "Writes the ticks of a replay as a tick log.",
		Argument: "FILE",
		Needs:    "tick-log",
		Examples: `lab replay duel.replay --tick-log ticks.jsonl
lab replay duel.replay --tick-log seen.jsonl --from 900 --ticks 300 --player 2`,
		Flags: func(set *pflag.FlagSet) {
			f.given = set
			set.StringVar(&f.tickLog, "tick-log", "", "write to this `file`, as JSON Lines")
			set.Uint32Var(&f.from, "from", 1, "begin with this `tick`; 0 is the state before the first step")
			set.Uint32Var(&f.ticks, "ticks", 0, "write `N` of them, in place of all the rest")
			set.Uint8Var(&f.player, "player", 0, "write only the units that player `N` could see, in place of the truth")
		},
		Run: f.run,
	}
}

func (f *replayFlags) run(ctx context.Context) (err error) {
	path := f.given.Arg(0)
	replay, err := online.OpenReplay(path)
	if err != nil {
		return cli.BadInput(err)
	}
	defer replay.Close() // it is only read
	first, last := replay.Ticks()
	from := max(game.Tick(f.from), first)
	if f.given.Changed("ticks") {
		last = min(last, from+game.Tick(f.ticks)-1)
	}
	if err := f.check(replay, path, from); err != nil {
		return cli.BadInput(err)
	}

	file, err := os.Create(f.tickLog)
	if err != nil {
		return cli.BadInput(fmt.Errorf("--tick-log: %w", err))
	}
	out := bufio.NewWriterSize(file, 1<<16)
	defer func() { err = errors.Join(err, out.Flush(), file.Close()) }()
	var units []game.Unit
	for tick := game.Tick(replay.Next(predict.Tick(from))); tick <= last && ctx.Err() == nil; tick = game.Tick(replay.Next(predict.Tick(tick + 1))) {
		t, err := replay.At(tick)
		if err != nil {
			return cli.BadInput(fmt.Errorf("cannot play %s: %w", path, err))
		}
		if units = append(units[:0], t.Units...); f.player != 0 {
			units = slices.DeleteFunc(units, func(u game.Unit) bool { return !t.Sees(game.Player(f.player), &u) })
		}
		at := replay.Started.Add(replay.Time(predict.Tick(tick - first)))
		if _, err := out.Write(jsonlog.AppendTick(out.AvailableBuffer(), at, tick, units)); err != nil {
			return nil // Flush returns it
		}
	}
	return nil
}

// check holds the flags against the replay.
func (f *replayFlags) check(replay *online.Replay, path string, from game.Tick) error {
	if _, last := replay.Ticks(); from > last {
		return fmt.Errorf("--from %d: the replay ends at tick %d", from, last)
	}
	t, err := replay.At(from)
	if err != nil {
		return fmt.Errorf("cannot play %s: %w", path, err)
	}
	if _, played := t.Seat(game.Player(f.player)); f.given.Changed("player") && !played {
		return fmt.Errorf("--player %d: the match had no such player", f.player)
	}
	read, readErr := os.Stat(path)
	written, writtenErr := os.Stat(f.tickLog)
	if cmp.Or(readErr, writtenErr) == nil && os.SameFile(read, written) {
		return errors.New("--tick-log names the replay itself, which writing would destroy")
	}
	return nil
}
