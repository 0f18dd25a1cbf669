package settings

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
)

// version is the format's. It rises only if a key changes its meaning.
const version = 1

// field is one setting as the file has it.
type field struct {
	key     string
	literal string            // its value now, in TOML
	read    func(entry) error // sets it
}

// fields lists the settings in the order of a new file.
func (s *Settings) fields() []field {
	fields := []field{
		word("language", s.Language.String(), s.Language.Set),
		percent("volume", &s.Volume, 0, 100),
		percent("ui_scale", &s.UIScale, 50, 200),
		flag("full_screen", &s.FullScreen),
		flag("edge_scroll", &s.EdgeScroll),
		flag("hints", &s.Hints),
		word("match.map", s.Map, func(text string) error {
			s.Map = cmp.Or(strings.TrimSpace(text), scenario.MapNames()[0])
			return nil
		}),
		oneOf("match.players", s.Mode.String(), modeNames[:], func(i int) { s.Mode = Mode(i) }),
		word("match.bots", s.Bots.String(), func(text string) (err error) {
			s.Bots, err = bot.ParseLevel(text)
			return err
		}),
		word("multiplayer.name", s.Name, func(text string) error {
			if utf8.RuneCountInString(text) > lobby.MaxName {
				return say.Error("settings.too_long", lobby.MaxName)
			}
			s.Name = text
			return nil
		}),
		hosts("multiplayer.recent", &s.Recent),
	}
	for a := range input.Count {
		fields = append(fields, word(keyFor(a), s.Keys[a].String(), func(text string) error {
			chord, err := input.ParseChord(text)
			if err != nil {
				return err
			}
			if chord != fitted(a, chord) {
				return say.Error("settings.group_ctrl")
			}
			s.Keys[a] = chord
			return nil
		}))
	}
	return fields
}

func keyFor(a input.Action) string { return "keys." + a.Name() }

func percent(key string, p *Percent, least, most Percent) field {
	return field{key, strconv.Itoa(int(*p)), func(e entry) error {
		n, ok := e.whole()
		if !ok || n < int(least) || n > int(most) {
			return say.Error("settings.whole_number", least, most)
		}
		*p = Percent(n)
		return nil
	}}
}

func flag(key string, on *bool) field {
	return field{key, strconv.FormatBool(*on), func(e entry) error {
		if e.kind != unstable.Bool {
			return say.Error("settings.true_or_false")
		}
		*on = e.data == "true"
		return nil
	}}
}

func word(key, now string, set func(string) error) field {
	return field{key, quote(now), func(e entry) error {
		if e.kind != unstable.String {
			return say.Error("settings.text", now)
		}
		return set(e.data)
	}}
}

// oneOf is a word from a list. It is set by its index.
func oneOf(key, now string, names []string, set func(int)) field {
	return word(key, now, func(text string) error {
		i := slices.Index(names, strings.ToLower(strings.TrimSpace(text)))
		if i < 0 {
			return say.Error("settings.not_one_of", text, strings.Join(names, ", "))
		}
		set(i)
		return nil
	})
}

// hosts is a list, of which only as many are used as there is room for.
func hosts(key string, recent *Recent) field {
	quoted := recent.List()
	for i, host := range quoted {
		quoted[i] = quote(host)
	}
	return field{key, "[" + strings.Join(quoted, ", ") + "]", func(e entry) error {
		if e.kind != unstable.Array || slices.ContainsFunc(e.items, func(item entry) bool { return item.kind != unstable.String }) {
			return say.Error("settings.addresses")
		}
		for _, item := range slices.Backward(e.items) {
			if host := strings.TrimSpace(item.data); host != "" {
				recent.Add(host)
			}
		}
		return nil
	}}
}

// quote returns text as a TOML string. Control characters, which Go escapes in ways that TOML lacks, are left out.
func quote(text string) string {
	return strconv.Quote(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, text))
}

func (e entry) whole() (int, bool) {
	n, err := strconv.ParseFloat(e.data, 64)
	isNumber := e.kind == unstable.Integer || e.kind == unstable.Float
	return int(n), isNumber && err == nil && n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32
}

// settings returns what the document says, over the defaults, and a remark for
// each key that is not known. What is strange in a later version's file is passed over.
func (d *document) settings() (s Settings, unknown []error, err error) {
	written := version
	if e, ok := d.find("version"); ok {
		if written, ok = e.whole(); !ok || written < 1 {
			return Default(), nil, d.fault(e, say.Error("settings.version"))
		}
	}
	s = Default()
	fields, read := s.fields(), map[string]entry{}
	for _, e := range d.entries {
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == e.key })
		if i < 0 {
			if e.key != "version" && written == version {
				unknown = append(unknown, d.fault(e, say.Error("settings.unknown_key")))
			}
			continue
		}
		if _, twice := read[e.key]; twice {
			return Default(), nil, d.fault(e, say.Error("settings.twice"))
		}
		if err := fields[i].read(e); err == nil {
			read[e.key] = e
		} else if written == version {
			return Default(), nil, d.fault(e, err)
		}
	}

	var given input.Actions
	for a := range input.Count {
		if e, ok := read[keyFor(a)]; ok {
			if b, clash := s.rival(a, given); clash {
				return Default(), nil, d.fault(e, say.Error("settings.key_clash", s.Keys[a], b.Name()))
			}
			given = given.With(a)
		}
	}
	s.makeWay(given, input.DefaultKeymap()[:])
	return s, unknown, nil
}

// changed returns the document with what differs between two settings written into it,
// along with whatever it lacks. What another window has saved in the meantime stays.
func (d *document) changed(from, to Settings) (*document, error) {
	saved, _, err := d.settings()
	if err != nil {
		return nil, err
	}
	// Keys and hosts depend on each other, so what was done to them is done again to the file's.
	merged := saved
	for a := range input.Count {
		if from.Keys[a] != to.Keys[a] {
			merged.Bind(a, to.Keys[a])
		}
	}
	for _, host := range slices.Backward(to.Recent.since(from.Recent)) {
		merged.Recent.Add(host)
	}
	from.Keys, from.Recent, to.Keys, to.Recent = saved.Keys, saved.Recent, merged.Keys, merged.Recent

	before := from.fields()
	for i, f := range to.fields() {
		if _, has := d.find(f.key); has && f.literal == before[i].literal {
			continue
		}
		if d, err = d.with(f.key, f.literal); err != nil {
			return nil, err
		}
	}
	_, _, err = d.settings()
	return d, err
}
