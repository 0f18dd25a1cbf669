package hud

import (
	"fmt"
	"time"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// worryingSilence is longer than any gap that loss and jitter leave between snapshots.
const worryingSilence = time.Second

// notice is a warning about the link, at the top of the screen.
type notice struct {
	headline, detail string
	colour           palette.Color
}

// noticeFor returns the most pressing notice, if there is one.
func noticeFor(s *State) (notice, bool) {
	switch silence := s.View.Stats.Silence; {
	case s.Refused:
		return notice{"Order not sent", "too many are waiting", palette.Alert}, true
	case s.CutFor > 0:
		return notice{"Link cut", fmt.Sprintf("back in %.1f s", s.CutFor.Seconds()), palette.Alert}, true
	case silence > worryingSilence:
		return notice{"Host silent", fmt.Sprintf("for %.1f s", silence.Seconds()), palette.Smooth}, true
	}
	return notice{}, false
}

func (n notice) Size(p *ui.Pen) pixel.Point {
	return pixel.Pt(p.Width(n.headline, ui.Value)+p.Width(n.detail, ui.Body)+56, 36)
}

func (n notice) Draw(p *ui.Pen, size pixel.Point) {
	p.Plate(pixel.Rect{Max: size}, 7, palette.Panel.Mix(n.colour, 0.12), n.colour)
	p.Sprite(&p.Batch.Atlas.Glow, 18, 18, 14, n.colour.Light(0.6))
	p.Sprite(&p.Batch.Atlas.Disc, 18, 18, 4, n.colour)
	x := p.Text(32, 18, n.headline, ui.Value.In(n.colour))
	p.Text(x+10, 18, n.detail, ui.Body)
}
