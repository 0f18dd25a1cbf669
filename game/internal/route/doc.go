// Package route takes walkers round the walls of a tile map.
//
// A walker holds no path. On every tick it asks [Planner.Next] where to head,
// and takes a stride that way with [Map.Slide]. The answer is a pure function
// of map, position and goal, worked out in integers, so a client that rolls
// back to any state walks exactly as the host did.
//
// A route is found in three layers, each paid for less often than the next:
//
//   - For a map: lines cut it into sectors, and a graph joins the gates on
//     those lines (gates.go).
//   - For a goal: a search of that graph prices the gates, as far out as the
//     walkers are (search.go). The tiles of a sector are priced from its gates
//     when a walker first needs them (field.go).
//   - For a walker: the way downhill from its tile is pulled taut, and it heads
//     straight for the first corner (waypoint.go, heading.go).
//
// A walker that meets something other than a wall asks [Planner.Bypass] for a way round.
package route
