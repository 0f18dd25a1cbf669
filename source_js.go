package headstart

// version is set by scripts/build-web, as the source itself would add 180 kB to the page's download.
var version string

// Version returns a text that differs between any two builds whose rules or messages do.
func Version() string { return version }
