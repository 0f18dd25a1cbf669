package record_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/headstart/net/record"
)

func TestOnlyTheOldestAutomaticReplaysAreRemoved(t *testing.T) {
	folder, started := record.Folder{Path: filepath.Join(t.TempDir(), "new"), Limit: 250}, time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
	save := func(age time.Duration) string { // all in one second
		file, err := folder.Create(started)
		if err != nil {
			t.Fatal(err)
		}
		_, err = file.Write(make([]byte, 100))
		if err := errors.Join(err, file.Close(), os.Chtimes(file.Name(), time.Time{}, time.Now().Add(-age))); err != nil {
			t.Fatal(err)
		}
		return file.Name()
	}
	_, firstErr := record.Keep(save(9 * time.Hour))
	_, secondErr := record.Keep(save(8 * time.Hour))
	if err := errors.Join(firstErr, secondErr, os.Rename(save(7*time.Hour), filepath.Join(folder.Path, "auto-win.REPLAY"))); err != nil {
		t.Fatal(err)
	}
	for _, age := range []time.Duration{3 * time.Hour, 2 * time.Hour, time.Hour} {
		save(age)
	}
	pruneErr := folder.Prune()
	replays, err := folder.List()
	var names []string
	for _, info := range replays {
		names = append(names, info.Name())
	}
	want := []string{
		"auto-2030-01-02-030405-3.replay", "auto-2030-01-02-030405-2.replay", "auto-win.REPLAY",
		"kept-2030-01-02-030405-2.replay", "kept-2030-01-02-030405.replay",
	}
	if err := errors.Join(pruneErr, err); err != nil || !slices.Equal(names, want) {
		t.Errorf("got %q, %v\nwant %q", names, err, want)
	}
}

func TestMatchesThatEndTogetherMayAllPrune(t *testing.T) {
	folder := record.Folder{Path: t.TempDir(), Limit: 1}
	for i := range 200 {
		path := filepath.Join(folder.Path, fmt.Sprintf("auto-2030-01-02-030405-%d.replay", i))
		if err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour))); err != nil {
			t.Fatal(err)
		}
	}
	var matches sync.WaitGroup
	for range 8 {
		matches.Go(func() {
			if err := folder.Prune(); err != nil {
				t.Errorf("%.100s", err)
			}
		})
	}
	matches.Wait()
	if left, err := folder.List(); err != nil || len(left) > 0 {
		t.Errorf("%d are left, and the error is %v", len(left), err)
	}
}
