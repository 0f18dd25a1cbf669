package render

import (
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/ui"
)

// keptReplay has a gap, and then the ticks from 4000 to 4500.
const keptReplay = "../game/online/testdata/version1.replay"

// cinema is a shell in virtual time.
type cinema struct {
	*shell
	now time.Time
}

func watchKept(t *testing.T) *cinema {
	t.Helper()
	c := &cinema{atTitle(t), time.Unix(1, 0)}
	c.watch(OpenReplay(keptReplay))
	t.Cleanup(c.closeViewer)
	c.run(noInput)
	return c
}

// run gives each input a frame of a tenth of a second.
func (c *cinema) run(inputs ...input.State) {
	for _, in := range inputs {
		c.now = c.now.Add(100 * time.Millisecond)
		c.update(in, designWindow, ui.Theme{Scale: 1}, c.now)
	}
}

func (c *cinema) wait(d time.Duration) {
	c.run(slices.Repeat([]input.State{noInput}, int(d/(100*time.Millisecond)))...)
}

var (
	endKey   = input.State{Typing: input.Typing{Pressed: input.CaretEnd}}
	enterKey = input.State{Typing: input.Typing{Pressed: input.Submit}}
)

func TestKeysMoveAReplayAndAPageHoldsIt(t *testing.T) {
	c := watchKept(t)
	for i, step := range []struct {
		inputs []input.State
		want   float64
	}{
		{[]input.State{noInput, press(input.PlayOrPause), noInput}, 6},
		{[]input.State{endKey, shift(press(input.StepBack)), press(input.StepBack)}, 4469},
		{[]input.State{press(input.Faster, input.Reverse), noInput}, 4463},
		{[]input.State{press(input.Menu), noInput, noInput, press(input.Cancel)}, 4457},
		{[]input.State{press(input.StepOn), noInput}, 4452},
	} {
		if c.run(step.inputs...); c.viewer.view.OwnTick != step.want {
			t.Fatalf("after step %d it shows tick %v, want %v", i, c.viewer.view.OwnTick, step.want)
		}
	}
	c.run(slices.Repeat([]input.State{{Held: input.Actions(0).With(input.StepOn)}}, 10)...)
	if got := c.viewer.view.OwnTick; got < 4455 {
		t.Errorf("a key that is held came only to tick %v", got)
	}
}

func TestTheTimelineFollowsADragAndTheFieldHearsNothingOfIt(t *testing.T) {
	c := watchKept(t)
	c.run(input.State{Cursor: pixel.Pt(776, 645), Left: input.Button{Pressed: true, Down: true}})
	if tick := c.viewer.clock.Tick(); tick < 2200 || tick > 2300 {
		t.Errorf("a click in the middle went to tick %d", tick)
	}
	c.run(input.State{Cursor: pixel.Pt(1279, 100), Left: input.Button{Down: true}})
	if c.viewer.clock.Tick() != 4500 || c.viewer.selection.gesture.Down() {
		t.Errorf("a drag past its end went to tick %d, or began a box", c.viewer.clock.Tick())
	}
}

func TestAPlayersFogHidesUnitsAndGround(t *testing.T) {
	c := watchKept(t)
	c.run(endKey)
	v := c.viewer
	all, base := len(v.view.Units), v.replay.Rules.Starts[0]
	lit := func() bool { return v.fog.Visible(int(base.X.Tiles()), int(base.Y.Tiles())) }
	if c.run(press(input.SeeAs1 + 1)); v.view.Player != 2 || len(v.view.Units) >= all || lit() {
		t.Errorf("player %d sees %d of %d units, or the other's base", v.view.Player, len(v.view.Units), all)
	}
	if c.run(press(input.SeeAs1+3), press(input.SeeAll)); v.view.Player != 2 || len(v.view.Units) != all || !lit() {
		t.Errorf("the truth has %d of %d units, from the side of %d", len(v.view.Units), all, v.view.Player)
	}
}

func TestAPlayersFogShowsWhatTheyHadExploredByThenAndPlayingOnKeepsIt(t *testing.T) {
	c := watchKept(t)
	v := c.viewer
	width, height := v.replay.Rules.Terrain.Size()
	remembered := func(f *fog.Map) (tiles int) {
		for i := range width * height {
			if x, y := i%width, i/width; f.Explored(x, y) && !f.Visible(x, y) {
				tiles++
			}
		}
		return tiles
	}
	c.run(press(input.SeeAs1), endKey)
	c.wait(2 * time.Second)
	late := remembered(v.fog)
	c.run(input.State{Typing: input.Typing{Pressed: input.CaretHome}})
	if early := remembered(v.fog); early != 0 || late == 0 || late > width*height/2 {
		t.Errorf("%d tiles are explored and out of sight at the start, and %d at the end", early, late)
	}
	c.run(endKey, press(input.TakeCommand))
	if c.settle(enterKey); remembered(c.match.fog) < late*9/10 {
		t.Errorf("a match that goes on from there has %d of those %d", remembered(c.match.fog), late)
	}
}

func TestAJumpToAMarkLooksAtIt(t *testing.T) {
	c := watchKept(t)
	c.wait(time.Second)
	c.run(endKey, press(input.PreviousMark))
	v := c.viewer
	m, _ := v.outline.Next(v.clock.Tick() - 1)
	place, known := v.outline.Place(m)
	if !known || v.clock.Tick() != v.outline.Start(m) || !v.camera.Shows(at(place.X.Tiles(), place.Y.Tiles())) {
		t.Errorf("at tick %d, %+v at %v is out of sight", v.clock.Tick(), m, place)
	}
}

func TestAReplayIsContinuedFromItsEndAndNoFileTakesTheWindowFromThatMatch(t *testing.T) {
	c := watchKept(t)
	give := func(read func() (*online.Replay, error), continuing bool) {
		c.open(read)
		c.continuing = continuing
		c.shelf.Wait()
		c.run(noInput)
	}
	kept, before := func() (*online.Replay, error) { return OpenReplay(keptReplay) }, c.viewer
	if give(func() (*online.Replay, error) { return nil, errors.New("it is damaged") }, false); c.viewer != before || !c.screens.Covering() {
		t.Error("a bad file closed the replay, or was not told of")
	}
	give(kept, true)
	if c.settle(enterKey); c.viewer != nil || c.match == nil || c.match.view.OwnTick < 4500 || c.screens.Covering() {
		t.Fatal("no match goes on from the end of the replay")
	}
	if give(kept, false); c.viewer != nil || c.match == nil {
		t.Error("a file took the window from a match")
	}
}

// A broadcast is fed here a stretch at a time, as a host does, from a file.
func TestASpectatorKeepsUpSeeksBackAndReturns(t *testing.T) {
	whole, err := os.ReadFile(keptReplay)
	launchtest.Check(t, err)
	c, sent := watchKept(t), &client.Replay{Watching: true, Delay: time.Minute, Data: whole[:len(whole)*3/4]}
	c.broadcast = newBroadcast(sent, c.now)
	launchtest.Check(t, c.broadcast.grow(c.now))
	c.watchBroadcast(c.broadcast, c.now)
	v := c.viewer
	keepingUp := func() bool {
		return v.following() && !v.clock.Paused && v.clock.Last-v.clock.Tick() <= v.clock.Rate.Ticks(inHand)
	}
	if c.wait(time.Second); !keepingUp() || v.playing().Behind != "64 s behind the match" {
		t.Errorf("one who comes late is at %+v: %s", v.clock, v.playing().Behind)
	}
	if c.run(shift(press(input.StepBack)), press(input.TakeCommand)); keepingUp() || c.screens.Covering() {
		t.Error("it did not stay back, or offered command of a match that is going on")
	}
	if c.run(press(input.Newest)); !keepingUp() {
		t.Errorf("it did not return: %+v", v.clock)
	}

	// Nothing comes while the players pause.
	if c.wait(10 * time.Second); v.playing().Behind != "Waiting for play to go on" {
		t.Errorf("with nothing left to show, it says %q", v.playing().Behind)
	}

	// The last minute comes all at once, and none of it is skipped.
	before := v.clock.Tick()
	for _, size := range []int{len(whole) - 30, len(whole)} {
		sent.Data = whole[:size]
		launchtest.Check(t, c.broadcast.grow(c.now))
		c.run(noInput)
	}
	if c.wait(time.Second); v.clock.Last != 4500 || v.clock.Tick()-before > game.Tick(2*v.clock.Rate) {
		t.Errorf("from tick %d it came to %+v", before, v.clock)
	}
}

func TestPlayersSaveTheirReplayAndADelayedSpectatorGoesOnToTheRematch(t *testing.T) {
	p := newPartyWith(t, online.DefaultSpectatorDelay)
	ada, adasClient := p.arrive("Ada")
	cy, cysClient := p.arrive("Cy")
	adasClient.Lobby().CreateRoom("")
	adasClient.Lobby().SetWatchable(true)
	adasClient.Lobby().SetReady(true)
	p.until("a match", func() bool {
		rooms := cysClient.Lobby().Rooms
		return ada.match != nil && len(rooms) > 0 && rooms[0].Playing
	})
	cysClient.Lobby().WatchRoom(cysClient.Lobby().Rooms[0].ID)
	p.until("the wait", func() bool { return cy.unseen })
	if left := time.Until(cy.broadcast.due); cy.viewer != nil || cy.match != nil || left <= 0 || left > 64*time.Second {
		t.Fatalf("the spectator sees something, or is to wait for %v", left)
	}

	// Nothing is held back of a match that is over.
	seen := func(not *viewer) func() bool {
		return func() bool { return cy.viewer != nil && cy.viewer != not && cy.viewer.view != nil }
	}
	ada.grant(screen.Resign)
	p.until("the first match to be seen", seen(nil))
	first := cy.viewer
	for _, in := range []input.State{enterKey, {Typing: input.Typing{Text: "gg"}}, enterKey} {
		cy.frame(in)
	}
	p.until("the chat", func() bool { m := cysClient.Lobby().Messages; return len(m) > 0 && m[len(m)-1].Text == "gg" })
	p.until("the replay", func() bool { return ada.aftermath.outline != nil })
	if ada.grant(screen.WatchThis); ada.viewer == nil {
		t.Fatal("the player cannot watch the replay")
	}

	ada.grant(screen.Rematch)
	p.until("the rematch", func() bool { return ada.viewer == nil && first.live.next != nil })
	ada.grant(screen.Resign)
	p.until("the second match to be seen", seen(first))
	p.until("its replay", func() bool { return ada.aftermath.sent.Match == 2 })
	ada.shelf.Wait()
	if files, err := ada.shelf.Folder.List(); len(files) != 2 || err != nil {
		t.Errorf("two matches left %d replays: %v", len(files), err)
	}
}
