package shelf

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/record"
)

func (s *Shelf) settle() {
	s.Wait()
	s.Poll()
}

func keptReplay(t *testing.T) []byte {
	t.Helper()
	data, err := os.ReadFile("../../../game/online/testdata/version1.replay")
	launchtest.Check(t, err)
	return data
}

func TestAReplayIsSavedOnceHoweverOftenItIsSent(t *testing.T) {
	s, data := New(filepath.Join(t.TempDir(), "replays")), keptReplay(t)
	saveAndList := func(data []byte) {
		s.Save(data, time.Unix(1, 0))
		s.Save(data, time.Unix(1, 0))
		s.settle()
		s.Refresh()
		s.settle()
	}
	if saveAndList(data); len(s.Entries) != 1 || s.Entries[0].Kept() {
		t.Fatalf("it has %+v", s.Entries)
	}
	s.Keep(s.Entries[0])
	s.settle()
	if saveAndList(data); len(s.Entries) != 1 || !s.Entries[0].Kept() {
		t.Fatalf("after it was kept, it has %+v", s.Entries)
	}
	other := append([]byte{'x'}, data[1:]...)
	if saveAndList(other); len(s.Entries) != 2 || s.Unsaved != nil {
		t.Errorf("with another of the same size, it has %+v: %v", s.Entries, s.Unsaved)
	}
}

func TestOnlyTheFirstFailureToSaveIsTold(t *testing.T) {
	s := New(filepath.Join(launchtest.File(t, "in-the-way", ""), "replays"))
	s.Save(keptReplay(t), time.Now())
	s.settle()
	first := s.Unsaved
	if s.NotSaved(errors.New("again")); first == nil || !errors.Is(s.Unsaved, first) {
		t.Errorf("first %v, and then %v", first, s.Unsaved)
	}
}

func TestASummaryTellsOfDamageAnywhereInTheFile(t *testing.T) {
	data := keptReplay(t)
	sound := summarise(launchtest.File(t, "a.replay", string(data)))
	if sound.Err != nil || sound.Length != 150*time.Second || len(sound.Sides) != 2 || sound.Result.Over() {
		t.Errorf("a sound one: %+v", sound)
	}
	data[len(data)/3]++
	if damaged := summarise(launchtest.File(t, "b.replay", string(data))); !errors.Is(damaged.Err, record.ErrDamaged) {
		t.Errorf("a damaged one: %+v", damaged)
	}
}
