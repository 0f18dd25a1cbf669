//go:build !js

package assets

import _ "embed"

// The fonts for Chinese, which scripts/cut-fonts makes. A browser fetches them when it needs them.
var (
	//go:embed fonts/chinese-regular.otf
	ChineseRegular []byte
	//go:embed fonts/chinese-bold.otf
	ChineseBold []byte
)
