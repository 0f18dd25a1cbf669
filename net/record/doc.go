// Package record stores a match as it is played, and reads it back from any tick.
//
// A replay holds states, not orders, so it needs none of the game's rules and outlives every change to them. The
// states are those of a game's own parts, as package replicate declares them, with every field kept exactly.
// A file names its tables and columns, and they are matched by name with the reader's: a field that the
// file lacks is zero, and one that the reader lacks is passed over. So add and remove fields freely, but
// do not rename a part's type or a field.
//
// A host records by itself; see its options. To read what it wrote:
//
//	file, err := record.Open(data, size)
//	reader, err := record.NewReader(file, game.Parts...)
//	var frame record.Frame[World]
//	err = reader.Read(tick, &frame)
//
// docs/replays.md describes the format.
package record
