package host

import (
	"fmt"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// MaxBriefing is the most bytes in [Options.Briefing]. It goes in one message.
const MaxBriefing = transport.MaxHostMessage - 4<<10

// briefingWait is how long a client that gets only a briefing has to take it in, and hang up.
const briefingWait = 30 * time.Second

// brief sends a newcomer the game's briefing, with the address of the page for those that get no welcome.
func (h *Host) brief(conn *transport.Conn) error {
	l := h.lobby
	data := l.options.Briefing()
	if len(data) > MaxBriefing {
		return fmt.Errorf("the host's briefing has %d bytes; the limit is %d", len(data), MaxBriefing)
	}
	l.mu.Lock()
	page := l.page
	l.mu.Unlock()
	return conn.Send(new(wire.Codec).Encode(&wire.Notice{Page: page, Briefing: &wire.Briefing{Data: data, Only: l.options.BriefingOnly}}))
}
