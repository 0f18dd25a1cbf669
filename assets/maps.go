package assets

import "embed"

//go:embed maps/*.map
var maps embed.FS

// Map returns the file of the built-in map with exactly this name.
func Map(name string) (file []byte, ok bool) {
	file, err := maps.ReadFile("maps/" + name + ".map")
	return file, err == nil
}

// MapNames returns the names of the built-in maps, in lower case and with the default first.
func MapNames() []string { return []string{"crossroads", "pinwheel", "citadel"} }
