package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/headstart/game"
)

// squareMap returns a map of 60 x 60 tiles, with starts 1 to 4 on the given tiles and a well in the middle.
func squareMap(t *testing.T, starts [4]tile, wall func(tile) bool) *game.Map {
	t.Helper()
	var text strings.Builder
	text.WriteString("height 60\nwidth 60\nmap\n")
	for y := range 60 {
		for x := range 60 {
			switch at := (tile{x, y}); {
			case slices.Contains(starts[:], at):
				fmt.Fprint(&text, slices.Index(starts[:], at)+1)
			case at == tile{30, 30}:
				text.WriteByte('*')
			case wall != nil && wall(at):
				text.WriteByte('@')
			default:
				text.WriteByte('.')
			}
		}
		text.WriteByte('\n')
	}
	m, err := parseMap("test.map", []byte(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestThreeOnAMapForFourStartEquallyFarApart(t *testing.T) {
	for middle, starts := range [][4]tile{
		{{5, 5}, {54, 5}, {5, 54}, {54, 54}},
		{{5, 5}, {54, 5}, {54, 54}, {5, 54}},
		{{5, 30}, {55, 30}, {30, 5}, {30, 55}},
	} {
		m := squareMap(t, starts, nil)
		three := m.For(3)
		if len(three.Starts) != 3 || unevenness(three.Starts) > 2*game.Tile || three.Starts[middle] != m.Starts[middle] || !slices.Equal(three.Wells, m.Wells) {
			t.Errorf("%v become %v, with wells at %v", starts, three.Starts, three.Wells)
		}
		if m.For(2) != m || m.Starts[0] != starts[0].centre() {
			t.Errorf("%v have moved for two or four", starts)
		}
	}
}

func TestStartsStayWhereTheyAreIfMovingIsNoBetter(t *testing.T) {
	lanes := func(at tile) bool { // that are too narrow for a Core, between rooms at the corners
		inRoom := (at.x < 8 || at.x > 51) && (at.y < 8 || at.y > 51)
		return !inRoom && at.x%25 != 5 && at.y%25 != 5
	}
	for name, m := range map[string]*game.Map{
		"even already": squareMap(t, [4]tile{{5, 5}, {55, 5}, {30, 48}, {30, 18}}, nil),
		"no room":      squareMap(t, [4]tile{{5, 5}, {54, 54}, {54, 5}, {5, 54}}, lanes),
	} {
		if m.For(3) != m {
			t.Errorf("%s: the starts become %v", name, m.For(3).Starts)
		}
	}
}

func TestMovedStartIsNotWalledOff(t *testing.T) {
	cell := func(at tile) bool {
		return at.x <= 9 && (at.y == 13 || at.y == 24) || at.x == 9 && at.y >= 13 && at.y <= 24
	}
	m := squareMap(t, [4]tile{{5, 5}, {54, 54}, {54, 5}, {5, 54}}, cell)
	if start := m.For(3).Starts[0]; start == m.Starts[0] || !m.Terrain.Joins(start, m.Wells[0]) {
		t.Errorf("start 1 is at %v", start)
	}
}
