package online

import (
	"encoding/json"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/lobby"
)

// previewSide is the most tiles that a preview has each way. It keeps every
// layout of a map within [lobby.MaxDetail].
const previewSide = 96

// mapSetting offers maps to a room, each with a preview unless every client has the map built in.
func mapSetting(maps []*game.Map) lobby.Setting {
	setting, builtIn := lobby.Setting{Name: "map"}, scenario.ReadMaps("")
	for _, m := range maps {
		var detail []byte
		if same := builtIn.Named(m.Name); same == nil || same.Terrain != m.Terrain {
			detail = encodePreview(m)
		}
		setting.Choices, setting.Details = append(setting.Choices, lobby.CleanText(m.Name, lobby.MaxChat)), append(setting.Details, detail)
	}
	return setting
}

func encodePreview(m *game.Map) []byte {
	var grounds []ground
	for _, layout := range slices.Concat([]*game.Map{m}, m.Layouts) {
		width, height := layout.Terrain.Size()
		grounds = append(grounds, newGround(layout, (max(width, height)+previewSide-1)/previewSide))
	}
	data, _ := json.Marshal(grounds) // it holds only numbers
	return data
}

// Preview returns a map that a host offers, given a choice of its setting and that choice's
// detail, or nil if they make no sense. A large map is scaled down, so it is only for looking at.
func Preview(name string, detail []byte) *game.Map {
	if len(detail) == 0 {
		return scenario.ReadMaps("").Named(name)
	}
	var grounds []ground
	if json.Unmarshal(detail, &grounds) != nil || len(grounds) == 0 || len(grounds) >= int(game.MaxPlayers) {
		return nil
	}
	var layouts []*game.Map
	for _, g := range grounds {
		if max(g.Width, g.Height) > previewSide {
			return nil
		}
		layout, err := g.layout()
		if err != nil {
			return nil
		}
		layout.Name, layouts = name, append(layouts, layout)
	}
	layouts[0].Layouts = layouts[1:]
	return layouts[0]
}
