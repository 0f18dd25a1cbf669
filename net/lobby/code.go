package lobby

// Code says what a [Reason] is about. Zero is no reason.
type Code uint16

// FirstGameCode and all above it are a game's own, for its [Rules.Check] to return and its client to word.
const FirstGameCode Code = 1000

// The codes. A comment lists a code's arguments, which are [Reason.Numbers] unless it says otherwise.
const (
	_ Code = iota

	// Why a connection is refused or closed.

	HostFull    // the limit
	AddressFull // the limit
	MatchFull   // its seats
	PasswordNeeded
	WrongPassword
	TooManyGuesses
	OtherProtocol // the host's, the client's
	NoGreeting    // the seconds allowed
	ProbeAnswered
	BadMessage       // Name: what was wrong with it, for a programmer
	DatagramsTooFast // the limit
	RequestsTooFast  // the limit
	SeatTakenBack
	SeatGone
	Draining
	ShuttingDown
	Restarting
	TryElsewhere

	// Why a request is refused.

	OrdersTooFast // the limit
	ChatTooFast
	RoomsTooFast
	ReadyTooFast
	NoLobby
	NoSeatKept
	TooManyRooms    // the limit
	TooManyOwnRooms // the limit
	NotInRoom
	AlreadyInRoom
	RoomClosed
	RoomFull
	RoomMoving
	RoomUnreachable // Name: its host
	HostUnwatchable
	RoomUnwatchable
	TooManySpectators // the limit
	SeatedThere
	NowWatchable
	OnlyWatching
	NotOwner
	SlotNotOpen
	NoMoreSeats    // Name: a setting; the room's capacity
	ChoiceTooSmall // Name: the setting; the choice's capacity
	NoSuchChoice   // Name: the setting
	CannotSet
	MatchStarted
	MatchNotOver
	NotPlaying
	MatchEndless
	NoPauses
	PausesSpent // how many each player has

	// Why an invite leads nowhere, or somebody cannot be removed.

	NoSuchInvite
	InviteChanged
	TooManyInvites
	InviteNeeded
	NoSeatFree
	BegunUnwatchable
	NobodyToRemove
	RemovalTooLate

	// Faults of a room, for [Rules.Check] to return.

	PlayerCount // the least, the most, how many there are
	OneTeam

	// Why a client is out of its room or its match.

	NoLongerWatchable
	MatchDeserted
	MatchFailed
	MatchReopened
	Removed
	InviteOver

	// News in the chat. Name is the player whom it is about.

	PlayerLeft
	PlayerRemoved
	BotTakesOver
	BotInRematch
	PlayerAway
	BotStandsIn // Bot: the stand-in
	PlayerBack
	PlayerResigned
	PlayerPaused // the pauses that they have left
	PlayerResumed
	RematchWanted
	RoomReopened
	TickRateChanged
	StoppingSoon
	RoomMoved // Name: the host that has it now

	// Which of a fleet's hosts plays a match, and why. Name is that host, and the first number its players' worst ping in ms.

	VenueNearest // and the same at the next nearest
	VenueEmptiest
	VenueOnly
	VenueUnmoved

	// What a client notes in the chat by itself.

	Reconnected
	OnWebSocket
	LineWithdrawn // Name: the line

	codes // how many there are
)
