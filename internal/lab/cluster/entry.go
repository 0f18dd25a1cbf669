package cluster

import (
	"encoding/json"
	"log/slog"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/lobby"
)

// The messages by which a host's log follows a room.
const (
	MatchStarted = "match started"
	MatchOver    = "match over"
	HandedOver   = "room handed over"
	Arrived      = "room arrived"
	TakenOver    = "room taken over"
	Lost         = "room lost"
)

// Entry is a line of a host's log. What the line lacks is zero.
type Entry struct {
	Host    string       `json:"-"`
	Time    time.Time    `json:"time"`
	Level   slog.Level   `json:"level"`
	Message string       `json:"msg"`
	Room    lobby.RoomID `json:"room"`
	Match   int64        `json:"match"`
	Tick    game.Tick    `json:"tick"`
}

func parseEntry(host, line string) (Entry, bool) {
	entry := Entry{Host: host}
	err := json.Unmarshal([]byte(line), &entry)
	return entry, err == nil
}
