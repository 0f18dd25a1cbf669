package hud

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say/saytest"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/net/pace"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
	"example.com/headstart/render/internal/ui"
)

// monitor is a window, and whether it is worked by a finger.
type monitor struct {
	size   pixel.Point
	finger bool
}

var monitors = []monitor{
	{pixel.Pt(1280, 720), false}, {pixel.Pt(720, 480), false},
	{pixel.Pt(360, 640), true}, {pixel.Pt(640, 360), true}, {pixel.Pt(430, 932), true}, {pixel.Pt(932, 430), true},
	{pixel.Pt(820, 1180), true}, {pixel.Pt(1180, 820), true},
}

func (m monitor) arrange(s *State) ui.Theme {
	s.Device.Finger = m.finger
	return s.Arrange(m.size)
}

// longName is a player's own, and so may be cut short.
const longName = "Wilhelmina Wollstonecraft"

// midMatch returns an ordinary match of four with its army selected, and its figures at their widest.
func midMatch(t *testing.T, kinds *game.Kinds) *State {
	t.Helper()
	terrain, err := game.NewTerrain(24, 16, nil)
	if err != nil {
		t.Fatal(err)
	}
	v := &online.View{Player: 1, Planned: game.Economy{Queued: game.MaxQueue}, Rules: &game.Rules{
		Terrain: terrain, Kinds: kinds, TickRate: game.DefaultTickRate, SupplyCap: 250,
		Starts: make([]game.Vec, game.MaxPlayers), Wells: make([]game.Vec, game.MaxWells),
	}}
	s := &State{
		Layout: &Layout{}, View: v, Calm: true, HasCore: true, Selection: &selection.Selection{}, Groups: &selection.Groups{},
		Cursor: input.Nowhere, Now: time.Unix(1, 0),
	}
	for _, kind := range slices.Sorted(slices.Values(kinds.All())) {
		v.Units = append(v.Units, online.Unit{ID: game.UnitID(kind + 1), Player: 1, Kind: kind, Hull: kinds.Stats(kind).Hull})
	}
	v.Elapsed, v.OwnTick, v.RemoteTick, v.Predicting, v.Following = game.TimeLimit, 28800, 28800, true, online.Route
	v.Status.Economy, v.Status.Scores = game.Economy{Energy: 999, Income: 28, Supply: 250}, [...]game.Score{0, 1000, 888, 888, 888}
	v.Stats = client.Stats{RoundTrip: time.Second, Response: time.Second, ResponseFrames: 60, Corrections: client.Corrections{Accepted: 999, Smooth: 999, Hard: 999}}
	v.Seats[2].Name = longName
	s.Labels = input.DefaultKeymap().Labels(func(k ebiten.Key) string { return map[ebiten.Key]string{ebiten.KeyPeriod: "."}[k] })
	s.Selection.All(v)
	s.Ability = new(casting.Roster).Choose(v, s.Selection, false)
	s.Recall = casting.Stock{Kind: game.Core, Units: 1, Ready: 1}
	return s
}

// situations returns ways to change [midMatch], which between them show all that the standing panels can.
func situations() map[string]func(*State) {
	all := map[string]func(*State){
		"an army":          func(*State) {},
		"nothing selected": func(s *State) { s.Selection.Clear() },
		"the Core":         func(s *State) { s.Selection.Core(s.View) },
		"an enemy": func(s *State) {
			s.Selection.Clear()
			s.View.Units[0].Player, s.Selection.Inspected = 2, s.View.Units[0].ID
		},
		"a group":          func(s *State) { s.Groups.Store(1, s.Selection, s.View, false) },
		"a sandbox":        func(s *State) { s.Calm, s.HasCore, s.View.Rules.Starts, s.View.Rules.Wells = false, false, nil, nil },
		"a duel":           func(s *State) { s.View.Rules.Starts = s.View.Rules.Starts[:2] },
		"teams":            func(s *State) { s.View.Rules.Teams, s.View.Status.Out[3] = [...]game.Team{0, 1, 1, 2, 2}, true },
		"a spectator":      func(s *State) { s.View.Watching, s.HasCore, s.Cards = true, false, true },
		"a replay":         func(s *State) { s.View.Watching, s.HasCore, s.Replay = true, false, true },
		"paused alone":     func(s *State) { s.Time = Time{Alone: true, Paused: true, Speed: pace.Slowest} },
		"slowed":           func(s *State) { s.Time, s.Cards = Time{Alone: true, Speed: pace.Slowest}, true },
		"slowed, aiming":   func(s *State) { s.Time, s.Aim = Time{Alone: true, Speed: pace.Slowest}, game.Patrol },
		"paused by you":    func(s *State) { s.View.Pause = client.Pause{By: 1, Left: time.Minute} },
		"paused by others": func(s *State) { s.View.Pause = client.Pause{By: 2, Left: time.Minute} },
		"a pause ending":   func(s *State) { s.View.Pause = client.Pause{By: 2, Left: time.Second} },
		"a cut link":       func(s *State) { s.CutFor = time.Second },
		"a silent host":    func(s *State) { s.View.Stats.Silence, s.View.Stats.Loss = time.Minute, 1 },
		"a long link":      func(s *State) { s.Link.RTT = time.Second },
		"redialling":       func(s *State) { s.View.Redialling, s.View.Predicting = true, false },
		"no order yet": func(s *State) {
			s.Cards, s.View.Stats, s.View.Predicting, s.View.Sync.LagComp = true, client.Stats{}, false, true
		},
	}
	for _, open := range []bool{false, true} {
		all[fmt.Sprint("a wrecked link, open ", open)] = func(s *State) {
			s.Link = link.Conditions{RTT: time.Second, Jitter: 100 * time.Millisecond, Loss: 0.5}
			s.Cards, s.View.Stats.WebSocket, s.View.Following = open, true, online.Reckon
		}
	}
	for i := range followings {
		all[fmt.Sprint("following ", i)] = func(s *State) { s.Cards, s.View.Following = true, online.Following(i) }
		all[fmt.Sprint("mending ", i)] = func(s *State) {
			s.Cards, s.View.Following, s.View.Mending, s.View.Sync.LagComp = true, online.Reckon, predict.Mending(i), true
		}
	}
	for i, economy := range []game.Economy{{}, {Queued: 1}, {Queued: 1, Ready: 1, Queue: [game.MaxQueue]game.Kind{game.Bulwark}}} {
		all[fmt.Sprint("production ", i)] = func(s *State) { s.Selection.Core(s.View); s.View.Planned, s.View.Status.Economy = economy, economy }
	}
	for _, aim := range []game.Verb{game.AttackMove, game.Patrol, game.Rally} {
		all[fmt.Sprint("aiming ", aim)] = func(s *State) { s.Aim = aim }
	}
	for i, r := range []Refusal{
		TooManyOrders, QueueFull, TooManyWaypoints, NothingSelected, HostLocked, OnlyWatching, StillPlaying, NoTruth, NotReckoning,
		InstrumentsClosed, OnlyAlone, NoPausesLeft, NotYoursToPause, NoHostToPause,
	} {
		all[fmt.Sprint("refusal ", i)] = func(s *State) { s.Refused = r }
	}
	for step := range tryCasting + 1 {
		all[fmt.Sprint("hint ", step)] = func(s *State) { s.Hint = Hint{steps: []hintStep{step}, until: s.Now.Add(time.Minute)} }
	}
	for kind := alert.UnitsAttacked; kind <= alert.Snagged; kind++ {
		all[fmt.Sprint("alert ", kind)] = func(s *State) {
			s.Alerts = []alert.Alert{{Kind: kind, Player: 2, Why: game.NoWay, Placed: true, At: s.Now}, {Kind: kind, Player: 3, Why: game.QueueFull, At: s.Now}}
		}
	}
	for _, kind := range game.BuiltinKinds().Army() {
		all[fmt.Sprint("casting ", kind)] = func(s *State) {
			s.Selection.Narrow(s.View, kind, false)
			s.Aim, s.Ability = game.Cast, casting.Stock{Kind: kind, Units: 100, Ready: 100}
		}
		all[fmt.Sprint("teaching ", kind)] = func(s *State) { s.Ability.Kind = kind; s.Hint.Teach(s.Now) }
	}
	for verdict := game.NoCaster; verdict.Valid(); verdict++ {
		for _, byHost := range []bool{false, true} {
			all[fmt.Sprint("denied ", verdict, byHost)] = func(s *State) {
				s.Ability = casting.Stock{Kind: game.Mortar, Units: 1, Verdict: verdict, Wait: 20 * time.Second}
				s.Refused = Denial(s.View.Rules.Kinds, s.Ability, byHost)
			}
		}
	}
	return all
}

var (
	mouseWords = regexp.MustCompile(`(?i)\b(click|press|shift|keys?|esc|F\d+)\b|点击|右键|按住`)
	// unfilled is a message that is missing, or that was given the wrong values.
	unfilled = regexp.MustCompile(`%!|^[a-z]+\.[a-z_]+$`)
)

// inspection goes over layouts, and reads each card once.
type inspection struct {
	*testing.T
	read map[card]bool // nil to read none
}

func (in inspection) check(what string, s *State, m monitor) {
	theme, l := m.arrange(s), s.Layout
	fail := func(format string, values ...any) {
		in.Errorf("%s, at %v: %s", what, m.size, fmt.Sprintf(format, values...))
	}
	for part, r := range l.rects {
		if r.Empty() {
			continue
		}
		if room := l.room.Grow(0.01); !room.Contains(r.Min) || !room.Contains(r.Max) {
			fail("part %d is at %v", part, r)
		}
		if other := slices.IndexFunc(l.rects[:part], func(o pixel.Rect) bool { return !o.Empty() && o.Overlaps(r) }); other >= 0 {
			fail("parts %d and %d overlap", other, part)
		}
		if in.read == nil || in.read[l.cards[part]] {
			continue
		}
		in.read[l.cards[part]] = true
		proof := ui.Prove(pointedAt{card: l.cards[part]}, r.Size(), theme)
		proof.Cut = slices.DeleteFunc(proof.Cut, func(words string) bool { return strings.HasPrefix(words, longName) })
		for _, fault := range proof.Faults() {
			fail("part %d: %s", part, fault)
		}
		for _, line := range proof.Lines {
			if unfilled.MatchString(line.Words) || theme.Touch && mouseWords.MatchString(line.Words) && s.Refused != InstrumentsClosed /* which only a keyboard brings up */ {
				fail("part %d says %q", part, line.Words)
			}
		}
	}
	for i, b := range l.buttons {
		if !theme.Touch || l.rects[b.part].Empty() {
			continue
		}
		if size := b.rect.Size(); min(size.X, size.Y) < ui.LeastTarget-0.01 {
			fail("%+v is only %v", b.Button, size)
		}
		if within := (pixel.Rect{Max: l.rects[b.part].Size()}).Grow(0.01); !within.Contains(b.rect.Min) || !within.Contains(b.rect.Max) {
			fail("%+v leaves its part", b.Button)
		}
		if slices.ContainsFunc(l.buttons[:i], func(o placed) bool { return o.part == b.part && o.rect.Grow(-0.01).Overlaps(b.rect) }) {
			fail("%+v lies over another button", b.Button)
		}
	}
}

func TestEveryStandingPanelFitsEveryWindowInEveryLanguage(t *testing.T) {
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		for _, m := range monitors {
			in := inspection{t, map[card]bool{}}
			for name, change := range situations() {
				s := midMatch(t, game.BuiltinKinds())
				change(s)
				s.readings[0] = new(meter).read(s.View, s.Now)
				in.check(name, s, m)
				for _, b := range slices.Clone(s.Layout.buttons) {
					tip := tooltipFor(s, b.Button, m.finger)
					if tip.title == "" || in.read[tip] {
						continue
					}
					s.Cursor = input.Nowhere
					m.arrange(s)
					if s.Layout.rects[b.part].Empty() {
						continue
					}
					s.Cursor = s.Layout.pixels(b.part, b.rect).Centre()
					if in.check(name+", "+tip.title, s, m); s.Layout.Rect(Tooltip).Empty() || s.Layout.Rect(b.part).Empty() {
						t.Errorf("%s, at %v: the tooltip %q is missing, or hides its button", name, m.size, tip.title)
					}
				}
			}
		}
	})
}

func TestAFingerCanGiveEveryOrderWithTheLargestTableOfUnits(t *testing.T) {
	file, err := os.ReadFile("../../../game/testdata/version1/units.toml")
	if err != nil {
		t.Fatal(err)
	}
	nine := string(file)
	last := nine[strings.LastIndex(nine, "[[unit]]"):strings.Index(nine, "[warden]")]
	kinds, err := game.ParseKinds("ten", []byte(strings.Replace(nine, "[warden]", strings.Replace(last, "Mite", "Midge", 1)+"[warden]", 1)))
	if err != nil {
		t.Fatal(err)
	}
	standing := []input.Action{input.Menu, input.Pause, input.Chat, input.TogglePrediction, input.SelectArmy, input.SelectCore, input.Cancel, input.Group1, input.Group2}
	for i := range game.MaxBuildable {
		standing = append(standing, input.Build(i))
	}
	for _, m := range monitors[2:] {
		s := midMatch(t, kinds)
		s.Alerts = []alert.Alert{{Placed: true, At: s.Now}}
		expect := func(button Button, actions ...input.Action) {
			inspection{T: t}.check("ten kinds", s, m)
			buttons := []Button{button}
			for _, a := range slices.Concat(standing, actions) {
				buttons = append(buttons, For(a))
			}
			for _, b := range buttons {
				if _, there := s.Layout.At(s.Layout.Find(b).Centre()); there != b {
					t.Errorf("at %v, %+v is out of reach", m.size, b)
				}
			}
			if s.Layout.Rect(Toast).Empty() || s.Layout.Rect(Minimap).Empty() {
				t.Errorf("at %v, the alert or the minimap is missing", m.size)
			}
		}
		expect(chipButton, input.AttackMove, input.Stop, input.Hold, input.Patrol, input.Cast, input.NextAbility, input.Recall)
		s.Selection.Core(s.View)
		expect(Button{Role: Queued}, input.Repeat, input.Rally)
	}
}

func TestTheFieldKeepsMostOfTheWindowAndAllOfItsMiddle(t *testing.T) {
	for _, m := range monitors {
		s := midMatch(t, game.BuiltinKinds())
		s.Alerts = []alert.Alert{{Placed: true, At: s.Now}}
		s.Hint.Teach(s.Now)
		m.arrange(s)
		covered, middle := 0.0, pixel.Rect{Min: m.size.Scale(1.0 / 3), Max: m.size.Scale(0.6)}
		for part := range parts {
			r := s.Layout.Rect(part)
			if covered += r.Size().X * r.Size().Y; r.Overlaps(middle) {
				t.Errorf("at %v, part %d is in the middle", m.size, part)
			}
		}
		share := covered / (m.size.X * m.size.Y)
		if t.Logf("at %v, panels cover %.0f%%", m.size, 100*share); share > 0.45 {
			t.Errorf("at %v, that is too much", m.size)
		}
	}
}

func TestTheChipTellsOfAnythingWrongWithTheLink(t *testing.T) {
	for want, change := range map[string]func(*State){
		"48 ms":          func(*State) {},
		"Prediction on":  func(*State) {},
		"Prediction off": func(s *State) { s.View.Predicting = false },
		"WebSocket":      func(s *State) { s.View.Stats.WebSocket = true },
		"12% loss":       func(s *State) { s.View.Stats.Loss = 0.12 },
		"Host silent":    func(s *State) { s.View.Stats.Silence = 2 * time.Second },
		"Redialling":     func(s *State) { s.View.Redialling = true },
		"Link cut":       func(s *State) { s.CutFor = time.Second },
		"400 ms added":   func(s *State) { s.Link.RTT = 400 * time.Millisecond },
		"dded":           func(s *State) { s.Link.Jitter = time.Millisecond },
	} {
		for _, m := range monitors {
			s := midMatch(t, game.BuiltinKinds())
			s.View.Stats = client.Stats{RoundTrip: 48 * time.Millisecond}
			change(s)
			s.readings[0] = new(meter).read(s.View, s.Now)
			theme := m.arrange(s)
			if said := wordsOf(s.Layout, NetChip, theme); !strings.Contains(said, want) {
				t.Errorf("at %v, the chip says %q and not %q", m.size, said, want)
			}
		}
	}
}

func TestTheClockShowsTheLimitOfAMatchThatHasOne(t *testing.T) {
	for _, m := range monitors {
		s := midMatch(t, game.BuiltinKinds())
		if s.View.Elapsed = 192 * time.Second; !strings.Contains(wordsOf(s.Layout, TopBar, m.arrange(s)), "3:12 / 8:00") {
			t.Errorf("at %v, the bar says %q", m.size, wordsOf(s.Layout, TopBar, m.arrange(s)))
		}
		if s.View.Rules.Starts = nil; strings.Contains(wordsOf(s.Layout, TopBar, m.arrange(s)), "8:00 ") {
			t.Errorf("at %v, a scenario has a limit", m.size)
		}
	}
}

// wordsOf returns all that a part says, in reading order, with a space after each word.
func wordsOf(l *Layout, part Part, theme ui.Theme) (said string) {
	lines := ui.Prove(pointedAt{card: l.cards[part]}, l.rects[part].Size(), theme).Lines
	slices.SortStableFunc(lines, func(a, b ui.Line) int {
		return cmp.Or(cmp.Compare(int(a.Box.Max.Y/28), int(b.Box.Max.Y/28)), cmp.Compare(a.Box.Min.X, b.Box.Min.X))
	})
	for _, line := range lines {
		said += strings.TrimSpace(line.Words) + " "
	}
	return said
}

func TestTheLinksCardIsInReachUnderASidewaysBrowsersBars(t *testing.T) {
	s, low := midMatch(t, game.BuiltinKinds()), monitor{pixel.Pt(640, 280), true}
	s.Cards, s.Time.Alone = true, true
	low.arrange(s)
	for _, a := range []input.Action{input.MoreLoss, input.ToggleGraph, input.CutLink, input.SlowDown} {
		if r := s.Layout.Find(For(a)); r.Size().Y < ui.LeastTarget || !(pixel.Rect{Max: low.size}).Contains(r.Max) {
			t.Errorf("%s is at %v", a.Name(), r)
		}
	}
}
