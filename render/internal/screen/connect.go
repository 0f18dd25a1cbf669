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
	failure wrapped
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
	s.connect.asked, s.connect.failure = Nothing, wrapped{}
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
			c.failure = wrapped{} // to be asked for it is no failure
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

const connectColumn = 500 // the width of the part for joining

func (c *connect) show(s *Screens, f *form) Request {
	if c.asked != Nothing {
		return c.wait(f)
	}
	if c.home != "" {
		return c.homePart(s, f)
	}
	f.card(wideWidth, wideHeight, accent, middle)
	f.text(pixel.Box(inset, 18, 300, 34), say.Text("connect.title"), pageTitle, left)
	f.focusAmong(&c.address, &c.password, &c.port, &c.secret, &c.name)
	before := c.name.String()
	if nameField(f, &c.name); c.name.String() != before {
		s.store.Name = c.name.String()
	}

	c.hostPart(f)
	c.joinPart(f, s.store.Recent.List())

	c.showFailure(s, f)
	if f.button(pixel.Box(inset, wideHeight-inset-40, 140, 40), say.Text("common.back")) || f.back() {
		s.pop()
	}
	return c.asked
}

// showFailure writes it at the foot of the page or, if there is no room there, on a page of its own.
func (c *connect) showFailure(s *Screens, f *form) {
	const x, y, pitch, most = inset + 160, wideHeight - inset - 20, 18, 4
	const width = wideWidth - inset - x
	lines := c.failure.lines(f.pen, width, ui.Label)
	if len(lines) > most {
		s.push(&trouble{heading: say.Text("connect.failed"), reason: wrapped{text: c.failure.text}})
		c.failure = wrapped{}
		return
	}
	for i, line := range lines {
		f.text(pixel.Box(x, y+pitch*(float64(i)-float64(len(lines))/2), width, pitch), line, ui.Label.In(palette.Alert), left)
	}
}

// entry is a field under its heading.
func (f *form) entry(x, y, width float64, heading string, t *textField, hint string) {
	f.text(pixel.Box(x, y, width, 20), heading, ui.Heading, left)
	f.field(pixel.Box(x, y+22, width, controlHeight), t, hint)
}

// nameField is the player's name, at the top right of a wide page.
func nameField(f *form, name *textField) {
	const width = 220
	f.text(pixel.Box(wideWidth-inset-width-112, 18, 100, controlHeight), say.Text("connect.your_name"), ui.Heading, right)
	f.field(pixel.Box(wideWidth-inset-width, 18, width, controlHeight), name, say.Text("connect.player"))
}

func (c *connect) joinPart(f *form, recent []string) {
	const x, width = inset + 16, connectColumn - 32
	f.put(pixel.Box(inset, 70, connectColumn, 350), widget{look: well})
	f.text(pixel.Box(x, 82, width, 28), say.Text("connect.join_a_host"), ui.Title, left)
	f.entry(x, 116, width, say.Text("connect.address"), &c.address, say.Text("connect.address_hint"))
	c.keepPasswordToItsHost()
	before := string(c.password.text)
	if f.entry(x, 182, width-172, say.Text("connect.password"), &c.password, say.Text("connect.password_hint")); string(c.password.text) != before {
		c.passwordFor = c.address.String()
	}
	join := f.primary(pixel.Box(x+width-160, 204, 160, controlHeight), say.Text("connect.join"), c.address.String() == "")

	const nearbyWidth = 300
	address := c.nearby.list(f, pixel.Box(x, 250, nearbyWidth, 160))
	if address = cmp.Or(recentList(f, pixel.Box(x+nearbyWidth+12, 250, width-nearbyWidth-12, 160), recent), address); address != "" {
		if address != c.address.String() {
			c.password.set("") // even one that was typed before any address
		}
		c.address.set(address)
		join = true
	}
	if join {
		c.passwordFor = c.address.String()
		c.ask(Join, c.address.String(), &c.password)
	}
}

// recentList returns the host that was clicked, if one was.
func recentList(f *form, box pixel.Rect, recent []string) (clicked string) {
	x, y, width := box.Min.X, box.Min.Y, box.Size().X
	f.text(pixel.Box(x, y, width, 20), say.Text("connect.recent"), ui.Heading, left)
	if len(recent) == 0 {
		f.text(pixel.Box(x, y+22, width, 24), say.Text("connect.no_recent"), ui.Label, left)
	}
	for i, host := range recent {
		if f.small(hostRow(box, i), hostTitle(host)) {
			clicked = host
		}
	}
	return clicked
}

// hostRow returns the ith row of a list of hosts, below its heading.
func hostRow(list pixel.Rect, i int) pixel.Rect {
	return pixel.Box(list.Min.X, list.Min.Y+22+34*float64(i), list.Size().X, 30)
}

// keepPasswordToItsHost forgets the password once the address is no longer the one that it was typed for.
func (c *connect) keepPasswordToItsHost() {
	if c.passwordFor != "" && c.passwordFor != c.address.String() {
		c.password.set("")
		c.passwordFor = ""
	}
}

func (c *connect) hostPart(f *form) {
	const edge = inset + connectColumn + 16
	const x, width = edge + 16, wideWidth - inset - edge - 32
	f.put(pixel.Box(edge, 70, width+32, 350), widget{look: well})
	f.text(pixel.Box(x, 82, width, 28), say.Text("connect.host_here"), ui.Title, left)
	f.entry(x, 116, width, say.Text("connect.port"), &c.port, defaultPort)
	f.entry(x, 182, width, say.Text("connect.password"), &c.secret, say.Text("connect.secret_hint"))
	f.paragraph(x, 256, width, f.pen.Wrap(say.Text("connect.about_hosting"), width*wrapShare, ui.Label), ui.Label)
	if f.button(pixel.Box(x, 364, width, 40), say.Text("connect.open")) || f.submitted(&c.port) || f.submitted(&c.secret) {
		c.ask(Share, cmp.Or(c.port.String(), defaultPort), &c.secret)
	}
}

func (c *connect) ask(r Request, address string, password *textField) {
	c.asked, c.failure = r, wrapped{}
	c.login = Login{Address: address, Name: c.name.String(), Password: string(password.text)}
}

// wait stands in for the page until the host has answered.
func (c *connect) wait(f *form) Request {
	const width = 460
	heading, detail := say.Text("connect.connecting"), hostTitle(c.login.Address)
	if c.asked == Share {
		heading, detail = say.Text("connect.opening"), say.Text("connect.opening_on", c.login.Address)
	}
	f.dialog(width, 196, accent, palette.Text, heading, detail)
	f.pulse(pixel.Pt(width/2, 104), accent)
	if f.button(pixel.Box(width/2-70, 132, 140, 40), say.Text("common.cancel")) || f.back() {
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
