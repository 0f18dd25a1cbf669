package hud

import (
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

var (
	followings = [...]explanation{
		online.Linear: {"others.linear", "others.linear_about"},
		online.Spline: {"others.spline", "others.spline_about"},
		online.Route:  {"others.route", "others.route_about"},
		online.Reckon: {"others.reckon", "others.reckon_about"},
	}
	mendings = [...]explanation{
		predict.MendAuto:        {"others.auto", "others.auto_about"},
		predict.MendJump:        {"others.jump", "others.jump_about"},
		predict.MendSpline:      {"others.blend", "others.blend_about"},
		predict.MendSecondOrder: {"others.second_order", "others.second_order_about"},
	}
)

// others is the foot of the netcode card: how other players' units are drawn,
// and whether the host tests shots against that.
type others struct {
	following online.Following
	mending   predict.Mending
	lagComp   bool

	first pixel.Rect // the upper button
	pitch float64
}

// buttons has one for mending only while there are guesses to mend.
func (o others) buttons() []placed {
	buttons := []placed{{Button: For(input.NextFollowing), rect: o.first}}
	if o.following == online.Reckon {
		buttons = append(buttons, placed{Button: For(input.NextMending), rect: o.first.Add(pixel.Pt(0, o.pitch))})
	}
	return buttons
}

// foot returns where the buttons end.
func (o others) foot() float64 { return o.first.Min.Y + o.pitch*float64(len(o.buttons())) }

func (o others) draw(p pen, left, right float64) {
	rows := [...]struct{ name, value say.ID }{{"others.others", followings[o.following].title}, {"others.mending", mendings[o.mending].title}}
	for i, b := range o.buttons() {
		y, name, value := b.rect.Centre().Y, say.Text(rows[i].name), say.Text(rows[i].value)
		if p.Touch {
			p.face(b.seamed(), false)
			p.Text(left, y-8, name, small)
			p.Text(left, y+8, value, ui.Value)
			continue
		}
		p.worded(b, "", false)
		p.Text(left, y, name, small)
		room := right - p.Width(p.Labels[b.Action], smallValue) - left - 58
		p.Text(left+54, y, p.Shorten(value, room, smallValue), smallValue)
	}
	name, words, style := say.Text("others.lag_comp_short"), say.Text("others.lag_comp_off"), smallValue.In(palette.Smooth)
	if o.lagComp && o.following == online.Reckon {
		words = say.Text("others.lag_comp_none")
	} else if o.lagComp {
		name, words, style = say.Text("others.lag_comp"), say.Text("others.lag_comp_on"), smallValue.In(palette.Predicted)
	}
	if p.Touch {
		p.Text(left, o.foot()+11, say.Text("others.lag_comp"), small)
		p.Text(left, o.foot()+26, words, style)
		return
	}
	p.Text(left, o.foot()+7, name, small)
	p.TextBefore(right, o.foot()+7, words, style)
}
