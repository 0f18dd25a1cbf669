package render

import (
	"testing"

	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
)

func TestTheLanguageIsTheRunsThenTheSettingsThenTheSystems(t *testing.T) {
	saytest.Use(t, say.English)
	t.Setenv("LANGUAGE", "zh_CN")
	want := func(l say.Language, why string) {
		t.Helper()
		if say.Current() != l {
			t.Errorf("%s: the language is %s, want %s", why, say.Current(), l)
		}
	}
	newLanguage("", "")
	want(say.Chinese, "with only the system's")
	newLanguage("", say.English)
	want(say.English, "with a setting")
	l := newLanguage(say.English, say.Chinese)
	l.follow(say.Chinese)
	want(say.English, "with a flag")
	l.follow("")
	want(say.Chinese, "once the setting has been changed")
}
