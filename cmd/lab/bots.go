package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/lab"
)

type botsFlags struct {
	cli.MatchFlags
	matches        int
	seed           uint64
	levels, armies []string
	json           bool
}

func botsCommand() cli.Command {
	var f botsFlags
	return cli.Command{
		Name:    "bots",
		Summary: "Plays bot against bot, faster than real time, on each built-in map in turn.",
		Examples: `lab bots --matches 100 --json
lab bots --levels hard,easy --seed 1
lab bots --armies dart,mixed --map citadel
lab bots --teams 1,2,1,2`,
		Flags: func(set *pflag.FlagSet) {
			set.IntVar(&f.matches, "matches", 12, "play `N` matches")
			set.Uint64Var(&f.seed, "seed", 0, "seed the first match with `N`, the next with N+1, and so on (default random)")
			f.Register(set)
			set.StringSliceVar(&f.levels, "levels", nil, "give each player's level in a `LIST`, in place of --bots")
			set.StringSliceVar(&f.armies, "armies", nil, "give each player's army in a `LIST`: mixed, or the one kind to build")
			set.BoolVar(&f.json, "json", false, "print a line of JSON for each match, in place of the summary")
		},
		Run: f.run,
	}
}

func (f *botsFlags) run(ctx context.Context) error {
	series, err := f.series()
	if err != nil {
		return cli.BadInput(err)
	}
	out := cli.Stdout(ctx)
	if f.json {
		lines := json.NewEncoder(out)
		return series.Play(ctx, func(o lab.Outcome) error { return lines.Encode(o) })
	}
	var outcomes []lab.Outcome
	err = series.Play(ctx, func(o lab.Outcome) error {
		outcomes = append(outcomes, o)
		return nil
	})
	// A series that is interrupted still reports the matches that it finished.
	fmt.Fprintf(out, "first seed %d\n", series.Seed)
	return errors.Join(err, lab.WriteOutcomes(out, series.Setups[0].Teams, outcomes))
}

func (f *botsFlags) series() (*lab.Series, error) {
	if f.matches < 1 {
		return nil, fmt.Errorf("--matches must be 1 or more, not %d", f.matches)
	}
	setup, level, err := f.Setup()
	if err != nil {
		return nil, err
	}
	s := &lab.Series{Setups: []game.Setup{setup}, Seed: f.seed, Matches: f.matches}
	if !f.Set.Changed("seed") {
		s.Seed = uint64(rand.Uint32()) // small enough for any reader of JSON to keep exactly
	}
	if !f.Set.Changed("map") {
		for _, name := range scenario.MapNames()[1:] {
			if setup.Map, err = scenario.LoadMap(name); err != nil {
				return nil, err
			}
			s.Setups = append(s.Setups, setup)
		}
	}
	s.Seats, err = lab.ParseSeats(setup.Kinds, len(setup.Teams), level, f.levels, f.armies)
	return s, err
}
