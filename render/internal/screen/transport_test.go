package screen

import (
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/ui"
)

// remote works a transport by what it says.
type remote struct {
	*Transport
	display
	t       *testing.T
	playing *Playing
}

// newRemote returns one for a match of four.
func newRemote(t *testing.T, d display) *remote {
	t.Helper()
	p := keptPlaying(t)
	p.View.Seats[3].Name, p.View.Seats[4].Name = longName, "Di"
	return &remote{NewTransport(nil), d, t, p}
}

func (r *remote) frame(in input.State) input.Actions {
	keys := settings.Default().Keys
	in.Finger = r.device.Finger
	return r.Update(in, r.window, ui.NewTheme(r.window, r.device, 1, keys.Labels(func(ebiten.Key) string { return "" })), time.Unix(1, 0), r.playing)
}

func (r *remote) area(test func(placed) bool) pixel.Rect {
	r.t.Helper()
	r.frame(input.State{Cursor: input.Nowhere})
	i := slices.IndexFunc(r.form.placed, test)
	if i < 0 {
		r.t.Fatal("there is no such widget")
	}
	return r.form.placed[i].area()
}

func (r *remote) tap(text string) input.Actions {
	r.t.Helper()
	at := r.area(func(p placed) bool { return p.text == text }).Centre()
	r.frame(input.State{Cursor: at, Left: input.Button{Pressed: true, Down: true}})
	return r.frame(input.State{Cursor: at, Left: input.Button{Released: true}})
}

func TestTheTransportIsSoundInEveryLanguageAndOnEveryDisplay(t *testing.T) {
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		r := newRemote(t, phone)
		p := r.playing
		for _, change := range []func(){
			func() {},
			func() {
				p.Clock.Paused, p.Clock.Speed, p.Clock.Last = true, playback.Slowest, 30*3600
				p.Clock.Seek(30 * 1800)
			},
			func() { p.View.Status.Result = game.Result{Ending: game.LastCore, Winner: 1} },
			func() { p.Behind = say.Text("spectating.paused") },
		} {
			change()
			for _, r.display = range append([]display{{pixel.Pt(640, 280), phone.device}}, displays...) {
				for _, r.open = range []bool{false, true} {
					r.frame(input.State{Cursor: input.Nowhere})
					for _, fault := range faultsOf(&r.form, ownText) {
						t.Errorf("at %v, %s", r.window, fault)
					}
				}
			}
		}
	})
}

func TestAFingerReachesEveryButtonOfTheTransport(t *testing.T) {
	for _, d := range []display{phone, widePhone} {
		r := newRemote(t, d)
		r.playing.Behind = "30 s behind the match"
		want := func(text string, a input.Action) {
			t.Helper()
			if got := r.tap(text); got != input.Actions(0).With(a) {
				t.Errorf("at %v, %q presses %b", d.window, text, got)
			}
		}
		for text, a := range map[string]input.Action{"Pause": input.PlayOrPause, "‹ Tick": input.StepBack, "Tick ›": input.StepOn, "−": input.Slower, "+": input.Faster} {
			want(text, a)
		}
		for text, a := range map[string]input.Action{"Di": input.SeeAs1 + 3, "Follow the newest": input.Newest, "Menu": input.Menu, "Chat": input.Chat} {
			r.tap("More")
			if want(text, a); r.open {
				t.Errorf("%q leaves the tray open", text)
			}
		}
		r.tap("More")
		want("Mark »", input.NextMark)
		want("◄ Reverse", input.Reverse)
		if r.frame(input.State{Cursor: pixel.Pt(2, 2), Left: input.Button{Pressed: true, Down: true}}); r.open {
			t.Error("a touch on the field leaves the tray open")
		}
	}
}

func TestAFingerScrubsTheTimeline(t *testing.T) {
	for _, d := range []display{phone, widePhone} {
		r := newRemote(t, d)
		line := r.area(func(p placed) bool { _, is := p.figure.(timeline); return is })
		if r.frame(input.State{Cursor: line.Centre(), Left: input.Button{Pressed: true, Down: true}}); !r.Scrubbing || r.To != 2250 || line.Size().Y < ui.LeastTarget {
			t.Errorf("the middle of %v is tick %d; scrubbing: %t", line, r.To, r.Scrubbing)
		}
		if r.frame(input.State{Cursor: pixel.Pt(line.Min.X, 100), Left: input.Button{Down: true}}); !r.Scrubbing || r.To != 0 {
			t.Errorf("a finger that has strayed to the start is at tick %d", r.To)
		}
		for _, fault := range faultsOf(&r.form) {
			t.Errorf("at %v, %s", r.window, fault)
		}
		if r.frame(input.State{Cursor: input.Nowhere}); r.Scrubbing {
			t.Error("it is scrubbed by a finger that has lifted")
		}
	}
}
