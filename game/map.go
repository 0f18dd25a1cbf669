package game

// Map is ground to play a match on.
type Map struct {
	Name    string
	Terrain *Terrain
	Starts  []Vec // player 1's first
	Wells   []Vec
	// Layouts are the same map drawn for fewer players, each with a start for
	// every one of them. Ground that is fair to four is seldom fair to three.
	Layouts []*Map
}

// For returns the layout that so many players play on, which is m itself unless it has one for them.
func (m *Map) For(players int) *Map {
	for _, layout := range m.Layouts {
		if len(layout.Starts) == players {
			return layout
		}
	}
	return m
}
