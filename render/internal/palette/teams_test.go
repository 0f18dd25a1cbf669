package palette

import (
	"math"
	"testing"

	"example.com/headstart/game"
)

// sights are the matrices of Viénot, Brettel and Mollon for linear RGB.
var sights = map[string][3][3]float64{
	"full colour":  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.11238, 0.88762, 0}, {0.11238, 0.88762, 0}, {0.00401, -0.00401, 1}},
	"deuteranopia": {{0.29275, 0.70725, 0}, {0.29275, 0.70725, 0}, {-0.02234, 0.02234, 1}},
}

func seenWith(sight [3][3]float64, c Color) (rgb [3]float64) {
	const gamma = 2.2
	for i, row := range sight {
		for j, channel := range [...]float32{c.R, c.G, c.B} {
			rgb[i] += row[j] * math.Pow(float64(channel), gamma)
		}
		rgb[i] = math.Pow(max(rgb[i], 0), 1/gamma)
	}
	return rgb
}

func TestFriendsAreCoolAndEnemiesWarmFromEverySeat(t *testing.T) {
	for _, teams := range [][game.MaxPlayers + 1]game.Team{{}, {0, 1, 1, 2, 2}, {0, 1, 2, 1, 2}, {0, 1, 2, 2, 2}, {0, 1, 1, 3, 4}} {
		rules := &game.Rules{Teams: teams}
		for by := game.Player(1); by <= game.MaxPlayers; by++ {
			seen := Seen(rules, by)
			if seen[by] != Self {
				t.Errorf("teams %v: player %d wears %d in their own eyes", teams, by, seen[by])
			}
			for name, sight := range sights {
				for p := game.Player(1); p <= game.MaxPlayers; p++ {
					c := seenWith(sight, seen.Of(p))
					if warm := c[0] > c[2]; warm != rules.Hostile(p, by) {
						t.Errorf("teams %v, %s: to player %d, player %d is %.2f", teams, name, by, p, c)
					}
					for other := range p {
						d := seenWith(sight, seen.Of(other))
						if apart := math.Hypot(math.Hypot(c[0]-d[0], c[1]-d[1]), c[2]-d[2]); apart < 0.25 {
							t.Errorf("teams %v, %s: to player %d, players %d and %d are %.2f apart", teams, name, by, p, other, apart)
						}
					}
				}
			}
		}
	}
}
