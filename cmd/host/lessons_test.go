package main

import (
	"path/filepath"
	"testing"

	"example.com/headstart/assets"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
)

func TestAPupilIsHandedTheLessonsAndWhatTheFlagsChange(t *testing.T) {
	text, _ := assets.Scenario("snap")
	folder := filepath.Dir(launchtest.File(t, "own.toml", string(text)))
	_, address := start(t, "--scenario", "first-move", "--lessons", folder, "--rtt", "10", "--lag-comp", "off")
	pupil, err := online.Dial(t.Context(), client.Options{Address: address.String(), Briefing: true})
	launchtest.Check(t, err)
	defer pupil.Close()
	data, only := pupil.Briefing()
	b, err := course.Unpack(data)
	launchtest.Check(t, err)
	if !only || course.NameOf(b.Running) != "first-move" || course.Find("own", b.Course) == nil || b.Settings != "rtt=10&lag-comp=off" {
		t.Errorf("the briefing is %+v, and only is %t", b, only)
	}
	if player := join(t, address).Frame().Player; player != 1 {
		t.Errorf("the first client that wants a seat is player %d", player)
	}
}

func TestAFolderOfLessonsThatIsMissingIsRefused(t *testing.T) {
	launchtest.Start(t, "--listen", "127.0.0.1:0", "--lessons", "week-99").WantFailure(2, "--lessons", "week-99")
}
