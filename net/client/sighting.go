package client

import (
	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
)

// sighting is a unit at the tick of a sample.
type sighting struct {
	snapshot.Sighting
	// origin is the key that it was extrapolated from: a point that the unit passed exactly.
	origin snapshot.Key
}

// unit returns all of s that does not depend on how it is followed.
func (s *sighting) unit() Unit {
	u := Unit{
		ID: s.ID, Player: s.Player, Kind: s.Kind, Hull: s.Hull, Shield: s.Shield, Firing: s.Firing, target: s.Target,
		Facing: s.Facing.Radians(), Host: tiles(s.Pos), HostFacing: s.Facing.Radians(), blinked: s.Since,
	}
	if s.Stunned {
		u.Doing = game.Stunned
	}
	return u
}

// cursor walks a sample in step with another.
type cursor []sighting

// seek returns the sighting of a unit, or nil. IDs must be sought in ascending order.
func (c *cursor) seek(id game.UnitID) *sighting {
	for len(*c) > 0 && (*c)[0].ID < id {
		*c = (*c)[1:]
	}
	if len(*c) == 0 || (*c)[0].ID != id {
		return nil
	}
	return &(*c)[0]
}
