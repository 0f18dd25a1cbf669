package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/lab/measure"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/link"
)

const defaultDuration = 20 * time.Second

type runFlags struct {
	launch.Flags
	units      cli.UnitsFlag
	scenario   string
	duration   cli.Seconds
	flip, json bool
}

func runCommand() cli.Command {
	var f runFlags
	return cli.Command{
		Name:    "run",
		Summary: "Plays a scenario between a host and a client of its own, and holds what is drawn against the truth.",
		Needs:   "scenario",
		Examples: `lab run --scenario blocked
lab run --scenario blocked --flip
lab run --scenario sandbox --link mobile --prediction off
lab run --scenario my.toml --rtt 200 --loss 5 --duration 1m --json`,
		Flags: f.register,
		Run:   f.run,
	}
}

func (f *runFlags) register(set *pflag.FlagSet) {
	set.StringVar(&f.scenario, "scenario", "", "play this built-in scenario's `name`, or this file")
	set.Var(&f.duration, "duration", fmt.Sprintf("how long to play (default a lesson's length, or else %v)", defaultDuration))
	set.BoolVar(&f.flip, "flip", false, "flip a lesson's switch")
	set.BoolVar(&f.json, "json", false, "print the figures as JSON")
	f.units.Register(set)
	launch.RegisterSync(set)
	f.RegisterLocal(set)
}

func (f *runFlags) run(ctx context.Context) (err error) {
	trial := lab.Trial{Duration: time.Duration(f.duration)}
	if trial.Scenario, err = f.units.Scenario(f.scenario); err != nil {
		return err
	}
	launcher, err := f.Open(link.Conditions{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, launcher.Close()) }()
	if err := f.settle(&trial, launcher); err != nil {
		return cli.BadInput(err)
	}

	progress, stop := startProgress("playing", trial.Duration)
	figures, err := trial.Run(ctx, launcher, progress)
	stop()
	if figures == nil {
		return err
	}
	return errors.Join(err, f.print(cli.Stdout(ctx), trial, figures))
}

// settle fills in the trial's settings and, unless that was given, its duration.
func (f *runFlags) settle(trial *lab.Trial, launcher *launch.Launcher) (err error) {
	if trial.Settings, err = launcher.Settings(trial.Scenario); err != nil {
		return err
	}
	lesson, isLesson := trial.Scenario.Lesson()
	if !f.Set.Changed("duration") {
		if trial.Duration = defaultDuration; isLesson {
			trial.Duration = lesson.Length
		}
	}
	if !f.flip {
		return nil
	}
	if !isLesson {
		return fmt.Errorf("--flip: %s is not a lesson, so it has no switch", f.scenario)
	}
	lever, err := knob.NewSwitch(lesson, trial.Settings)
	if err == nil {
		lever.Flip(&trial.Settings)
	}
	return err
}

func (f *runFlags) print(w io.Writer, trial lab.Trial, figures *measure.Figures) error {
	usual, all, changed := knob.Default(), map[string]string{}, []string{}
	for _, k := range knob.All {
		value := k.Get(&trial.Settings)
		if all[k.Name] = k.Format(value); value != k.Get(&usual) && value >= 0 {
			changed = append(changed, k.Name+" "+k.Format(value))
		}
	}
	if f.json {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(struct {
			Scenario string            `json:"scenario"`
			Settings map[string]string `json:"settings"`
			*measure.Figures
		}{trial.Scenario.Name(), all, figures})
	}
	if trial.Settings.Link == usual.Link {
		changed = slices.Insert(changed, 0, "a clean link")
	}
	fmt.Fprintf(w, "%s\n\n", strings.Join(slices.Insert(changed, 0, fmt.Sprintf("%q", trial.Scenario.Name())), ", "))
	return figures.WriteTable(w)
}
