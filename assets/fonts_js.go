package assets

import _ "embed"

// LabelText is what Chinese calls itself.
const LabelText = "简体中文"

// The fonts for that text alone. A browser fetches the whole ones when it needs more.
var (
	//go:embed fonts/label-regular.otf
	LabelRegular []byte
	//go:embed fonts/label-bold.otf
	LabelBold []byte
)
