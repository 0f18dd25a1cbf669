package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/headstart/internal/say"
)

func TestThePageGetsItsOwnWordsAndTheGamesLieBesideIt(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	read := func(name string) []byte {
		t.Helper()
		text, err := os.ReadFile(filepath.Join(dir, name))
		check(err)
		return text
	}
	template, err := os.ReadFile("../../web/index.html")
	check(err)
	check(os.WriteFile(filepath.Join(dir, "index.html"), template, 0o600))
	check(write(dir))
	chinese, err := say.Load(say.Chinese)
	check(err)

	var beside map[say.ID]string
	check(json.Unmarshal(read("messages-zh.json"), &beside))
	if !maps.Equal(beside, chinese.Messages) {
		t.Errorf("%d of %d messages are beside the page", len(beside), len(chinese.Messages))
	}
	page := read("index.html")
	var own map[say.Language]map[say.ID]string
	check(json.Unmarshal(regexp.MustCompile(`<script id="words".*?>(.*)</script>`).FindSubmatch(page)[1], &own))
	if words := own[say.Chinese]; words["page.motto"] != chinese.Messages["page.motto"] || words["common.back"] != "" {
		t.Errorf("the page has %v", words)
	}
	if want := "<h2>" + chinese.Messages["page.no_script"]; !strings.Contains(string(page), want) {
		t.Errorf("the page lacks %s", want)
	}
}
