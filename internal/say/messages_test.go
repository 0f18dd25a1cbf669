package say_test

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"example.com/headstart/assets"
	"example.com/headstart/internal/say"
)

// plural returns the ID whose form for one thing this is, or else the ID itself.
func plural(id say.ID, english map[say.ID]string) say.ID {
	if base, ok := strings.CutSuffix(string(id), "_one"); ok && english[say.ID(base)] != "" {
		return say.ID(base)
	}
	return id
}

func areaOf(id string) string {
	area, _, _ := strings.Cut(id, ".")
	return area
}

var verb = regexp.MustCompile(`%[-+# 0]*\d*(?:\.\d*)?(?:\[(\d+)\])?(.?)`)

// verbsOf returns the verb for each value that a message takes, by its number from 1.
func verbsOf(message string) map[int]string {
	verbs, n := map[int]string{}, 0
	for _, v := range verb.FindAllStringSubmatch(message, -1) {
		if v[2] == "%" {
			continue
		}
		if n++; v[1] != "" {
			n, _ = strconv.Atoi(v[1]) // they are digits
		}
		verbs[n] = v[2]
	}
	return verbs
}

func TestEveryLanguageHasEveryMessageWithTheSameValues(t *testing.T) {
	english := messagesOf(t, say.English)
	for _, l := range say.Languages {
		messages := messagesOf(t, l)
		for id := range english {
			if strings.TrimSpace(messages[id]) == "" && plural(id, english) == id {
				t.Errorf("%s lacks %s", l, id)
			}
		}
		for id, message := range messages {
			original, ok := english[plural(id, english)]
			got, want := verbsOf(message), verbsOf(original)
			if plural(id, english) != id { // which may spell its number out
				delete(got, 1)
				delete(want, 1)
			}
			switch {
			case areaOf(string(id)) == "built_in": // package course tests those
			case !ok:
				t.Errorf("%s has %s, which English lacks", l, id)
			case !maps.Equal(got, want):
				t.Errorf("%s in %s takes the values %v, and in English %v", id, l, got, want)
			}
			for _, v := range got {
				if !strings.ContainsAny(v, "cdfgqsvwx") {
					t.Errorf("%s in %s has a stray %%: write it as %%%%", id, l)
				}
			}
		}
	}
}

func TestEveryMessageIsUsed(t *testing.T) {
	used, english := map[say.ID]bool{}, messagesOf(t, say.English)
	for _, l := range source(t) {
		used[say.ID(l.text)] = true
	}
	for id := range english {
		if !used[id] && !used[plural(id, english)] {
			t.Errorf("nothing uses %s", id)
		}
	}
}

func TestEveryIDHasAMessageThatFitsItsCall(t *testing.T) {
	english, areas := messagesOf(t, say.English), map[string]bool{}
	for id := range english {
		areas[areaOf(string(id))] = true
	}
	shape, files := regexp.MustCompile(`^[a-z_]+\.[a-z0-9_]+$`), []string{".toml", ".json", ".js", ".css", ".csv", ".png", ".replay", ".key", ".map"}
	for _, l := range source(t) {
		function, lookedUp := l.lookUp()
		message, ok := english[say.ID(l.text)]
		inTable := shape.MatchString(l.text) && areas[areaOf(l.text)] && !slices.Contains(files, path.Ext(l.text)) && l.file != "render/internal/settings/fields.go"
		if !ok && (lookedUp || inTable) {
			t.Errorf("%s: there is no message %s", l.where, l.text)
		}
		if !ok || !lookedUp || l.call.Ellipsis.IsValid() {
			continue
		}
		given, taken := len(l.call.Args)-1, slices.Max(append(slices.Collect(maps.Keys(verbsOf(message))), 0))
		switch {
		case function == "fault.Errorf":
			if format := constant(l.call.Args[1]); format != message {
				t.Errorf("%s: the error is %q, and its message %q", l.where, format, message)
			}
		case given != taken && (function != "say.Count" || given != 1):
			t.Errorf("%s: %s takes %d values, and is given %d", l.where, l.text, taken, given)
		case function != "say.Error" && slices.Contains(slices.Collect(maps.Values(verbsOf(message))), "w"):
			t.Errorf("%s: %s has %%w, which only an error can", l.where, l.text)
		}
	}
}

func TestTheFontsHaveEveryCharacter(t *testing.T) {
	var fonts []*sfnt.Font
	for _, file := range [][]byte{goregular.TTF, assets.ChineseRegular, assets.ChineseBold} {
		font, err := sfnt.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		fonts = append(fonts, font)
	}
	has := func(font int, r rune) bool {
		glyph, err := fonts[font].GlyphIndex(nil, r)
		return err == nil && glyph != 0
	}
	for _, l := range say.Languages {
		for id, message := range messagesOf(t, l) {
			for _, r := range message {
				if r != '\n' && !has(0, r) && (!has(1, r) || !has(2, r)) {
					t.Errorf("%s in %s has %#U, which no font of the game's has", id, l, r)
				}
			}
		}
	}
}

func TestChineseIsTranslatedAndHasItsOwnPunctuation(t *testing.T) {
	narrow, english := regexp.MustCompile(`\p{Han}[,.:;?!)]|\(\p{Han}`), messagesOf(t, say.English)
	for id, message := range messagesOf(t, say.Chinese) {
		if found := narrow.FindString(message); found != "" {
			t.Errorf("%s has %q, with narrow punctuation", id, found)
		}
		if message == english[id] && isProse(message) {
			t.Errorf("%s is still %q", id, message)
		}
	}
}

var (
	prose = regexp.MustCompile(`^\W*[A-Z][a-z]+\W*$|^[A-Z]{4,}$|[A-Za-z]{2} [A-Za-z]{2}|[A-Za-z]{3} %|%\S+ [a-z]{3}|^ [a-z]{3}|[a-z]{3} $|\p{Han}`)
	// universal are the same in every language: names, units, and what is printed on keys.
	universal = regexp.MustCompile(`Headstart|HEAD|START|WebSocket|QUIC|kbit|\b(Ctrl|Shift|Enter|Esc|Escape|Tab|Home|End|Digit)\b`)
)

func isProse(text string) bool { return prose.MatchString(universal.ReplaceAllString(text, "")) }

func TestTheWindowHasNoWordsOfItsOwn(t *testing.T) {
	// What is given to these is not for a player.
	unseen := regexp.MustCompile(`^(slog\..*|.*\.log\..*|log\..*|panic|fault\.Errorf|.*\.(Get|Call|Set|Format|MustCompile))$`)
	// Nor are these: shaders, the columns of exports, a new settings file, what tests report, what a terminal is told,
	// and what each language calls itself.
	files := []string{"internal/paint/mode.go", "internal/instrument/csv.go", "internal/settings/store.go", "internal/ui/proof.go", "run.go", "internal/screen/language.go"}
	names := []string{" bot", "lobby ", "match chat"} // by which the code knows a seat or a page
	for _, l := range source(t) {
		file, inWindow := strings.CutPrefix(l.file, "render/")
		if inWindow && isProse(l.text) && !slices.Contains(files, file) && !slices.Contains(names, l.text) && !slices.ContainsFunc(l.within, unseen.MatchString) {
			t.Errorf("%s: %.60q belongs in assets/messages", l.where, l.text)
		}
	}
}
