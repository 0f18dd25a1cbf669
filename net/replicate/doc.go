// Package replicate keeps a client's copy of a game's state up to date, over a link
// that loses, repeats and reorders datagrams. The game declares what it has, and writes no codec.
//
// What one client may know is a view: a struct of the game's own, which the host
// fills in for that client on every tick. What is left out of it is never sent. A
// [Schema] lists the parts of a view, and each is sent in one of three ways:
//
//   - [Exact] lists and [Value]s arrive bit for bit, so a client can predict from
//     them. Only their difference from an acknowledged baseline is sent or, given a
//     [Forecast], from what both ends expect that baseline to have become.
//   - [Tracked] lists need only be close, as they are interpolated. The host knows what
//     the client will extrapolate, and sends an entity when the truth has left that. When
//     there is no room for all, the most urgent goes first, and nothing starves.
//   - [Events] are repeated until they are acknowledged, and let through once.
//
// Entities come and go by being in a list or not.
//
// All is sent as a change from what the client has acknowledged, through a range coder that learns,
// field by field, which changes are usual. So no field needs a width, and one that seldom
// changes costs next to nothing. A [Profile] says where the bytes go.
//
// # Fields
//
// A part's type is a struct of booleans, integers, floats and strings, or of structs and
// arrays of those. Every field is sent, unexported ones too, unless its tag says otherwise. A tag on a struct or
// an array applies to all that is in it.
//
//	type Ship struct {
//		ID     uint32  `net:"id"`
//		Team   uint8   `net:"constant"`
//		Pos    Vec     `net:"position,step=0.01"`
//		Vel    Vec     `net:"velocity,step=0.05"`
//		Aim    float32 `net:"angle"`
//		Hull   int16
//		Sprite int     `net:"-"`
//	}
//
// For any part:
//
//	id         names an entity: an unsigned integer from 1 to 2^32-1. Lists are sorted by it
//	-          is not sent, and is zero on the client
//	stored     is not sent either, but a replay keeps it
//	max=N      a string has at most N bytes, where 255 is the default
//
// For exact parts:
//
//	confirmed  is only ever changed by the host, so a prediction that has it wrong is not rolled back
//	           for that, and its copy may be out of date
//
// An exact list may also mark its position, angle and jump, for drawing.
//
// For tracked entities and events:
//
//	step=X     is rounded to a multiple of X
//
// For tracked entities:
//
//	owner      is the number of the player whose client gets the entity exactly, and predicts it; or 0
//	private    goes to that client alone
//	position   is up to three numbers. With moving=X it is rounded to X while the entity moves.
//	           With unit=X, X of it are one of the lengths that are drawn, which should make
//	           a character about 1 across
//	velocity   is the position's change in a second, by which it is extrapolated. With
//	           coarse=X it is rounded to X, unless the entity's steady field is set
//	steady     is a boolean, which is not sent: the velocity is likely to last
//	angle      is radians or, in an unsigned integer, a share of a turn. It goes with the position
//	motion     goes with the position, and only then
//	constant   goes only when the entity appears
//	group=NAME goes when any field of that group changes. Fields with no tag are one group
//	jump       is a number, which is not sent: it changes when the entity teleports
//
// Reflection reads these once, in [NewSchema]. Coding uses none, and allocates
// nothing once it is warm, but for strings that change.
//
// An [Encoder] and a [Decoder] are the two ends of one connection in one match.
// Neither does I/O or is safe for concurrent use.
package replicate
