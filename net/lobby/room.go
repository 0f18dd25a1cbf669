package lobby

import "time"

// RoomID names a room. In a fleet it does so on every host, and otherwise for as long as its host runs. A newer room's is greater.
type RoomID int64

// Room is a match being set up or played.
type Room struct {
	ID   RoomID
	Name string
	// Choices has an entry for each setting; [State.Choice] gives its name.
	Choices      []int
	People, Free int
	Playing      bool
	Watchable    bool
	Quick        bool // it starts as soon as a second player comes
	// Invite is its code, which only those in it are shown. A Private room is in no list, so nothing else leads in.
	Invite  Invite
	Private bool

	// Capacity is how many can play with its choices, and Fault is why it cannot start as it is.
	Capacity int
	Fault    Reason
	// Venue says which host of a fleet has its match, or would if it started now, and why. With one host it is zero.
	Venue    Reason
	Slots    []Slot
	Watchers []string
}

// Slot is a place in a room.
type Slot struct {
	Fill Fill
	Team Team
	// Name is that of the person in it, or empty. The rest is theirs too.
	Name         string
	Ping         time.Duration
	Ready, Owner bool
}

// Fill is who plays a slot if no person does: [Open], [Closed], or a [BotFill].
type Fill uint8

const (
	// Open waits for a person, and gets [Rules.DefaultBot] if none comes.
	Open Fill = iota
	// Closed is played by nobody.
	Closed
	firstBot
)

// BotFill returns the fill of a slot that a bot plays.
func BotFill(b Bot) Fill { return firstBot + Fill(b) }

// Bot returns the bot that f names, if it names one.
func (f Fill) Bot() (b Bot, ok bool) {
	if f < firstBot {
		return NoBot, false
	}
	return Bot(f - firstBot), true
}
