package screen

import (
	"cmp"
	"errors"
	"strings"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/ui"
)

// The most characters in a list of join strings, and in a password.
const maxAddress, maxPassword = 1024, 128

// The size of the multiplayer pages, and of their controls.
const wideWidth, wideHeight, controlHeight = 900, 510, 36

const defaultPort = "7777"

// Login is where to play with others, and as whom. For a [Share], Address is what to listen on.
type Login struct{ Address, Name, Password string }

// connect is the page that joins a host or opens one. It outlasts its visits, to keep what was typed.
type connect struct {
	name, address, password, port, secret textField

	passwordFor string // the address that the password is meant for; empty until there is one

	home   string // the one host that can be joined, if there is only one
	locked bool   // a host has wanted a password

	nearby nearby

	asked   Request // Join or Share, while that is under way
	login   Login
	failure string
}

func newConnect(saved *settings.Settings) connect {
	c := connect{
		name: textField{limit: lobby.MaxName}, address: textField{limit: maxAddress}, port: textField{limit: maxAddress},
		password: textField{limit: maxPassword, secret: true}, secret: textField{limit: maxPassword, secret: true},
	}
	c.name.set(saved.Name)
	c.address.set(saved.Recent[0])
	return c
}

// ShowConnect puts up the multiplayer page.
func (s *Screens) ShowConnect() {
	s.connect.asked, s.connect.failure = Nothing, ""
	s.push(&s.connect)
}

// ShowWayIn puts up the page that led to the session that has just been left.
func (s *Screens) ShowWayIn() {
	wasOnline := s.online != nil
	if s.ShowTitle(); wasOnline {
		s.ShowConnect()
	}
}

// ShowFailure says why what was asked for did not start.
func (s *Screens) ShowFailure(err error) {
	c := &s.connect
	if c.asked == Nothing {
		s.stack = []page{&trouble{heading: say.Text("connect.not_started"), reason: reasonFor(err), next: Leave}}
		return
	}
	c.asked, c.failure = Nothing, reasonFor(err)
	if errors.Is(err, client.ErrPassword) {
		if c.locked = true; c.home != "" && c.login.Password == "" {
			c.failure = "" // to be asked for it is no failure
		}
		c.password.set("")
		s.form.focusOn(&c.password)
	}
}

// SetName fills in the player's name, without saving it.
func (s *Screens) SetName(name string) { s.connect.name.set(name) }

// SetLogin fills in the page with a host that was joined before there was a window.
func (s *Screens) SetLogin(login Login) {
	c := &s.connect
	c.address.set(login.Address)
	c.password.set(login.Password)
	c.login, c.passwordFor = login, c.address.String()
}

// joinAgain asks for the host that was joined last, with the same password.
func (s *Screens) joinAgain() Request {
	s.ShowTitle()
	s.ShowConnect()
	c := &s.connect
	c.asked, c.login.Address, c.login.Name = Join, cmp.Or(c.home, c.login.Address), c.name.String()
	return Join
}

// Login returns what the last [Join] or [Share] was for.
func (s *Screens) Login() Login { return s.connect.login }

// The widths of the part for joining, and of the player's name with its heading.
const connectColumn, nameWidth = 500, 300

func (c *connect) show(s *Screens, f *form) Request {
	if c.asked != Nothing {
		return c.wait(f)
	}
	if c.home != "" {
		return c.homePart(s, f)
	}
	page := f.page("connect", wideWidth, accent)
	f.focusAmong(&c.address, &c.password, &c.port, &c.secret, &c.name)
	page.space(-2)
	title, name := page.split(1-nameWidth/page.width, 560)
	f.text(title.row(f.reach(controlHeight)), say.Text("connect.title"), pageTitle, left)
	before := c.name.String()
	if nameField(f, name.control(controlHeight), &c.name); c.name.String() != before {
		s.store.Name = c.name.String()
	}
	page.join(title, name)
	page.space(rowGap)

	// Enter in the host's fields must not reach the button that joins.
	open := f.submitted(&c.port) || f.submitted(&c.secret)
	joining, hosting := page.split(connectColumn/836.0, 760)
	joining.well(palette.Color{}, func(in *flow) { c.joinPart(in, s.store.Recent.List()) })
	hosting.well(palette.Color{}, func(in *flow) { open = c.hostPart(in, joining.y) || open })
	if page.join(joining, hosting); open {
		c.ask(Share, cmp.Or(c.port.String(), defaultPort), &c.secret)
	}

	page.foot()
	c.showFailure(s, page)
	row := page.control(40)
	if f.button(cutLeft(&row, 140), say.Text("common.back")) || f.back() {
		s.pop()
	}
	return c.asked
}

// showFailure writes it at the foot of the page or, if there is no room there, on a page of its own.
func (c *connect) showFailure(s *Screens, page *flow) {
	const most = 4
	if len(page.form.wrap(c.failure, page.width, ui.Label)) > most {
		s.push(&trouble{heading: say.Text("connect.failed"), reason: c.failure})
		c.failure = ""
	}
	page.words(c.failure, ui.Label.In(palette.Alert), left)
}

// named is a field with its name to the left.
func (f *form) named(row pixel.Rect, name string, t *textField, hint string) {
	f.text(cutLeft(&row, f.pen.Width(name, ui.Heading)+columnGap), name, ui.Heading, left)
	f.field(row, t, hint)
}

// nameField is the player's name, which on a wide page takes nameWidth at the top right.
func nameField(f *form, row pixel.Rect, name *textField) {
	f.named(row, say.Text("connect.your_name"), name, say.Text("connect.player"))
}

func (c *connect) joinPart(in *flow, recent []string) {
	f := in.form
	in.words(say.Text("connect.join_a_host"), ui.Title, left)
	in.caption(say.Text("connect.address"))
	f.field(in.control(controlHeight), &c.address, say.Text("connect.address_hint"))
	c.keepPasswordToItsHost()
	in.caption(say.Text("connect.password"))
	row, before := in.control(controlHeight), string(c.password.text)
	button := cutRight(&row, min(160, 0.33*in.width))
	if f.field(row, &c.password, say.Text("connect.password_hint")); string(c.password.text) != before {
		c.passwordFor = c.address.String()
	}
	join := f.primary(button, say.Text("connect.join"), c.address.String() == "")

	near, past := in.split(0.66, 440)
	if address := cmp.Or(c.nearby.list(near), recentList(past, recent)); address != "" {
		if address != c.address.String() {
			c.password.set("") // even one that was typed before any address
		}
		c.address.set(address)
		join = true
	}
	in.join(near, past)
	if join {
		c.passwordFor = c.address.String()
		c.ask(Join, c.address.String(), &c.password)
	}
}

// recentList returns the host that was clicked, if one was.
func recentList(c *flow, recent []string) (clicked string) {
	c.caption(say.Text("connect.recent"))
	if len(recent) == 0 {
		c.words(say.Text("connect.no_recent"), ui.Label, left)
	}
	for _, host := range recent {
		if c.form.small(hostRow(c), hostTitle(host)) {
			clicked = host
		}
	}
	return clicked
}

// hostRow returns the next row of a list of hosts.
func hostRow(c *flow) pixel.Rect {
	box := c.control(30)
	c.space(-4)
	return box
}

// keepPasswordToItsHost forgets the password once the address is no longer the one that it was typed for.
func (c *connect) keepPasswordToItsHost() {
	if c.passwordFor != "" && c.passwordFor != c.address.String() {
		c.password.set("")
		c.passwordFor = ""
	}
}

// hostPart reports whether its button was pressed. If it lies beside a part that ends at some height, it does too.
func (c *connect) hostPart(in *flow, bottom float64) bool {
	const padding = 12
	f := in.form
	in.words(say.Text("connect.host_here"), ui.Title, left)
	in.caption(say.Text("connect.port"))
	f.field(in.control(controlHeight), &c.port, defaultPort)
	in.caption(say.Text("connect.password"))
	f.field(in.control(controlHeight), &c.secret, say.Text("connect.secret_hint"))
	in.words(say.Text("connect.about_hosting"), ui.Label, left)
	in.y = max(in.y, bottom-rowGap-padding-f.reach(40))
	return f.button(in.control(40), say.Text("connect.open"))
}

func (c *connect) ask(r Request, address string, password *textField) {
	c.asked, c.failure = r, ""
	c.login = Login{Address: address, Name: c.name.String(), Password: string(password.text)}
}

// wait stands in for the page until the host has answered.
func (c *connect) wait(f *form) Request {
	heading, detail := say.Text("connect.connecting"), hostTitle(c.login.Address)
	if c.asked == Share {
		heading, detail = say.Text("connect.opening"), say.Text("connect.opening_on", c.login.Address)
	}
	page := f.prompt(460, accent, palette.Text, heading, detail)
	page.space(-rowGap)
	f.pulse(page.row(20).Centre(), accent)
	row := page.control(40)
	if f.button(pixel.Box(row.Centre().X-70, row.Min.Y, 140, row.Size().Y), say.Text("common.cancel")) || f.back() {
		c.asked = Nothing
		return Abort
	}
	return Nothing
}

// hostTitle returns a list of addresses, links or join strings, without their keys and codes.
func hostTitle(list string) string {
	hosts := strings.Split(list, ",")
	for i, host := range hosts {
		host, _ = lobby.CutInvite(strings.TrimSpace(host[strings.IndexByte(host, '@')+1:]))
		if _, rest, link := strings.Cut(host, "://"); link {
			host = strings.TrimSuffix(rest, "/")
		}
		hosts[i] = host
	}
	return strings.Join(hosts, ", ")
}
