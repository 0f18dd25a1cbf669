package screen

import (
	"cmp"
	"strings"
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
)

// Host is the requests of a [client.Lobby]. The pages show only what its state
// says, and never guess at an answer.
type Host interface {
	Say(text string)
	Rename(name string)

	ShowPage(page int)
	CreateRoom(name string)
	JoinRoom(lobby.RoomID)
	WatchRoom(lobby.RoomID)
	JoinByInvite(text string) error
	QuickMatch()
	Reclaim()
	LeaveRoom()
	ReturnToRoom()

	SetReady(bool)
	TakeSlot(slot int)
	SetTeam(slot int, team lobby.Team)
	SetFill(slot int, fill lobby.Fill)
	SetChoice(setting, choice int)
	SetWatchable(bool)
	SetPrivate(bool)
	Remove(name string)
}

// stay is a visit to a host where other people may be.
type stay struct {
	Host
	state       *lobby.State // kept up to date by the client
	address     string
	invitations []string // if the host is the player's own
	invitation  int      // the one that is shown
	own         Hosting  // nil unless the host is the player's, and can be asked about

	chat     chat
	chatting bool // on a phone, its tab is the one in sight
	name     textField
	known    string // the name as the host last had it, in the words that are shown

	code    textField // of a room
	badCode string    // the last text there that could be no code

	page     int     // of the rooms, as last shown
	first    float64 // the first of that page's rooms in sight
	entering entering

	previews  previews
	inRoom    bool // as last seen
	wait      Wait
	unwatched time.Time // when the player was last seen in no room that may be watched
}

// GoOnline puts up a host's lobby, and adds its people and their chat to every
// match until the next [Screens.ShowTitle]. Invitations are the join strings of the player's own host.
func (s *Screens) GoOnline(state *lobby.State, host Host, address string, invitations []string) {
	s.online = &stay{
		Host: host, state: state, address: address, invitations: invitations,
		name: textField{limit: lobby.MaxName}, code: textField{limit: 2 * lobby.MaxChat}, chat: chat{draft: textField{limit: lobby.MaxChat}},
	}
	s.connect.asked, s.inLesson = Nothing, false
	s.ShowLobby()
}

// ShowLobby puts up the lobby, or the room that the player is in, in place of all else but a replay.
func (s *Screens) ShowLobby() {
	viewer := s.stack[s.viewerAt():]
	if s.ShowMatch(); s.online != nil {
		s.online.chat.open, s.online.chatting = false, len(s.online.chat.draft.text) > 0
		s.push(s.online)
	}
	s.stack = append(s.stack, viewer...)
}

func (o *stay) hosting() bool { return o != nil && len(o.invitations) > 0 }

func (o *stay) hasRooms() bool { return o != nil && o.state.Open }

// away reports whether the client is between connections, when a request would be lost.
func (o *stay) away() bool { return o.state.Moving || o.state.Redialling }

// hostName names the present host, which in a fleet may not be the one that was dialled.
func (o *stay) hostName() string { return cmp.Or(o.state.Host, hostTitle(o.address)) }

// fullStop makes a sentence of a reason.
func fullStop(words string) string { return say.Text("lobby.sentence", capital(words)) }

// listed writes the names of some players in a row.
func listed(names []string) string {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = say.Name(name)
	}
	return strings.Join(shown, say.Text("lobby.comma"))
}

// follow takes in the news, and lays out what lies over a match.
func (o *stay) follow(s *Screens, f *form) {
	o.chat.hear(o.state, f.now)
	o.entering.follow(o.state, f.now)
	if room := o.state.Room; room == nil || !room.Watchable {
		o.unwatched = f.now
	}
	if inRoom := o.state.Room != nil; inRoom != o.inRoom {
		o.inRoom, o.chatting, o.chat.unread = inRoom, false, 0
	}
	if s.view == nil || s.inReplay() {
		return
	}
	clearing := newClearing(f, s.panels)
	if f.theme.Touch {
		o.chat.overSmallMatch(s, f, clearing)
	} else {
		roster(f, clearing, s.view, o.state.Room, s.canChat())
		o.chat.overMatch(s, f, clearing)
	}
	if (s.view.Redialling || s.spectating && o.state.Redialling) && !s.Covering() {
		redialling(f, o.state, !s.view.Watching)
	}
}

func (o *stay) show(s *Screens, f *form) Request {
	if o.wait != (Wait{}) {
		return o.waiting(s, f)
	}
	if room := o.state.Room; room != nil {
		return o.room(s, f, room)
	}
	return o.lobby(s, f)
}
