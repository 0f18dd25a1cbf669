package say

import (
	"slices"
	"strings"
)

// Language is the name of a folder of messages. As a choice, the empty one is the system's.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh" // Simplified
)

// Languages lists them all.
var Languages = []Language{English, Chinese}

// automatic is what a flag or a file calls the empty choice.
const automatic = "auto"

// System returns the first of the user's preferred languages that the game has, or else English.
func System() Language {
	for _, tag := range preferred() {
		if l, ok := ofTag(tag); ok {
			return l
		}
	}
	return English
}

// ofTag returns the language of a tag or a locale, such as zh-Hans or zh_CN.UTF-8, if the game has it.
func ofTag(tag string) (Language, bool) {
	tag = strings.ToLower(strings.TrimSpace(tag))
	if end := strings.IndexAny(tag, "-_.@"); end >= 0 {
		tag = tag[:end]
	}
	return Language(tag), slices.Contains(Languages, Language(tag))
}

// Set reads a choice: "auto", or a language with or without its region.
func (l *Language) Set(text string) error {
	switch chosen, ok := ofTag(text); {
	case ok:
		*l = chosen
	case strings.EqualFold(strings.TrimSpace(text), automatic):
		*l = ""
	default:
		names := []string{automatic}
		for _, l := range Languages {
			names = append(names, l.String())
		}
		return Error("settings.not_one_of", text, strings.Join(names, ", "))
	}
	return nil
}

func (l Language) String() string {
	if l == "" {
		return automatic
	}
	return string(l)
}

// Type is what a flag's help calls a language.
func (Language) Type() string { return "language" }

// FileOf returns the name of the file beside a page that has a language's messages.
func FileOf(l Language) string { return "messages-" + string(l) + ".json" }
