package lobby

import (
	"fmt"
	"strconv"
	"strings"
)

// Reason is something that a host tells a player: a refusal, a room's fault, a piece
// of news, or why it closed the connection. The zero value says nothing.
type Reason struct {
	Code Code
	// Each code says which of these it uses.
	Name    string
	Bot     Bot
	Numbers [3]int64
}

// With returns a reason that has this code and up to three numbers.
func (c Code) With(numbers ...int) Reason {
	r := Reason{Code: c}
	for i, n := range numbers {
		r.Numbers[i] = int64(n)
	}
	return r
}

// About returns a reason that has this code, a name and up to three numbers.
func (c Code) About(name string, numbers ...int) Reason {
	r := c.With(numbers...)
	r.Name = name
	return r
}

// IsZero reports whether r says nothing.
func (r Reason) IsZero() bool { return r.Code == 0 }

// String returns the reason in English, with any bot called "a bot". A game's own code is given by its number.
func (r Reason) String() string { return r.English(nil) }

// English is String, given the names of the game's bots.
func (r Reason) English(bots []string) string {
	switch {
	case r.Code >= FirstGameCode:
		return fmt.Sprintf("the game's rules do not allow that (code %d)", r.Code)
	case r.Code >= codes:
		return fmt.Sprintf("the host gave an unknown reason (code %d)", r.Code)
	}
	bot := "a bot"
	if int(r.Bot) < len(bots) {
		bot = bots[r.Bot]
	}
	number := func(i int) string { return strconv.FormatInt(r.Numbers[i], 10) }
	return strings.NewReplacer("{name}", r.Name, "{bot}", bot, "{0}", number(0), "{1}", number(1), "{2}", number(2)).Replace(english[r.Code])
}
