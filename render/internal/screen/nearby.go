package screen

import (
	"net/netip"
	"strings"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Neighbours is a search for hosts on the local network.
type Neighbours interface {
	// List returns those that are there now, or why none can be found. It does not wait.
	List() ([]Neighbour, error)
	Close()
}

// Neighbour is a host on the local network, as it describes itself.
type Neighbour struct {
	Name               string
	Address            netip.AddrPort
	Locked, Compatible bool
}

// nearby is the join page's list of them. It searches only while it is in sight.
type nearby struct {
	browse func() (Neighbours, error) // nil if there is no searching
	search Neighbours
	err    error // of starting one
	first  int   // the first that is shown
}

// SetBrowse gives the join page a way to start a search.
func (s *Screens) SetBrowse(browse func() (Neighbours, error)) { s.connect.nearby.browse = browse }

// Close ends any search.
func (s *Screens) Close() { s.connect.nearby.keepLooking(false) }

func (n *nearby) keepLooking(on bool) {
	switch {
	case on && n.search == nil && n.browse != nil && n.err == nil:
		if n.search, n.err = n.browse(); n.err != nil {
			n.search = nil
		}
	case !on && n.search != nil:
		n.search.Close()
		n.search = nil
	}
}

// list returns the address of the host that was clicked, if one was.
func (n *nearby) list(c *flow) (clicked string) {
	const rows = 4
	f, head := c.form, pixel.Box(c.x, c.y, c.width, 20)
	c.caption(say.Text("connect.nearby"))
	bottom := c.y + rows*34 + 4
	hosts, err := []Neighbour(nil), n.err
	if n.search != nil {
		hosts, err = n.search.List()
	}
	if len(hosts) == 0 && err != nil {
		c.words(reasonFor(err), ui.Label, left)
	} else if len(hosts) == 0 {
		c.words(say.Text("connect.looking"), ui.Label, left)
	}
	if n.first >= len(hosts) {
		n.first = 0
	}
	shown := hosts[n.first:min(n.first+rows, len(hosts))]
	for _, h := range shown {
		if neighbourRow(f, hostRow(c), h) {
			clicked = h.Address.String()
		}
	}
	if len(shown) < len(hosts) {
		if f.theme.Touch {
			head = hostRow(c)
		}
		more := cutRight(&head, 56)
		f.text(head, say.Text("connect.range", n.first+1, n.first+len(shown), len(hosts)), ui.Label, right)
		if f.stepper(more); f.small(more, say.Text("connect.more")) {
			n.first += rows
		}
	}
	if !f.theme.Touch { // so that the page stays still as hosts come and go
		c.y = max(c.y, bottom)
	}
	return clicked
}

// neighbourRow cuts the name to fit, since anyone can choose that, and never the address.
func neighbourRow(f *form, box pixel.Rect, h Neighbour) bool {
	detail := " · " + strings.TrimSuffix(h.Address.String(), ":"+defaultPort)
	switch {
	case !h.Compatible:
		detail += " · " + say.Text("connect.other_version")
	case h.Locked:
		detail += " · " + say.Text("connect.locked")
	}
	name := f.pen.Shorten(h.Name, box.Size().X-20-f.pen.Width(detail, ui.KeyText), ui.KeyText)
	// One of another version can still be clicked, to hear the host's own reason.
	return f.press(box, widget{look: button, text: name + detail, style: ui.KeyText, chosen: h.Compatible})
}
