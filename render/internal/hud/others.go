package hud

import (
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
)

var (
	followings = [...]explanation{
		online.Linear: {"Linear", "Others' units are drawn a little in the past, on a straight line between two known places."},
		online.Spline: {"Spline", "Others' units are drawn a little in the past, on a curve that matches their speed at each end."},
		online.Route:  {"Route", "Others' units are drawn a little in the past, along the way that they must have walked."},
		online.Reckon: {"Dead reckoning", "Others' units are drawn in the present, by a guess from their last known course."},
	}
	mendings = [...]explanation{
		predict.MendAuto:        {"Auto", "Each wrong guess is put right in the way that suits it: a jump, a spline or second-order."},
		predict.MendJump:        {"Jump", "A unit that was guessed wrong is put on its new course at once."},
		predict.MendSpline:      {"Spline", "A unit that was guessed wrong blends onto its new course along a curve."},
		predict.MendSecondOrder: {"Second-order", "Blends onto the new course, and carries on any acceleration too. It suits a Dash."},
	}
)

const switchPitch = 23

// others is the foot of the netcode card: how other players' units are drawn,
// and whether the host tests shots against that.
type others struct {
	following online.Following
	mending   predict.Mending
	lagComp   bool
}

var otherButtons = [...]placed{
	keyButton(input.NextFollowing, 4, cornerHeight, netcodeWidth-8, switchPitch-3),
	keyButton(input.NextMending, 4, cornerHeight+switchPitch, netcodeWidth-8, switchPitch-3),
}

// buttons has one for mending only while there are guesses to mend.
func (o others) buttons() []placed {
	if o.following == online.Reckon {
		return otherButtons[:]
	}
	return otherButtons[:1]
}

func (o others) height() float64 { return switchPitch*float64(len(o.buttons())) + 19 }

func (o others) draw(p pen) {
	const left, right = inset + 2, netcodeWidth - inset - 2
	rows := [...]struct{ name, value string }{{"Others", followings[o.following].title}, {"Mending", mendings[o.mending].title}}
	for i, b := range o.buttons() {
		y := b.rect.Centre().Y
		p.worded(b, "", false)
		p.Text(left, y, rows[i].name, small)
		room := right - p.Width(p.Labels[b.Action], smallValue) - left - 58
		p.Text(left+54, y, p.Shorten(rows[i].value, room, smallValue), smallValue)
	}
	y, name, words, style := cornerHeight+o.height()-12, "Lag comp.", "off on this host", smallValue.In(palette.Smooth)
	if o.lagComp && o.following == online.Reckon {
		words = "none if reckoning"
	} else if o.lagComp {
		name, words, style = "Lag compensation", "on", smallValue.In(palette.Predicted)
	}
	p.Text(left, y, name, small)
	p.TextBefore(right, y, words, style)
}
