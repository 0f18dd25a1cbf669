package assets

import _ "embed"

// Units is the file of the built-in table of units.
//
//go:embed units.toml
var Units string
