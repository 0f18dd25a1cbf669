package main

import (
	"context"
	"os"
	"sync/atomic"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/host"
	"example.com/headstart/net/pace"
	"example.com/headstart/render"
)

// starter is the [render.Host].
type starter struct {
	launcher *launch.Launcher
	replays  string             // the folder, or empty
	page     string             // the folder that browsers are served, or empty for the page that is built in
	maps     func() []*game.Map // that its rooms offer, as they are when it is opened to others
	lessons  course.Folder

	home  string                     // the page that the game was opened from, or empty
	turns knob.Turns                 // of that page's link, unless it names a scenario; they last for the run, as flags do
	first *atomic.Pointer[cli.Query] // that link, until it has led to the scenario that it names
}

// record has a host write its replays to the folder. If that cannot be written it says why, and the game is played even so.
func (st starter) record(options *online.HostOptions) <-chan error {
	if st.replays == "" {
		return nil
	}
	unrecorded := make(chan error, 1)
	options.RecordFailed = func(err error) {
		select {
		case unrecorded <- err:
		default:
		}
	}
	if err := os.MkdirAll(st.replays, 0o700); err != nil { // a host would refuse to start
		options.RecordFailed(err)
	} else {
		options.Record = st.replays
	}
	return unrecorded
}

func (st starter) Start(ctx context.Context, m render.Match) (*render.Session, error) {
	if m.Knobs != nil {
		return st.play(ctx, m, *m.Knobs)
	} else if !m.AsWritten {
		return st.start(ctx, m, nil)
	}
	settings, err := knob.AsWritten(m.Scenario)
	if err != nil {
		return nil, err
	}
	return st.play(ctx, m, settings)
}

// start plays a match with the settings of local play, and of a link if one led to it.
func (st starter) start(ctx context.Context, m render.Match, linked knob.Turns) (*render.Session, error) {
	settings, err := st.launcher.Settings(m.Scenario)
	if err == nil {
		settings, err = st.settle(settings, linked)
	}
	if err != nil {
		return nil, err
	}
	if m.Link != nil {
		settings.Link = *m.Link
	}
	return st.play(ctx, m, settings)
}

// settle gives links their say over some settings, and the flags the last word.
func (st starter) settle(s knob.Settings, linked knob.Turns) (knob.Settings, error) {
	st.turns.Apply(&s)
	linked.Apply(&s)
	return st.launcher.Override(s)
}

func (st starter) play(ctx context.Context, m render.Match, settings knob.Settings) (*render.Session, error) {
	options := online.HostOptions{Scenario: m.Scenario, Setup: m.Setup, Resume: m.Resume, Bots: m.Bots}
	options.Pace, options.Live = pace.New(), new(online.Live)
	var unrecorded <-chan error
	if !m.AsWritten { // a lesson of the course starts again every few seconds, and is no match
		unrecorded = st.record(&options)
	}
	s, err := st.launcher.Local(ctx, options, settings)
	if err != nil {
		return nil, err
	}
	session := forWindow(s)
	session.Pace, session.Live = options.Pace, options.Live
	session.Local, session.Scenario, session.Bots = localHost{s.Host.Host}, m.Scenario, m.Bots
	session.Recorded, session.Unrecorded = options.Record != "", unrecorded
	return session, nil
}

// localHost is the [render.LocalHost].
type localHost struct{ *host.Host }

func (h localHost) SetSync(rate game.TickRate, s online.Sync) error {
	return h.Host.SetSync(launch.HostSync(rate, s))
}

func forWindow(s *launch.Session) *render.Session {
	return &render.Session{Client: s.Client, Link: s.Link, Close: s.Close}
}
