// Package nearby finds hosts on the same network, by multicast DNS (RFC 6762 and 6763) over IPv4.
//
// A host calls [Announce], and a client calls [Browse]. Nothing is sent or listened for before
// that, or after Close. Anyone on the network can announce anything, so a [Host] is only a hint
// of where to dial: who is there is settled by the handshake, as for an address that was typed.
package nearby

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/lobby"
)

const (
	// MaxName is the most characters of a host's name that are kept.
	MaxName = 40
	// maxText is the most bytes in one string of a TXT record.
	maxText = 255
)

// Card is what a host says of itself.
type Card struct {
	// Game is the game's name. A client lists only its own game's hosts.
	Game string
	// Protocol differs between any two builds that cannot play together.
	Protocol int64
	// Name is one line of text, for people to read.
	Name string
	// Key is the fingerprint of the host's key, if it gave one. It is for people to compare. Do not
	// make a join string of it, which would let a stranger replace the key in a client's known hosts.
	Key string
	// Page is the http or https URL of the host's page, if it has one.
	Page string
	// Locked says that the host asks for a password.
	Locked bool
}

// serviceOf returns the name under which a game's hosts are listed, such as "_arena._udp.local.".
// Two games may share one, as it has only 15 letters and digits, so a card names its game too.
func serviceOf(game string) string {
	label := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, game)
	return "_" + cmp.Or(label[:min(len(label), 15)], "game") + "._udp.local."
}

// text returns the card as the strings of a TXT record. A field that is too long for one is left out.
func (c Card) text() (fields []string) {
	for _, field := range []string{
		"game=" + c.Game, "protocol=" + strconv.FormatInt(c.Protocol, 10), "name=" + lobby.CleanText(c.Name, MaxName),
		"key=" + c.Key, "page=" + c.Page, "locked=" + strconv.FormatBool(c.Locked),
	} {
		if len(field) <= maxText && !strings.HasSuffix(field, "=") {
			fields = append(fields, escape(field))
		}
	}
	return fields
}

// readCard undoes text. It keeps only the fields that are well formed.
func readCard(fields []string) (c Card) {
	for _, field := range fields {
		switch name, value, _ := strings.Cut(unescape(field), "="); strings.ToLower(name) {
		case "game":
			c.Game = value
		case "protocol":
			c.Protocol, _ = strconv.ParseInt(value, 10, 64) // or else it matches no client's
		case "name":
			c.Name = lobby.CleanText(value, MaxName)
		case "key":
			if key, err := identity.ParseFingerprint(value); err == nil {
				c.Key = key.String()
			}
		case "page":
			if isPage(value) {
				c.Page = value
			}
		case "locked":
			c.Locked, _ = strconv.ParseBool(value)
		}
	}
	return c
}

func isPage(text string) bool {
	page, err := url.Parse(text)
	return err == nil && (page.Scheme == "http" || page.Scheme == "https") && page.Host != "" && page.User == nil &&
		!strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}

// escape writes text as package dns holds it, which is as a zone file does.
func escape(text string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		switch {
		case b < ' ' || b > '~':
			escaped.WriteString(`\` + strconv.Itoa(1000 + int(b))[1:])
		case strings.IndexByte(`. '@;()"\`, b) >= 0:
			escaped.Write([]byte{'\\', b})
		default:
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}

func unescape(text string) string {
	var plain []byte
	for i := 0; i < len(text); i++ {
		b := text[i]
		if b == '\\' && i+1 < len(text) {
			i++
			b = text[i]
			if n, err := strconv.ParseUint(text[i:min(i+3, len(text))], 10, 8); err == nil {
				b, i = byte(n), i+2
			}
		}
		plain = append(plain, b)
	}
	return string(plain)
}
