package assets

import "embed"

// Messages has only English in a browser, which fetches another language when it needs one.
//
//go:embed messages/en
var Messages embed.FS
