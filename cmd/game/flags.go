package main

import (
	"errors"
	"log/slog"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/link"
	"example.com/headstart/render"
)

// localRoundTrip gives local play something to feel.
const localRoundTrip = 150 * time.Millisecond

type flags struct {
	launch.Flags
	match    cli.MatchFlags
	scenario string
	replay   string
	web      string
	language say.Language
	lessons  cli.LessonsFlag

	// The address and the query of the link that the game was opened by, unless --connect still holds that.
	page  string
	query cli.Query
}

func (f *flags) register(set *pflag.FlagSet) {
	f.match.Register(set)
	set.StringVar(&f.scenario, "scenario", "", "skip the title screen, and play the built-in scenario or own lesson of this `name`, or this file")
	set.StringVar(&f.replay, launch.ReplayFlag, "", "skip the title screen, and watch the replay in this `file`")
	set.StringVar(&f.web, "web", "", "when open to others, serve browsers the page in this `folder`, as scripts/build-web made it (default: the page that a release has built in)")
	f.lessons.Register(set, "list the lessons in this `folder`, and hand them to whoever joins when open to others (default: lessons, beside the settings)")
	set.Var(&f.language, "language", "show the game in this language for one run: en, zh, or auto to follow the setting")
	launch.RegisterSync(set)
	f.Register(set)
}

// open returns the window that the flags describe, with no session yet, and the
// launcher behind it. Local play has the given conditions unless the flags say otherwise.
func (f *flags) open(conditions link.Conditions) (render.Options, *launch.Launcher, error) {
	lessons, err := f.lessonFolder()
	if err != nil {
		return render.Options{}, nil, err
	}
	f.scenario = lessons.Locate(f.scenario)
	match, err := f.chosen()
	if err != nil {
		return render.Options{}, nil, cli.BadInput(err)
	}
	if _, err := launch.Settle(knob.Default(), nil, f.Set); err != nil {
		return render.Options{}, nil, err
	}
	launcher, err := f.Open(conditions)
	if err != nil {
		return render.Options{}, nil, err
	}
	launcher.Replays, launcher.Briefings = true, true
	options := render.Options{Name: f.Name, Language: f.language, Preset: match, MapFolder: f.match.MapFolder(), Lessons: lessons, Page: f.page, OnFrame: launcher.OnFrame}
	options.SettingsFile, options.ReplayFolder = stores()
	if options.ReplayFolder != "" {
		options.ExportFolder = filepath.Join(filepath.Dir(options.ReplayFolder), "exports")
	}
	st := starter{
		launcher: launcher, replays: options.ReplayFolder, page: f.web, maps: f.match.Maps, lessons: lessons,
		home: f.page, first: new(atomic.Pointer[cli.Query]),
	}
	if namesScenario(f.query) {
		st.first.Store(&f.query)
	} else {
		st.turns = f.query.Turns
	}
	options.Host = st
	return options, launcher, nil
}

// lessonFolder returns where the player's own lessons are. A browser has no such place.
func (f *flags) lessonFolder() (course.Folder, error) {
	kinds, err := f.match.Units.Kinds()
	if err != nil {
		return course.Folder{}, err
	}
	var usual string
	if dir, err := cli.ConfigDir(); err == nil && runtime.GOOS != "js" {
		usual = filepath.Join(dir, cli.LessonsFolder)
	}
	return f.lessons.Folder(usual, kinds)
}

// chosen returns the local match that the flags describe, if they describe one.
func (f *flags) chosen() (render.Match, error) {
	const matchFlags = "--map, --players, --teams, --bots and --supply"
	switch {
	case f.Set.Changed(launch.ReplayFlag) && (f.Connect != "" || f.scenario != ""):
		return render.Match{}, errors.New("--replay cannot go with --connect or --scenario: a replay holds its own match")
	case f.Connect != "" && f.scenario != "":
		return render.Match{}, errors.New("--scenario and --connect cannot go together: the host chooses the scenario")
	case f.Connect != "" && f.match.Given():
		return render.Match{}, errors.New(matchFlags + " cannot go with --connect: the host chooses the match")
	case f.Connect != "" && f.match.Units.Given():
		return render.Match{}, errors.New("--units cannot go with --connect: the host chooses the units, and sends them")
	case f.Connect != "" && slices.ContainsFunc([]string{"tick-rate", "snapshot-rate", "lag-comp"}, f.Set.Changed):
		return render.Match{}, errors.New("--tick-rate, --snapshot-rate and --lag-comp cannot go with --connect: they are the host's to choose")
	case f.scenario != "" && f.match.Given():
		return render.Match{}, errors.New(matchFlags + " cannot go with --scenario, which has a map and players of its own")
	case f.scenario != "":
		s, err := f.match.Units.Scenario(f.scenario)
		return render.Match{Scenario: s}, err
	case f.match.Given() || f.match.Units.Given():
		setup, bots, err := f.match.Setup()
		return render.Match{Setup: &setup, Bots: bots}, err
	}
	return render.Match{}, nil
}

// stores returns where the settings and the replays are kept, or "" for nowhere.
func stores() (settings, replays string) {
	dir, err := cli.ConfigDir()
	if err != nil {
		slog.Warn("settings and replays will not be saved", "cause", err)
		return "", ""
	}
	if runtime.GOOS != "js" { // a browser's storage is too small for them
		replays = filepath.Join(dir, "replays")
	}
	return filepath.Join(dir, "settings.toml"), replays
}
