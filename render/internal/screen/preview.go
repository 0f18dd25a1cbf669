package screen

import (
	"image"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// previews keeps the maps that hosts have offered, so that each is unpacked once. The zero value is ready.
type previews map[offer]*game.Map

// offer is a choice of a host's map setting.
type offer struct{ name, detail string }

// of returns the map that is a choice of the setting, or nil if there is none to show.
func (p *previews) of(setting *lobby.Setting, choice int) *game.Map {
	if choice < 0 || choice >= len(setting.Choices) {
		return nil
	}
	name, detail := setting.Choices[choice], setting.Detail(choice)
	m, known := (*p)[offer{name, string(detail)}]
	if !known {
		if *p == nil || len(*p) >= lobby.MaxChoices { // some are then another host's
			*p = previews{}
		}
		m = online.Preview(name, detail)
		(*p)[offer{name, string(detail)}] = m
	}
	return m
}

// drawPreview draws a map, as it is laid out for the players in teams, in a square of so
// many points, with its wells and the starts that are in use. Those of the team of the player own are ringed.
func drawPreview(p *ui.Pen, side float64, m *game.Map, teams [game.MaxPlayers]game.Team, own game.Player) {
	m = m.For(len(slices.DeleteFunc(slices.Clone(teams[:]), func(team game.Team) bool { return team == 0 })))
	width, height := m.Terrain.Size()
	tile := side / float64(max(width, height)) // points
	corner := pixel.Pt(side-tile*float64(width), side-tile*float64(height)).Scale(0.5)

	wall := func(x, y int) bool {
		at := pixel.Pt(float64(x)+0.5, float64(y)+0.5).Scale(1 / p.Scale).Sub(corner).Scale(1 / tile)
		return at.X < 0 || at.Y < 0 || m.Terrain.Wall(int(at.X), int(at.Y))
	}
	floor, edge := palette.Panel.Mix(palette.Rim, 0.2), palette.Panel.Mix(palette.Rim, 0.6)
	picture := image.NewRGBA(p.Target.Bounds())
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			switch {
			case wall(x, y):
			case wall(x-1, y) || wall(x+1, y) || wall(x, y-1) || wall(x, y+1):
				picture.Set(x, y, edge)
			default:
				picture.Set(x, y, floor)
			}
		}
	}
	stamp(p, picture)

	atlas := p.Batch.Atlas
	place := func(v game.Vec) (x, y float64) { return corner.X + tile*v.X.Tiles(), corner.Y + tile*v.Y.Tiles() }
	for _, well := range m.Wells {
		x, y := place(well)
		p.Sprite(&atlas.Ring, x, y, 5.5, palette.Text)
		p.Disc(x, y, 2, palette.Text)
	}
	var rules game.Rules
	copy(rules.Teams[1:], teams[:])
	for i, start := range m.Starts[:min(len(m.Starts), len(teams))] {
		if teams[i] == 0 {
			continue
		}
		x, y := place(start)
		player := game.Player(i + 1)
		colour := palette.Seen(&rules, own).Of(player)
		p.Sprite(&atlas.Glow, x, y, 18, colour.Light(0.6))
		p.Disc(x, y, 6, colour)
		if own != game.Neutral && !rules.Hostile(player, own) {
			p.Sprite(&atlas.Ring, x, y, 10, palette.White)
		}
	}
}
