package screen

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// endonyms is what each language calls itself. They are not messages, since a reader must find theirs whichever is in use.
var endonyms = map[say.Language]string{say.English: "English", say.Chinese: "简体中文"}

// ChoseLanguage reports whether the player chose a language in the last update, even the one that the settings had already.
func (s *Screens) ChoseLanguage() bool { return s.choseLanguage }

func (s *Screens) chooseLanguage(l say.Language) { s.store.Language, s.choseLanguage = l, true }

// languages is the setting's choice: the system's, or any one.
func (s *Screens) languages(c *flow, height float64) {
	all := append([]say.Language{""}, say.Languages...)
	options := make([]option, len(all))
	for i, l := range all {
		options[i] = option{text: endonyms[l], chosen: l == s.store.Language}
	}
	options[0].text = say.Text("options.system")
	if i, clicked := c.choice(height, options...); clicked {
		s.chooseLanguage(all[i])
	}
}

const languageWidth = 76

// otherLanguage is the button in the title's corner, which names the language that is not in use.
func (s *Screens) otherLanguage(f *form) {
	other, height := say.Chinese, f.reach(26)
	if f.theme.Language == other {
		other = say.English
	}
	f.sheet(languageWidth, height, ui.Anchor{X: 1})
	if f.button(pixel.Box(0, 0, languageWidth, height), endonyms[other]) {
		s.chooseLanguage(other)
	}
}
