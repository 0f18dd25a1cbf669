package render

import (
	"os"
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/input"
)

func TestAMatchThatGoesBackRaisesNoAlertTwiceAndKeepsTheSelection(t *testing.T) {
	m := start(t)
	v := &m.seat.view
	m.selection.All(v)
	selected := m.selection.Units()
	show := func(tick float64, owner game.Player) {
		v.RemoteTick, v.Status.Wells[0].Owner = tick, owner
		m.frame(0, input.State{})
	}
	wantAlerts := func(want ...alert.Kind) {
		t.Helper()
		var got []alert.Kind
		for _, a := range m.alerts.Showing(m.now) {
			got = append(got, a.Kind)
		}
		if !slices.Equal(got, want) {
			t.Errorf("alerts %v, want %v", got, want)
		}
	}
	show(90, 2)
	show(100, 1)

	v.Rules = new(*v.Rules) // as from another host
	show(80, 2)
	show(95, 1)
	show(101, 1)
	wantAlerts(alert.WellClaimed, alert.WellTaken)
	if !slices.Equal(m.selection.Units(), selected) {
		t.Errorf("selected %v, want %v", m.selection.Units(), selected)
	}
	show(110, 2)
	wantAlerts(alert.WellClaimed, alert.WellTaken, alert.WellLost)
}

func TestASpectatorWhoseHostChangesKeepsTheirPlaceAndCamera(t *testing.T) {
	whole, err := os.ReadFile(keptReplay)
	launchtest.Check(t, err)
	c := watchKept(t)
	send := func(b *broadcast, size int) {
		b.sent.Data = whole[:size]
		launchtest.Check(t, b.grow(c.now))
	}
	c.broadcast = newBroadcast(&client.Replay{Watching: true, Delay: time.Minute}, c.now)
	send(c.broadcast, len(whole)*3/4)
	c.watchBroadcast(c.broadcast, c.now)
	c.wait(time.Second)
	c.run(shift(press(input.StepBack)))
	v := c.viewer
	v.camera.LookAt(at(40, 50))
	c.run(noInput)
	tick, place := v.clock.Tick(), v.camera.ToMap(designWindow.Scale(0.5))

	again := newBroadcast(&client.Replay{Watching: true, Delay: time.Minute, Age: time.Hour}, c.now)
	if send(again, len(whole)/4); v.live.yields(again, true, &v.clock, c.now) || v.live.next != nil {
		t.Error("the start of the match, sent again, is shown or announced")
	}
	if send(again, len(whole)*3/4); !v.live.yields(again, true, &v.clock, c.now) {
		t.Fatal("it did not go on to the new host's")
	}
	c.watchBroadcast(again, c.now)
	c.run(noInput)
	if v = c.viewer; v.clock.Tick() != tick || v.following() || v.camera.ToMap(designWindow.Scale(0.5)) != place {
		t.Errorf("at tick %d and %v, want %d and %v", v.clock.Tick(), v.camera.ToMap(designWindow.Scale(0.5)), tick, place)
	}
}
