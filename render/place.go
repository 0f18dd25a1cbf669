package render

import (
	"example.com/headstart/game/online"
)

// place is a client as a match sees it. A client can be back in the lobby in any
// frame; a match then gets its last view once more, and need never check for none.
type place struct {
	*online.Client
	last *online.View
	left bool // the client is no longer in the match
}

func (p *place) Frame() *online.View {
	view := p.Client.Frame()
	if p.left = view == nil; !p.left {
		p.last = view
	}
	return p.last
}
