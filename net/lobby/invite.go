package lobby

import (
	"crypto/rand"
	"math/big"
	"net/url"
	"strings"
	"unicode"

	"example.com/headstart/net/fault"
)

// Invite is the code that leads into a room, as it is shown: three groups of three, such as K7M-2QX-9AD.
type Invite string

// The parts of a link.
const (
	// InviteParameter holds an [Invite].
	InviteParameter = "room"
	// KeyParameter holds the fingerprint of the host's key, as a join string does.
	KeyParameter = "key"
)

const (
	// inviteAlphabet leaves out each letter that can be taken for a digit or for another letter.
	inviteAlphabet            = "0123456789ACDEFGHJKMNPQRTVWXY"
	inviteLength, inviteGroup = 9, 3
)

// lookalikes reads each letter that was left out as the one that it resembles.
var lookalikes = strings.NewReplacer("O", "0", "I", "1", "L", "1", "Z", "2", "S", "5", "B", "8", "U", "V")

// NewInvite draws one at random.
func NewInvite() Invite {
	symbols := make([]byte, inviteLength)
	for i := range symbols {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(inviteAlphabet)))) // that reader cannot fail
		symbols[i] = inviteAlphabet[n.Int64()]
	}
	return grouped(string(symbols))
}

func grouped(symbols string) Invite {
	return Invite(symbols[:inviteGroup] + "-" + symbols[inviteGroup:2*inviteGroup] + "-" + symbols[2*inviteGroup:])
}

// ParseInvite reads a code as a person may type it: in any case, with any spaces
// or dashes, and with O for 0 and the like. It also takes a whole link.
func ParseInvite(text string) (Invite, error) {
	if _, code := CutInvite(text); code != "" {
		text = code
	}
	symbols := lookalikes.Replace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, text))
	if len(symbols) != inviteLength || strings.Trim(symbols, inviteAlphabet) != "" {
		return "", fault.Errorf("client.bad_invite", "%.40q is not a room's code, which has %d letters and digits, like K7M-2QX-9AD", text, inviteLength)
	}
	return grouped(symbols), nil
}

// Valid reports whether i is a code, written as it is shown.
func (i Invite) Valid() bool {
	parsed, err := ParseInvite(string(i))
	return err == nil && parsed == i
}

// Link returns the text that leads into the room, given the URL of its host's page, or else that host's join string.
// In a URL the code follows the hash, which a browser sends to nobody: it is as good as a password, and the page may be on plain HTTP.
func (i Invite) Link(host string) string {
	host, _, _ = strings.Cut(host, "#")
	if strings.Contains(host, "://") {
		return host + "#" + InviteParameter + "=" + string(i)
	}
	return host + "?" + InviteParameter + "=" + string(i)
}

// CutInvite undoes [Invite.Link]. It returns what comes before the link's query or hash, and the code as it is written in either, if it has one.
func CutInvite(link string) (host, code string) {
	link, fragment, _ := strings.Cut(link, "#")
	host, query, _ := strings.Cut(link, "?")
	values, _ := url.ParseQuery(query + "&" + fragment) // which returns all that it could read
	for name := range values {
		if strings.EqualFold(name, InviteParameter) {
			code = values.Get(name)
		}
	}
	return host, code
}
