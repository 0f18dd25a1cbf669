package screen

import (
	"math"
	"strconv"
	"testing"

	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

// roll is a page that is far taller than a phone.
type roll struct {
	pressed []string
	volume  float64
	rows    float64 // by which its list has been scrolled
	name    textField
}

func (p *roll) show(_ *Screens, f *form) Request {
	c := f.page("roll", 600, accent)
	p.volume = f.slider(c.control(30), p.volume)
	list := c.row(60)
	f.text(list, "list", itemTitle, left)
	p.rows += f.scrolled(list, 20)
	for i := range 40 {
		if text := strconv.Itoa(i); f.button(c.control(30), text) {
			p.pressed = append(p.pressed, text)
		}
	}
	f.focusAmong(&p.name)
	f.field(c.control(30), &p.name, "name")
	if c.foot(); f.button(c.control(30), "foot") {
		p.pressed = append(p.pressed, "foot")
	}
	return Nothing
}

func unroll(t *testing.T) (*user, *roll) {
	t.Helper()
	u, p := newUser(t, "", Match{}), &roll{name: textField{limit: 9}}
	u.use(phone)
	u.push(p)
	return u, p
}

// last returns the widget with some text, as it was put in the last frame.
func (u *user) last(text string) placed {
	u.t.Helper()
	for _, p := range u.form.placed {
		if p.text == text {
			return p
		}
	}
	u.t.Fatalf("%q is not on the page", text)
	return placed{}
}

func (u *user) rest(frames int) {
	for range frames {
		u.touch(pixel.Pt(-1, -1), input.Button{})
	}
}

func TestADragScrollsThePageAndPressesNothing(t *testing.T) {
	u, p := unroll(t)
	from, foot := u.at("5"), u.at("foot")
	u.swipe(from, pixel.Pt(0, -200), 30)
	u.rest(30)
	if moved := u.last("5").area().Centre().Y - from.Y; math.Abs(moved+200) > 1 || len(p.pressed) > 0 || u.at("foot") != foot {
		t.Errorf("the page moved %.0f and the foot to %v, and %q was pressed", moved, u.at("foot"), p.pressed)
	}
	u.wantSound()
}

func TestAFingerThatStraysALittleStillTaps(t *testing.T) {
	u, p := unroll(t)
	u.swipe(u.at("2"), pixel.Pt(3, slop-1), 0)
	if u.tap("39"); len(p.pressed) != 2 {
		t.Errorf("pressed %q", p.pressed)
	}
	if u.touch(u.at("39"), input.Button{}); u.last("39").hovered {
		t.Error("a lifted finger hovers")
	}
}

func TestAFlickGlidesUntilItIsTouched(t *testing.T) {
	u, p := unroll(t)
	from := u.at("5")
	u.swipe(from, pixel.Pt(0, -200), 0)
	u.rest(10)
	u.touch(pixel.Pt(180, 300), input.Button{Pressed: true, Down: true})
	u.touch(pixel.Pt(180, 300), input.Button{Released: true})
	stopped := u.last("5").area().Centre().Y
	if u.rest(30); from.Y-stopped < 280 || u.last("5").area().Centre().Y != stopped || len(p.pressed) > 0 {
		t.Errorf("it went from %.0f to %.0f and then %v, and %q was pressed", from.Y, stopped, u.last("5").area(), p.pressed)
	}
}

func TestWhatHasScrolledUnderTheFootCannotBePressed(t *testing.T) {
	u, p := unroll(t)
	foot := u.at("foot")
	u.frame(input.State{Wheel: (foot.Y - u.last("20").area().Centre().Y) / wheelPitch})
	if u.tap("foot"); !u.last("20").area().Contains(foot) || len(p.pressed) != 1 {
		t.Errorf("with 20 at %v, a tap at %v pressed %q", u.last("20").area(), foot, p.pressed)
	}
}

func TestASliderTakesADragAcrossAndLeavesOneUpward(t *testing.T) {
	u, p := unroll(t)
	middle, row := u.find(func(p placed) bool { return p.look == slider }), u.at("0")
	u.swipe(middle, pixel.Pt(170, -30), 0)
	if p.volume != 1 || u.at("0") != row {
		t.Errorf("a drag across set %.2f, and moved a row from %v to %v", p.volume, row, u.at("0"))
	}
	u.swipe(middle, pixel.Pt(0, -30), 30)
	if p.volume != 1 || u.at("0") == row {
		t.Errorf("a drag upward set %.2f, and left a row at %v", p.volume, u.at("0"))
	}
}

func TestAListOnAPageScrollsInPlaceOfThePage(t *testing.T) {
	u, p := unroll(t)
	list := u.at("list")
	u.swipe(list, pixel.Pt(0, -100), 30)
	if math.Abs(p.rows+5) > 0.01 || u.last("list").area().Centre() != list {
		t.Errorf("the list moved %.2f rows, and is at %v", p.rows, u.last("list").area())
	}
}

func TestTheFieldStaysInSightWhenTheKeyboardTakesTheWindow(t *testing.T) {
	u, p := unroll(t)
	u.use(widePhone)
	u.page()
	u.window.Y = 150
	u.page()
	if field := u.last("name"); !within(field.area(), field.clip) {
		t.Errorf("the field is at %v, and the page shows %v", field.area(), field.clip)
	}
	if u.tap("foot"); len(p.pressed) != 1 {
		t.Error("the foot is out of reach")
	}
}
