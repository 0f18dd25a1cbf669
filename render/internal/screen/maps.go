package screen

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/ui"
)

// mapFolder is the maps that the title offers.
type mapFolder struct {
	path string // of the player's own, or "" if there is no such place
	scenario.Maps
}

// SetMapFolder offers the maps in a folder on the title, and after them a preset's if it is none of those.
// The chosen map stays chosen, as its file is now. If that has gone, the first is chosen.
func (s *Screens) SetMapFolder(path string) {
	t := s.title
	t.folder = mapFolder{path, scenario.ReadMaps(path)}
	t.maps = slices.Clone(t.folder.All)
	chosen := t.folder.Named(s.store.Map)
	if t.preset != nil {
		i := slices.IndexFunc(t.maps, func(m *game.Map) bool { return sameMap(m, t.preset) })
		if i < 0 {
			i, t.maps = len(t.maps), append(t.maps, t.preset)
		}
		if sameMap(t.Setup.Map, t.preset) {
			chosen = t.maps[i]
		}
	}
	t.chooseMap(cmp.Or(chosen, t.maps[0]))
}

// sameMap reports whether two maps are alike in every way, as when one file is read twice.
func sameMap(a, b *game.Map) bool {
	width, height := a.Terrain.Size()
	if w, h := b.Terrain.Size(); w != width || h != height || a.Name != b.Name || !slices.Equal(a.Starts, b.Starts) || !slices.Equal(a.Wells, b.Wells) {
		return false
	}
	for i := range width * height {
		if a.Terrain.Wall(i%width, i/width) != b.Terrain.Wall(i%width, i/width) {
			return false
		}
	}
	return slices.EqualFunc(a.Layouts, b.Layouts, sameMap)
}

// warning tells of the files that were left out, if any were.
func (m *mapFolder) warning() string {
	if len(m.Faults) == 0 {
		return ""
	}
	return say.Count("title.map_faults", len(m.Faults))
}

// mapTitle returns what to call a map. An old replay has its file's path for a name.
func mapTitle(name string) string {
	if stem, ok := strings.CutSuffix(name, ".map"); ok {
		name = filepath.Base(stem)
	}
	return capital(say.Title(name))
}

// pickMap is the player's own choice of a map, which is remembered unless a preset brought it.
func (t *title) pickMap(m *game.Map, saved *settings.Settings) {
	if t.chooseMap(m); slices.Index(t.maps, m) < max(len(t.folder.All), len(scenario.MapNames())) {
		saved.Map = m.Name
	}
}

// someMaps is a row of the first few maps and the chosen one, with a button for the list of all.
func (t *title) someMaps(s *Screens, f *form, row pixel.Rect) {
	const most, moreWidth = 4, 38
	shown := slices.Clone(t.maps[:min(len(t.maps), most)])
	if !slices.ContainsFunc(shown, t.isChosenMap) {
		shown[len(shown)-1] = t.Setup.Map
	}
	more, style := "…", ui.Value
	if len(t.maps) > most {
		more = "+" + strconv.Itoa(len(t.maps)-most)
	}
	if len(shown) == most {
		style = ui.KeyText
	}
	row.Max.X -= moreWidth + columnGap
	for i, m := range shown {
		if f.press(column(row, i, len(shown)), widget{look: button, text: mapTitle(m.Name), style: style, chosen: t.isChosenMap(m)}) {
			t.pickMap(m, &s.store.Settings)
		}
	}
	if f.press(pixel.Box(row.Max.X+columnGap, row.Min.Y, moreWidth, row.Size().Y), widget{look: button, text: more, style: ui.Value, warning: len(t.folder.Faults) > 0}) {
		s.showSetup()
	}
}

// showSetup puts up the list of maps, with any that have come into the folder since it was read.
func (s *Screens) showSetup() {
	if t := s.title; t.folder.path != "" {
		s.SetMapFolder(t.folder.path)
	}
	s.push(setup{})
}

// setup is the page of every map, and of the title's other choices.
type setup struct{}

func (setup) show(s *Screens, f *form) Request {
	t := s.title
	c := f.page("setup", 860, accent)
	c.heading(say.Text("title.setup"))
	t.choices(c, &s.store.Settings)
	c.words(t.goal(), ui.Label, left)
	c.caption(say.Text("title.map"))
	tiles := make([]mapTile, len(t.maps))
	for i, m := range t.maps {
		tiles[i] = mapTile{name: m.Name, ground: m, chosen: t.isChosenMap(m)}
	}
	if i, clicked := mapTiles(c, tiles); clicked {
		t.pickMap(t.maps[i], &s.store.Settings)
	}
	for _, fault := range t.folder.Faults {
		c.words(say.Why(fault), ui.Label.In(palette.Smooth), left)
	}
	if t.folder.path != "" {
		c.words(say.Text("title.map_folder", t.folder.path), ui.Label, left)
	}
	c.foot()
	if f.primary(c.last(160, 40), say.Text("options.done"), false) || f.back() {
		s.pop()
	}
	return Nothing
}

// mapTile is one map of a list.
type mapTile struct {
	name             string
	ground           *game.Map // nil if it is known only by name
	chosen, disabled bool
}

// mapTiles lays out a list of maps, and returns the one that was pressed, if any was.
func mapTiles(c *flow, tiles []mapTile) (which int, clicked bool) {
	const height, padding = 76, 6
	f := c.form
	for i, box := range c.grid(len(tiles), 250, height) {
		tile, style := tiles[i], itemTitle
		if f.press(box, widget{look: button, chosen: tile.chosen, disabled: tile.disabled}) {
			which, clicked = i, true
		}
		if tile.chosen {
			style.Colour = accent
		} else if tile.disabled {
			style.Colour = palette.Muted
		}
		words := pixel.Box(box.Min.X+height+padding, box.Min.Y+17, box.Size().X-height-2*padding, linePitch)
		f.text(words, mapTitle(tile.name), style, left)
		if m := tile.ground; m != nil {
			f.put(pixel.Box(box.Min.X, box.Min.Y, height, height).Grow(-padding), widget{look: preview, ground: m})
			f.text(words.Add(pixel.Pt(0, linePitch)), say.Count("title.map_facts", len(m.Wells), len(m.Starts)), ui.Label, left)
		}
	}
	return which, clicked
}
