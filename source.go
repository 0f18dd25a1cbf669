//go:build !js

// Package headstart identifies the source that a host and its clients must share.
package headstart

import (
	"embed"
	"sync"

	"example.com/headstart/net/sim"
)

// shared is the rules, the messages and their coding, with all of this module that they import.
//
//go:embed game/*.go game/internal assets/*.go predict/*.go
//go:embed net/internal/wire/*.go game/online/game.go game/online/ground.go game/online/schema.go game/online/sighting.go game/online/step.go net/internal/entropy/*.go net/replicate/*.go
//go:embed net/lobby/code.go net/lobby/reason.go net/lobby/room.go net/lobby/rules.go net/lobby/setup.go net/lobby/text.go
//go:embed net/internal/transport/frame.go net/internal/transport/closing.go net/fault/*.go internal/course/entry.go
var shared embed.FS

// Version returns a text that differs between any two builds whose rules or messages do.
var Version = sync.OnceValue(func() string {
	version, err := sim.SourceVersion(shared)
	if err != nil {
		panic(err) // embedded files can always be read
	}
	return version
})
