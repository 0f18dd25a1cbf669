package game

// Snag is the last time that a unit could not do as it was told, for its player to be shown.
type Snag struct {
	Why Why
	At  Tick
}

// Why is the reason for a [Snag]. Zero is none.
type Why uint8

// The reasons.
const (
	NoWay      Why = iota + 1 // walls cut it off, so it goes as near as it can
	Blocked                   // others stood in its way, and it gave up
	LostTarget                // its target was not where it was last seen
	QueueFull                 // it has all the waypoints that it can, and did not take another
	whys
)

// Valid reports whether w is one of the reasons, or none.
func (w Why) Valid() bool { return w < whys }

func (m *Mover) snag(u *Unit, why Why) { u.Snag = Snag{why, m.tick} }
