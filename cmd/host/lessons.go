package main

import (
	"log/slog"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
)

func (f *flags) lessonFolder() (course.Folder, error) {
	kinds, err := f.match.Units.Kinds()
	if err != nil {
		return course.Folder{}, err
	}
	return f.lessons.Folder("", kinds)
}

// teach has the host hand out the lessons in its folder, and the scenario that it runs if that is one.
func (f *flags) teach(o *online.HostOptions, lessons course.Folder) error {
	teacher := &course.Teacher{Folder: lessons, Logger: slog.Default()}
	if o.Scenario == nil {
		return teacher.Serve(&o.Options)
	}
	if _, ok := o.Scenario.Lesson(); ok {
		teacher.Running, teacher.Path = o.Scenario, f.scenario
		teacher.Override = func(s *knob.Settings) {
			*s, _ = launch.Settle(*s, nil, f.given) // the flags were checked at the start
			s.Link = f.link.Conditions(s.Link)
		}
	}
	return cli.BadInput(teacher.Serve(&o.Options))
}
