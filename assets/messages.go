//go:build !js

package assets

import "embed"

// Messages has the game's words: messages/LANGUAGE/AREA.toml.
//
//go:embed messages
var Messages embed.FS
