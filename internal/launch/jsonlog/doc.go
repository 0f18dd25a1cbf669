// Package jsonlog writes the tick log and the frame log, by which outside
// programs compare what the host knew with what a player saw.
//
// Both are JSON Lines. In each line "t" is Unix time in seconds, and a unit is
// [id, player, x, y, hull], with x and y in tiles.
//
// A log must not disturb what it measures. A write copies the units, and may come
// from any goroutine; their formatting and I/O happen elsewhere. If the file stalls,
// up to 4,096 lines or 64 MiB wait for it, and further lines are dropped whole.
// The default [log/slog] logger hears at once of that, or of a write that fails.
package jsonlog
