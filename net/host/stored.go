package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
	"example.com/headstart/predict"
)

// The format in which a room is stored; docs/fleet.md describes it. Every later release must read
// it, so fields are only ever added. Settings and bots go by name, since their numbers may change.

// storedVersion is that of the format. A host leaves alone a room of a later one.
const storedVersion = 1

const (
	roomKeys  = "room"
	chunkKeys = "chunk"
)

func roomKey(id lobby.RoomID) string { return fmt.Sprintf("%s.%d", roomKeys, id) }

// chunksKey is the prefix of all the chunks of a room's replays.
func chunksKey(id lobby.RoomID) string { return fmt.Sprintf("%s.%d", chunkKeys, id) }

func chunkKey(id lobby.RoomID, match wire.MatchUID, term wire.Term, n int) string {
	return fmt.Sprintf("%s.%d.%d.%d", chunksKey(id), match, term, n)
}

// storedRoom is one line of JSON. If it has a match, the end of that match's replay follows, and so its state.
type storedRoom struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Host has the room, for this Term.
	Host hostID    `json:"host"`
	Term wire.Term `json:"term"`
	// Closed says that nothing else is left. It stands in for the room, so that an earlier host cannot bring that back.
	Closed bool `json:"closed,omitzero"`

	Name      string            `json:"name,omitzero"`
	Choices   map[string]string `json:"choices,omitzero"`
	Slots     []storedSlot      `json:"slots,omitzero"`
	Watchable bool              `json:"watchable,omitzero"`
	Quick     bool              `json:"quick,omitzero"`
	Invite    lobby.Invite      `json:"invite,omitzero"`
	Private   bool              `json:"private,omitzero"`
	Match     *storedMatch      `json:"match,omitzero"`

	replay []byte
}

type storedSlot struct {
	Closed bool       `json:"closed,omitzero"`
	Bot    string     `json:"bot,omitzero"`
	Team   lobby.Team `json:"team"`
	// The rest is of the person in it, if there is one.
	Name   string       `json:"name,omitzero"`
	Token  tokenHash    `json:"token_sha256,omitzero"`
	Player lobby.Player `json:"player,omitzero"`
	Ready  bool         `json:"ready,omitzero"`
	Owner  bool         `json:"owner,omitzero"`
}

type storedMatch struct {
	UID   wire.MatchUID `json:"uid"`
	Tick  predict.Tick  `json:"tick"`
	Over  bool          `json:"over,omitzero"`
	Sides []storedSide  `json:"sides"`
	// PausedBy is the player whose pause has PauseLeft to run.
	PausedBy  lobby.Player  `json:"paused_by,omitzero"`
	PauseLeft time.Duration `json:"pause_left_ns,omitzero"`

	// HeaderBytes is how much of the replay that follows is its header.
	HeaderBytes int `json:"header_bytes"`
	// Recorded says that the replay is kept whole, from its First tick. Spans are the chunks that come before those that follow.
	Recorded bool         `json:"recorded,omitzero"`
	First    predict.Tick `json:"first,omitzero"`
	Spans    []span       `json:"spans,omitzero"`
}

type storedSide struct {
	Player     lobby.Player `json:"player"`
	Team       lobby.Team   `json:"team"`
	Bot        string       `json:"bot,omitzero"`
	Orders     int64        `json:"orders,omitzero"` // of its person's that the state includes
	Pauses     int          `json:"pauses,omitzero"`
	Resigned   bool         `json:"resigned,omitzero"`
	Unattended bool         `json:"unattended,omitzero"`
	Finisher   string       `json:"finisher,omitzero"`
}

// span is the chunks of a replay that were made in one term. Each has a key of its own.
type span struct {
	Term   wire.Term `json:"term"`
	Chunks int       `json:"chunks"`
	// Header is the one that they were written under, if that is not the present one.
	Header []byte `json:"header,omitzero"`
}

func (s *storedRoom) encode() []byte {
	line, err := json.Marshal(s)
	must(err) // every field can be
	return slices.Concat(line, []byte("\n"), s.replay)
}

var errUnreadable = errors.New("a stored room cannot be read")

func decodeRoom(data []byte) (*storedRoom, error) {
	line, replay, _ := bytes.Cut(data, []byte("\n"))
	s := &storedRoom{replay: replay}
	switch err := json.Unmarshal(line, s); {
	case s.Version > storedVersion:
		return nil, fmt.Errorf("%w: its format has version %d, and this host reads up to %d", errUnreadable, s.Version, storedVersion)
	case err != nil:
		return nil, fmt.Errorf("%w: %w", errUnreadable, err)
	case s.Version < 1:
		return nil, fmt.Errorf("%w: it has no version", errUnreadable)
	}
	return s, nil
}

// holds reports whether a token is for one of the room's seats.
func (s *storedRoom) holds(token wire.Token) bool {
	return slices.ContainsFunc(s.Slots, func(slot storedSlot) bool { return slot.Token.matches(token) })
}

// stored returns all of the room but its match.
func (r *room) stored() *storedRoom {
	s := &storedRoom{Name: r.name, Choices: map[string]string{}, Watchable: r.watchable, Quick: r.quick, Invite: r.invite, Private: r.private}
	for i, setting := range r.rules.Settings {
		s.Choices[setting.Name] = setting.Choices[r.choices[i]]
	}
	for _, slot := range r.slots {
		bot, _ := slot.fill.Bot()
		kept := storedSlot{Closed: slot.fill == lobby.Closed, Bot: botName(r.rules, bot), Team: slot.team}
		if who := slot.occupant; who != nil {
			kept.Name, kept.Token, kept.Player, kept.Ready = who.name, who.token, who.player, slot.ready
			kept.Owner = who.owns || slot.member != nil && slot.member == r.owner
		}
		s.Slots = append(s.Slots, kept)
	}
	return s
}

func botName(rules *lobby.Rules, bot lobby.Bot) string {
	if int(bot) < len(rules.Bots) {
		return rules.Bots[bot]
	}
	return ""
}

// botNamed returns that bot, or else whichever the game would choose.
func botNamed(rules *lobby.Rules, name string) lobby.Bot {
	if i := slices.Index(rules.Bots, name); i >= 0 {
		return lobby.Bot(i)
	} else if len(rules.Bots) > 0 {
		return rules.DefaultBot
	}
	return lobby.NoBot
}

// room undoes stored, with every seat kept for its person. A choice that this host lacks becomes the first.
func (s *storedRoom) room(rules *lobby.Rules) (*room, error) {
	if err := s.check(rules); err != nil {
		return nil, err
	}
	r := newRoom(rules, []lobby.Team{0})
	r.name, r.watchable, r.quick = lobby.CleanText(s.Name, lobby.MaxName), s.Watchable, s.Quick
	if r.private = s.Private; s.Invite.Valid() { // or else it keeps its new one
		r.invite = s.Invite
	}
	for i, setting := range rules.Settings {
		choice, stored := s.Choices[setting.Name]
		if r.choices[i] = slices.Index(setting.Choices, choice); r.choices[i] < 0 {
			if r.choices[i] = 0; stored {
				r.lacks = setting.Name
			}
		}
	}
	for i, kept := range s.Slots {
		slot := &r.slots[i]
		if slot.team, slot.ready = kept.Team, kept.Ready && r.lacks == ""; !kept.Closed {
			slot.fill = lobby.Open
		}
		if bot := botNamed(rules, kept.Bot); kept.Bot != "" && bot != lobby.NoBot {
			slot.fill = lobby.BotFill(bot)
		}
		if kept.Token != "" {
			slot.occupant = &occupant{name: lobby.CleanText(kept.Name, lobby.MaxName), token: kept.Token, owns: kept.Owner}
			if s.Match != nil {
				slot.occupant.player = kept.Player
			}
		}
	}
	return r, nil
}

// check refuses a room that a game with these rules could not have had.
func (s *storedRoom) check(rules *lobby.Rules) error {
	sound := len(s.Slots) <= rules.Players
	inRange := func(n uint8) bool { return n >= 1 && int(n) <= rules.Players }
	var sides []storedSide
	if m := s.Match; m != nil {
		sides = m.Sides
		sound = sound && len(sides) > 0 && m.HeaderBytes > 0 && m.HeaderBytes < len(s.replay) && m.PausedBy <= lobby.MaxPlayers &&
			!slices.ContainsFunc(m.Spans, func(s span) bool { return s.Chunks > maxSpan })
	}
	free := map[lobby.Player]bool{}
	for i, side := range sides {
		sound = sound && inRange(uint8(side.Player)) && inRange(uint8(side.Team)) && min(side.Orders, int64(side.Pauses)) >= 0 &&
			(i == 0 || side.Player > sides[i-1].Player)
		free[side.Player] = true
	}
	for _, slot := range s.Slots {
		seated := slot.Token != "" && s.Match != nil
		if sound = sound && inRange(uint8(slot.Team)) && (!seated || free[slot.Player]); seated {
			free[slot.Player] = false
		}
	}
	if !sound {
		return errors.New("its seats or its replay are out of range")
	}
	return nil
}

// maxSpan is more chunks than a replay can have.
const maxSpan = 1 << 18

// setup returns what the room's match was started from.
func (s *storedRoom) setup(r *room) lobby.Setup {
	setup := lobby.Setup{Choices: slices.Clone(r.choices)}
	for _, side := range s.Match.Sides {
		setup.Players = append(setup.Players, lobby.Seat{Player: side.Player, Team: side.Team, Bot: botNamed(r.rules, side.Bot)})
	}
	return setup
}

// nextTerm returns a term that is later than the stored one. It goes by the clock, so
// that it is also later than any which a store that has lost writes has forgotten.
func (s *storedRoom) nextTerm() wire.Term {
	return max(s.Term+1, wire.Term(time.Now().UnixMilli()))
}
