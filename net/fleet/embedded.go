package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
)

// ErrInUse is the error of [Embed] for a folder that another host has.
var ErrInUse = errors.New("another host is using this folder")

const (
	// maxEmbedded bounds the data. None of it is reserved.
	maxEmbedded = 4 << 30
	// syncInterval bounds what a power cut loses. A killed process loses nothing.
	syncInterval = 5 * time.Second
	// restartInterval is how often a server whose disk has failed tries it again.
	restartInterval = 2 * time.Second
)

// embedded is a NATS server in this process, and its folder.
type embedded struct {
	dir     string
	lock    *flock.Flock
	server  atomic.Pointer[server.Server]
	log     *serverLog
	started time.Time
}

func openEmbedded(dir, stream string, log *slog.Logger) (*embedded, error) {
	e := &embedded{dir: dir, lock: flock.New(filepath.Join(dir, "lock"))}
	// The folder may be one that others can read, so the data has its own inside it.
	data := filepath.Join(dir, server.JetStreamStoreDir)
	if err := os.MkdirAll(data, 0o700); err != nil {
		return nil, err
	}
	if locked, err := e.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%s: %w", dir, ErrInUse)
	}
	err := os.Chmod(data, 0o700)
	if err == nil {
		err = e.recover(stream, log)
	}
	if err != nil {
		return nil, errors.Join(err, e.close())
	}
	return e, nil
}

func (e *embedded) start() error {
	s, err := server.NewServer(&server.Options{
		DontListen: true, NoSigs: true, MaxPayload: server.MAX_PAYLOAD_MAX_SIZE,
		JetStream: true, StoreDir: e.dir, JetStreamMaxStore: maxEmbedded, JetStreamMaxMemory: 1, SyncInterval: syncInterval,
	})
	if err != nil {
		return err
	}
	e.log, e.started = new(serverLog), time.Now()
	s.SetLogger(e.log, false, false)
	s.Start() // which returns once the data is read
	e.server.Store(s)
	if !s.JetStreamEnabled() || !s.ReadyForConnections(patience) {
		return fmt.Errorf("the store in %s cannot start: %s", e.dir, e.log.last())
	}
	return nil
}

// InProcessConn implements nats.InProcessConnProvider.
func (e *embedded) InProcessConn() (net.Conn, error) { return e.server.Load().InProcessConn() }

// mend starts the server again if a write to its disk has failed, after
// which it would answer no other. It returns what went wrong, if anything had.
func (e *embedded) mend() error {
	s := e.server.Load()
	if s.JetStreamEnabled() && s.Healthz(&server.HealthzOptions{}).Error == "" {
		return nil
	}
	cause := fmt.Errorf("the disk of %s is full or failing: %s", e.dir, e.log.last())
	if time.Since(e.started) < restartInterval {
		return cause
	}
	e.stop()
	return cmp.Or(e.start(), cause)
}

func (e *embedded) stop() {
	if s := e.server.Load(); s != nil {
		s.Shutdown()
		s.WaitForShutdown()
	}
}

func (e *embedded) close() error {
	e.stop()
	return e.lock.Unlock()
}

// serverLog keeps the server's last complaint, which is the only account that it gives of a failure.
type serverLog struct {
	mu        sync.Mutex
	complaint string
}

func (l *serverLog) last() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.complaint
}

func (l *serverLog) Warnf(format string, v ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.complaint = fmt.Sprintf(format, v...)
}

func (l *serverLog) Errorf(format string, v ...any) { l.Warnf(format, v...) }
func (l *serverLog) Fatalf(format string, v ...any) { l.Warnf(format, v...) }
func (*serverLog) Noticef(string, ...any)           {}
func (*serverLog) Debugf(string, ...any)            {}
func (*serverLog) Tracef(string, ...any)            {}
