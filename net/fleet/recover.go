package fleet

import (
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// recover starts the server on the data that the folder has, and keeps whatever it cannot read.
//
// The server says nothing of damage that a caller can act on. It passes over a stream whose
// settings are unreadable, and cuts a file of messages short at the first that is. So it is
// started beside a copy of the stream, which is kept if either happened.
func (e *embedded) recover(stream string, log *slog.Logger) error {
	data := filepath.Join(e.dir, server.JetStreamStoreDir, server.DEFAULT_GLOBAL_ACCOUNT, "streams", stream)
	if _, err := os.Stat(data); os.IsNotExist(err) {
		return e.start()
	}
	spare := filepath.Join(e.dir, "spare")
	if err := os.RemoveAll(spare); err != nil {
		return err
	}
	defer os.RemoveAll(spare)
	copyErr := os.Mkdir(spare, 0o700)
	if copyErr == nil {
		copyErr = os.CopyFS(spare, os.DirFS(data)) // a full disk must not keep the host from starting
	}
	if err := e.start(); err != nil {
		return err
	}

	aside := filepath.Join(e.dir, "damaged-"+time.Now().UTC().Format("20060102-150405.000"))
	if e.server.Load().GlobalAccount().JetStreamUsage().Streams == 0 {
		cause := e.log.last()
		e.stop()
		if copyErr != nil {
			spare = data
		}
		if err := os.Rename(spare, aside); err != nil {
			return err
		}
		log.Warn("the stored rooms cannot be read, and have been set aside", "folder", aside, "cause", cause)
		if err := os.RemoveAll(data); err != nil {
			return err
		}
		return e.start()
	}
	if copyErr == nil && wasCut(spare, data) {
		log.Warn("some stored rooms are damaged: the host goes on with the rest, and a copy has been set aside", "folder", aside)
		return os.Rename(spare, aside)
	}
	return nil
}

// wasCut says whether any of a stream's files of messages is shorter than it was, or gone.
func wasCut(before, after string) bool {
	files, _ := os.ReadDir(filepath.Join(before, "msgs")) // with none, none was cut
	for _, file := range files {
		was, wasErr := file.Info()
		is, isErr := os.Stat(filepath.Join(after, "msgs", file.Name()))
		if filepath.Ext(file.Name()) == ".blk" && wasErr == nil && was.Size() > 0 && (isErr != nil || is.Size() < was.Size()) {
			return true
		}
	}
	return false
}
