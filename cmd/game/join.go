package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/headstart/assets"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render"
)

// noLessonError is the fault of a link that names a lesson which is nowhere to be found.
type noLessonError struct{ error }

func (e noLessonError) Unwrap() error { return e.error }

// Join follows a link, of which a bare address is the shortest sort. It leads to the scenario
// that it names, or else to the lesson that its host runs, or else to that host's lobby or match.
func (st starter) Join(ctx context.Context, login render.Login) (*render.Session, error) {
	q, err := cli.QueryOf(login.Address)
	if err != nil {
		return nil, err
	}
	if first := st.first.Load(); first != nil {
		q = *first
	}
	if q.Alone && !namesScenario(q) {
		return nil, say.Error("query.joins_nothing")
	}
	var session *render.Session
	if needsHost(q) {
		session, err = st.visit(ctx, login, q)
	} else {
		session, err = st.playNamed(ctx, q, course.Course{})
	}
	if err == nil || errors.As(err, new(noLessonError)) { // otherwise it is tried again, as with a password
		st.first.Store(nil)
	}
	if err != nil {
		return nil, err
	}
	if host, _ := lobby.CutInvite(login.Address); session.Page == "" {
		session.Page = cmp.Or(st.home, host)
	}
	return session, nil
}

func namesScenario(q cli.Query) bool { return q.Lesson != "" || q.Scenario != "" }

func namesBuiltIn(q cli.Query) bool {
	return q.Lesson == "" && slices.Contains(assets.ScenarioNames(), q.Scenario)
}

func needsHost(q cli.Query) bool { return !namesBuiltIn(q) && !q.Alone }

// visit joins a host, and stays unless there is a lesson to play.
func (st starter) visit(ctx context.Context, login render.Login, q cli.Query) (*render.Session, error) {
	if err := launch.CheckAddresses(login.Address); err != nil {
		return nil, err
	}
	settings, err := st.settle(knob.Default(), q.Turns)
	if err != nil {
		return nil, err
	}
	s, err := st.launcher.JoinWith(ctx, login.Address, launch.Login{Name: login.Name, Password: login.Password}, settings)
	if err != nil {
		return nil, err
	}
	data, only := s.Client.Briefing()
	briefing, err := course.Unpack(data)
	l := s.Client.Lobby()
	led := briefing.Running != nil && l.Room == nil && l.Offer == "" // an invite, or a seat that is kept, comes first
	if err == nil && !only && !led && !namesScenario(q) {
		session := forWindow(s)
		session.Address, session.Lessons = login.Address, &briefing.Course
		return session, nil
	}
	page := l.PageURL
	if err := errors.Join(err, s.Close()); err != nil {
		return nil, err
	}
	var session *render.Session
	if namesScenario(q) {
		session, err = st.playNamed(ctx, q, briefing.Course)
	} else {
		session, err = st.playRunning(ctx, briefing, q.Turns)
	}
	if err != nil {
		return nil, err
	}
	session.Page, session.Lessons = page, &briefing.Course
	return session, nil
}

// playRunning starts the lesson that a host runs.
func (st starter) playRunning(ctx context.Context, b course.Briefing, linked knob.Turns) (*render.Session, error) {
	hosts, err := cli.ParseQuery(b.Settings)
	if err != nil || b.Running == nil {
		return nil, say.Error("query.no_briefing")
	}
	settings, err := knob.AsWritten(b.Running)
	if err != nil {
		return nil, err
	}
	hosts.Turns.Apply(&settings)
	return st.playLesson(ctx, b.Running, settings, linked)
}

// playNamed starts the scenario or the lesson that a link names.
func (st starter) playNamed(ctx context.Context, q cli.Query, hosts course.Course) (*render.Session, error) {
	s, err := st.find(q, hosts)
	if err != nil {
		return nil, err
	}
	if _, ok := s.Lesson(); !ok {
		return st.start(ctx, render.Match{Scenario: s}, q.Turns)
	}
	settings, err := knob.AsWritten(s)
	if err != nil {
		return nil, err
	}
	return st.playLesson(ctx, s, settings, q.Turns)
}

func (st starter) find(q cli.Query, hosts course.Course) (*scenario.Scenario, error) {
	if namesBuiltIn(q) {
		return knob.Load(q.Scenario)
	}
	name, courses := cmp.Or(q.Lesson, q.Scenario), []course.Course{hosts, st.lessons.Read(), course.Standard()}
	if s := course.Find(name, courses...); s != nil {
		return s, nil
	}
	var names []string
	for _, c := range courses {
		if fault := c.FaultOf(name); fault != "" {
			return nil, cli.BadInput(noLessonError{errors.New(fault)})
		}
		for _, s := range c.Lessons {
			names = append(names, course.NameOf(s))
		}
	}
	return nil, cli.BadInput(noLessonError{say.Error("query.no_lesson", name, lobby.CleanText(strings.Join(names, ", "), 2*lobby.MaxChat))})
}

// playLesson starts a lesson from its own settings, over which the link and the flags have their say.
func (st starter) playLesson(ctx context.Context, s *scenario.Scenario, own knob.Settings, linked knob.Turns) (*render.Session, error) {
	settings, err := st.settle(own, linked)
	if err != nil {
		return nil, err
	}
	return st.play(ctx, render.Match{Scenario: s, AsWritten: true}, settings)
}
