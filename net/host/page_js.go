package host

// A host inside a page serves only that page's own player. So the download is
// spared the code of a [Fleet], and the tables that tell whether two names look alike.

const fleets = false

func compose(name string) string   { return name }
func decompose(name string) string { return name }
func lookalike(name string) string { return name }
