package main

import (
	"log/slog"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/course"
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
// The settings are the host's, from that scenario and the flags.
func (f *flags) teach(o *online.HostOptions, lessons course.Folder, settings knob.Settings) error {
	teacher := &course.Teacher{Folder: lessons, Logger: slog.Default()}
	if o.Scenario == nil {
		return teacher.Serve(&o.Options)
	}
	if _, ok := o.Scenario.Lesson(); ok {
		written, err := knob.AsWritten(o.Scenario)
		if err != nil {
			return cli.BadInput(err)
		}
		settings.Link = f.link.Conditions(settings.Link)
		teacher.Running, teacher.Path, teacher.Turns = o.Scenario, f.scenario, knob.Between(written, settings)
	}
	return cli.BadInput(teacher.Serve(&o.Options))
}
