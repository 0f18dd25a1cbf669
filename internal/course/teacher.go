package course

import (
	"log/slog"
	"slices"
	"sync"
	"time"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/host"
)

// rereadAfter is how long a briefing is used again, so that a class which joins at once does not have the files read for each pupil.
const rereadAfter = time.Second

// Teacher is the host's side of a class. It reads its files again as pupils join, so an edit needs no restart.
type Teacher struct {
	Folder Folder
	// Running is the lesson that the host runs, or nil, and Path its file, unless it is built in.
	Running *scenario.Scenario
	Path    string
	// Override, if set, applies the host's flags to that lesson's settings.
	Override func(*knob.Settings)
	// Logger hears of each faulty file.
	Logger *slog.Logger

	mu     sync.Mutex
	led    *scenario.Scenario
	packed []byte
	readAt time.Time
	faults []string // that have been logged
}

// Serve has a host hand out the lessons. It fails if the one that it runs is too large for that.
func (t *Teacher) Serve(options *host.Options) error {
	if t.Running != nil {
		if err := new(Course).admit(t.Running); err != nil {
			return err
		}
	}
	options.Briefing, options.BriefingOnly = t.briefing, t.Running != nil
	t.briefing() // so that faults are logged before the class comes
	return nil
}

// Lead has those who join from now on begin with a lesson, of the folder or built in. With nil they go to the lobby again.
func (t *Teacher) Lead(lesson *scenario.Scenario) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.led, t.readAt = lesson, time.Time{}
}

func (t *Teacher) briefing() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.readAt) < rereadAfter {
		return t.packed
	}
	b := t.read()
	if b.Running != nil && t.Override != nil {
		written, _ := knob.AsWritten(b.Running) // it has been checked
		settings := written
		t.Override(&settings)
		b.Settings = knob.Between(written, settings).Query()
	}
	for _, fault := range b.Course.Faults {
		if !slices.Contains(t.faults, fault) {
			t.Logger.Warn("a lesson's file is faulty", "cause", fault)
		}
	}
	t.packed, t.readAt, t.faults = b.pack(t.Folder.kinds()), time.Now(), b.Course.Faults
	return t.packed
}

func (t *Teacher) read() Briefing {
	b := Briefing{Course: t.Folder.Read(), Running: t.Running}
	if t.led != nil {
		if i := b.Course.Index(t.led); i >= 0 {
			b.Running = b.Course.Lessons[i]
		} else if _, builtIn := t.led.BuiltIn(); builtIn {
			b.Running = t.led
		}
	}
	if t.Running == nil {
		return b
	}
	if _, builtIn := t.Running.BuiltIn(); builtIn {
		return b
	}
	// While the file has a fault, pupils get the lesson as it last was.
	var edited Course
	if edited.add(loadFile(t.Path, t.Folder.kinds())); len(edited.Lessons) > 0 {
		t.Running = edited.Lessons[0]
	}
	if i := b.Course.Index(t.Running); i >= 0 {
		b.Running = b.Course.Lessons[i]
		return b
	}
	// It is not among the folder's, so it goes before them, and has first call on the bytes.
	all := Course{}
	all.add(t.Running, nil)
	for _, s := range b.Course.Lessons {
		all.add(s, nil)
	}
	all.Faults = slices.Concat(all.Faults, b.Course.Faults)
	if len(edited.Faults) > 0 && !slices.Contains(all.Faults, edited.Faults[0]) {
		all.Faults = append(all.Faults, edited.Faults[0])
	}
	b.Course, b.Running = all, t.Running
	return b
}
