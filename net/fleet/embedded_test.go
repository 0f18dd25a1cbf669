package fleet

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/headstart/net/host"
)

func embed(t *testing.T, dir string, log *slog.Logger) *Fleet {
	t.Helper()
	f, err := Embed(game, dir, log)
	check(t, err)
	return f
}

func TestAFolderKeepsItsValuesAndIsPrivateToOneHost(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "a folder [1]")
	f := embed(t, dir, quiet)
	revision := put(t, f, "room.1", noise(2<<20), 0)
	if _, err := Embed(game, dir, quiet); !errors.Is(err, ErrInUse) {
		t.Errorf("a second host: %v", err)
	}
	check(t, f.Close())
	_, _, err := f.Store.Get(t.Context(), "room.1")
	wantError(t, err, "closed")

	f = embed(t, dir, quiet)
	defer f.Close()
	wantValue(t, f, "room.1", noise(2<<20), revision)
	if info, err := os.Stat(dir); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("the folder is %v, %v", info, err)
	}
}

func TestAFolderDoesNotGrowWithWhatIsOverwritten(t *testing.T) {
	dir := t.TempDir()
	f := embed(t, dir, quiet)
	put(t, f, "room.idle", noise(100), 0)
	var revision host.Revision
	value := noise(300_000)
	for i := range 200 {
		revision = put(t, f, "room.busy", value, revision)
		if i%5 == 0 {
			put(t, f, fmt.Sprint("tape.busy.", i), noise(5000), 0)
		}
	}
	check(t, f.Store.Remove(t.Context(), "tape.busy"))
	check(t, f.Close())
	var size int64
	check(t, filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return err
	}))
	if size > 12<<20 {
		t.Errorf("after 60 MB of writes to one key, the folder holds %d bytes", size)
	}
}

func TestADamagedFolderLosesNothingThatCanBeRead(t *testing.T) {
	garble := func([]byte) []byte { return noise(300) }
	for name, c := range map[string]struct {
		file    string
		damage  func([]byte) []byte
		kept    bool
		warning string
	}{
		"its settings":    {"meta.inf", garble, false, "set aside"},
		"their checksum":  {"meta.sum", func([]byte) []byte { return nil }, false, "set aside"},
		"its index":       {"msgs/index.db", garble, true, ""},
		"a write cut off": {"msgs/1.blk", func(b []byte) []byte { return b[:len(b)-10] }, true, "damaged"},
		"all of its data": {"msgs/1.blk", garble, false, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			f := embed(t, dir, quiet)
			revision := put(t, f, "room.1", noise(1000), 0)
			put(t, f, "room.2", noise(1000), 0)
			check(t, f.Close())
			path := filepath.Join(dir, "jetstream", "$G", "streams", scopeOf(game).stream(), c.file)
			data, err := os.ReadFile(path)
			check(t, err)
			check(t, os.WriteFile(path, c.damage(data), 0o600))

			var log strings.Builder
			f = embed(t, dir, slog.New(slog.NewTextHandler(&log, nil)))
			defer f.Close()
			if c.kept {
				wantValue(t, f, "room.1", noise(1000), revision)
			} else {
				wantValue(t, f, "room.1", nil, 0)
			}
			put(t, f, "room.3", nil, 0)
			if !strings.Contains(log.String(), c.warning) || c.warning == "" && log.Len() > 0 {
				t.Errorf("the log is %q, want %q", &log, c.warning)
			}
			if aside, _ := filepath.Glob(filepath.Join(dir, "*", c.file)); (len(aside) == 1) != (c.warning != "") {
				t.Errorf("what has been set aside is %q", aside)
			}
		})
	}
}

func TestAnEmbeddedServerThatHasGivenUpOnItsDiskIsStartedAgain(t *testing.T) {
	t.Parallel()
	e, err := openEmbedded(t.TempDir(), scopeOf(game).stream(), quiet)
	check(t, err)
	f, err := e.fleet(scopeOf(game))
	check(t, err)
	defer f.Close()
	revision := put(t, f, "room.1", noise(10), 0)
	check(t, e.server.Load().ShutdownJetStream()) // as it does when the disk is full
	eventually(t, overwrite(f, "room.2"))
	wantValue(t, f, "room.1", noise(10), revision)
}
