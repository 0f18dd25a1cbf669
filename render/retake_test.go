package render

import (
	"slices"
	"testing"

	"example.com/headstart/game"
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
