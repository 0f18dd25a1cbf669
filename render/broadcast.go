package render

import (
	"bytes"
	"errors"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/net/record"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/screen"
)

const (
	// A replay grows a stretch at a time, so a spectator who is to play smoothly keeps one in hand, and a little more.
	inHand = record.Stretch + 500*time.Millisecond
	// One who has fallen this far behind the newest, through no wish of their own, jumps to it.
	fallenBehind = 3 * record.Stretch
	// The jump waits until nothing has come for this long. What is pouring in may be the end of the match, which is not to be skipped.
	burstGap = 500 * time.Millisecond
)

// broadcast is a replay that grows as it is watched: that of a match whose spectators are kept behind.
type broadcast struct {
	sent   *client.Replay
	replay *online.Replay // nil until there is something to play
	size   int            // of what it has taken in
	due    time.Time      // when there should be
	grew   time.Time
	// held says that the spectator still has a place at the match, or is on the way back to it, whatever has become of the connection.
	held bool
}

func (b *broadcast) watched() bool { return b.sent.Watching || b.held }

// resumes reports whether b is of the same match as an earlier one. Each connection is sent it from the start.
func (b *broadcast) resumes(earlier *online.Replay) bool {
	if b.replay == nil {
		return b.sent.Age >= b.sent.Delay
	}
	return b.replay.Started.Equal(earlier.Started)
}

// reaches reports whether what has arrived goes as far as a tick, or is all that there will be.
func (b *broadcast) reaches(tick game.Tick) bool {
	_, last := b.replay.Ticks()
	return last >= tick || b.replay.Finished
}

func newBroadcast(sent *client.Replay, now time.Time) *broadcast {
	return &broadcast{sent: sent, due: now.Add(sent.Delay.Round(record.Stretch) + record.Stretch - sent.Age)}
}

// ReadAt reads what has arrived so far.
func (b *broadcast) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(b.sent.Data).ReadAt(p, offset)
}

// grow takes in what has arrived since the last call.
func (b *broadcast) grow(now time.Time) (err error) {
	if len(b.sent.Data) == b.size {
		return nil
	}
	if b.size, b.grew = len(b.sent.Data), now; b.replay != nil {
		return b.replay.Grow(int64(b.size))
	}
	if b.replay, err = online.ReadReplay(b, int64(b.size)); errors.Is(err, record.ErrEmpty) {
		return nil
	}
	return err
}

// spectator is what the viewer knows of a broadcast.
type spectator struct {
	*broadcast
	// next is the one that the host has gone on to, or nil. This one is seen to its end first.
	next *broadcast
	// following says that it keeps up with the newest. Any hand on the clock ends that.
	following bool
}

// newest returns the moment that a spectator who keeps up would see now.
func (s *spectator) newest(c *playback.Clock, now time.Time) predict.Moment {
	held := inHand
	if s.replay.Finished { // all that had been held back came at once
		held += s.sent.Delay
	}
	return predict.Moment(c.Last - c.Rate.Ticks(max(held-now.Sub(s.grew), 0)))
}

// follow goes back to keeping up.
func (s *spectator) follow(c *playback.Clock, now time.Time) {
	s.following, c.Speed, c.Paused, c.Backward = true, 0, false, false
	c.Seek(s.newest(c, now))
}

// steer follows a frame's input, which may have put a hand on the clock.
func (s *spectator) steer(c *playback.Clock, touched bool, in *input.State, now time.Time) {
	s.following = s.following && !touched
	if in.Pressed.Has(input.Newest) && !s.following || in.Typing.Pressed.Has(input.CaretEnd) && c.Growing {
		s.follow(c, now)
	}
}

// pace fits a clock to what has arrived.
func (s *spectator) pace(c *playback.Clock, now time.Time) {
	c.First, c.Last = s.replay.Ticks()
	c.Growing = !s.replay.Finished && s.next == nil && s.watched()
	caughtUp := c.Speed > 0 && !c.Paused && !c.Backward && c.At() >= s.newest(c, now)
	behind := s.following && c.Last-c.Tick() > c.Rate.Ticks(fallenBehind) && now.Sub(s.grew) > burstGap
	if c.Growing && (caughtUp || behind) {
		s.follow(c, now)
	}
}

// status says how far behind the match a clock is.
func (s *spectator) status(c *playback.Clock, now time.Time) string {
	switch {
	case s.next != nil && s.next.replay == nil:
		return say.Text("spectating.next_in", screen.Countdown(s.next.due.Sub(now)))
	case s.next != nil:
		return say.Text("spectating.next_on")
	case !c.Growing:
		return say.Text("spectating.finished")
	case c.Tick() == c.Last && now.Sub(s.grew) > inHand: // as while the players have paused
		return say.Text("spectating.paused")
	}
	behind := s.sent.Delay + c.Rate.Duration(c.Last-c.Tick()) + min(now.Sub(s.grew), inHand)
	return say.Text("spectating.behind", behind.Seconds())
}

// yields takes in the session's latest broadcast, and reports whether it is time to go on to that.
func (s *spectator) yields(latest *broadcast, unseen bool, c *playback.Clock, now time.Time) bool {
	_ = s.grow(now) // its end may have come with the start of the next; it plays as far as it is sound
	resumed := latest.resumes(s.replay)
	s.next, s.held = nil, latest.held && resumed
	switch {
	case !unseen:
		return false
	case resumed:
		return latest.replay != nil && latest.reaches(c.Tick())
	}
	s.next = latest
	return latest.replay != nil && (s.following || !s.replay.Finished || c.Tick() == c.Last)
}

// spectate follows the broadcasts of the current session. It opens the viewer when one has
// something to play, and goes on to the next when that has too, unless the spectator has sought back.
func (s *shell) spectate(now time.Time) {
	b, v := s.broadcast, s.viewer
	if sent := s.sessions.current.Client.Replay(); sent != nil && sent.Watching && (b == nil || b.sent != sent) {
		b = newBroadcast(sent, now)
		s.broadcast, s.unseen = b, true
	}
	if b == nil {
		return
	}
	l := s.sessions.current.Client.Lobby()
	b.held = b.watched() && (l.Redialling || l.Moving || l.Room != nil && l.Room.Playing)
	if err := b.grow(now); err != nil {
		s.unseen = false
		s.watch(nil, err)
		return
	}
	s.unseen = s.unseen && b.sent.Watching
	ready := s.unseen && b.replay != nil
	if v != nil && v.live != nil {
		ready = v.live.yields(b, s.unseen, &v.clock, now)
	}
	if ready {
		s.unseen = false
		s.watchBroadcast(b, now)
	}
	var wait screen.Wait
	if s.unseen {
		wait = screen.Wait{Delay: b.sent.Delay, Left: b.due.Sub(now)}
	}
	s.screens.Await(wait)
}

// watchBroadcast opens the viewer on one. If it takes over from another of the same match, as after a reconnection, the camera and the clock stay.
func (s *shell) watchBroadcast(b *broadcast, now time.Time) {
	before := s.viewer
	if s.watch(b.replay, nil); s.viewer == nil {
		return
	}
	v := s.viewer
	v.live = &spectator{broadcast: b, following: true}
	if before != nil && before.live != nil && b.resumes(before.replay) {
		v.camera.Camera, v.camera.centred, v.from = before.camera.Camera, true, before.from
		v.clock, v.live.following = before.clock, before.following()
	}
	v.live.pace(&v.clock, now)
}
