package render

import (
	"cmp"

	"example.com/headstart/internal/say"
)

// language keeps the game in the language that the player asked for last.
type language struct {
	system, setting say.Language
	override        say.Language // for this run, until the setting is changed
	spoken          say.Language
}

func newLanguage(override, setting say.Language) *language {
	l := &language{system: say.System(), setting: setting, override: override}
	l.follow(setting)
	return l
}

// follow is called in each frame.
func (l *language) follow(setting say.Language) {
	if setting != l.setting {
		l.setting, l.override = setting, ""
	}
	if wanted := cmp.Or(l.override, l.setting, l.system); wanted != l.spoken {
		l.spoken = wanted
		speak(wanted)
	}
}
