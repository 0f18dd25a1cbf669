package identity

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/gofrs/flock"

	"example.com/headstart/net/fault"
)

const (
	maxKnownHostsFile = 1 << 20 // bytes: over 10,000 hosts
	knownHostsHeading = "# Hosts that Headstart has joined, one to a line: host:port fingerprint\n"

	// Another process's turn at the file is awaited for so long, and looked for so often.
	lockTimeout, lockPoll = 3 * time.Second, 5 * time.Millisecond
)

// textLine is a line and its LF, CRLF or CR, or a last one that has none.
var textLine = regexp.MustCompile(`[^\r\n]*(\r\n?|\n)|[^\r\n]+`)

// halfLine is what a write that was cut short leaves. After a crash, the rest may be zeros.
var halfLine = regexp.MustCompile(`^[-\w.:%\[\]]*(?:\d/[-\w.%/]*)?( [a-z2-7]{0,51})?\x00*$`)

// editing spares the clients of one process from polling for each other's locks.
var editing sync.Mutex

// A hostsFile is the lines of a [KnownHosts].
type hostsFile []hostsLine

// A hostsLine is an address and its key, or is broken, or says nothing.
type hostsLine struct {
	text    string // as the file has it, with its line break
	said    string // without its comment or spare spaces, in lower case
	address string
	key     Fingerprint
	fault   error
}

// readHostsFile returns no lines if there is no file, and leaves out a last line that was never finished.
func readHostsFile(path string) (file hostsFile, err error) {
	raw, err := readFile(path, maxKnownHostsFile)
	if err != nil && !missing(err) {
		return nil, fault.Errorf("identity.hosts_unreadable", "cannot read the known hosts in %s: %w; repair the file or move it away", path, err)
	}
	for _, text := range textLine.FindAllString(string(raw), -1) {
		line := parseHostsLine(text)
		if line.fault != nil && halfLine.MatchString(line.text) {
			break
		}
		// Of such a line, there is no telling which host it is about.
		if strings.ContainsAny(line.said, "\x00\uFFFD") {
			return nil, fault.Errorf("identity.not_utf8", "%s:%d: this is not UTF-8 text; save the file as that, or delete the line", path, len(file)+1)
		}
		file = append(file, line)
	}
	return file, nil
}

func parseHostsLine(text string) hostsLine {
	said, _, _ := strings.Cut(strings.TrimPrefix(text, "\uFEFF"), "#")
	fields := strings.Fields(strings.ToLower(said))
	line := hostsLine{text: text, said: strings.Join(fields, " ")}
	switch {
	case len(fields) == 0:
	case len(fields) != 2 || !isAddress(fields[0]):
		line.fault = fault.Errorf("identity.line_form", "expected a host and its port, then a space and a fingerprint")
	default:
		line.address = fields[0]
		line.key, line.fault = ParseFingerprint(fields[1])
	}
	return line
}

// concerns reports whether the line is about an address or, being broken, may have been.
func (l hostsLine) concerns(address string) bool {
	address = strings.ToLower(address)
	if l.address != "" || l.fault == nil {
		return l.address == address
	}
	first, _, _ := strings.Cut(l.said, " ")
	return strings.Contains(l.said, address) || strings.HasPrefix(address, first+":")
}

func (l hostsLine) lists(address string, f Fingerprint) bool {
	return l.fault == nil && l.concerns(address) && l.key == f
}

// begins reports whether the line is the first part of one that would list f for address.
func (l hostsLine) begins(address string, f Fingerprint) bool {
	return strings.HasPrefix(strings.ToLower(address)+" "+f.String(), l.said)
}

func (file hostsFile) add(address string, f Fingerprint) hostsFile {
	text := address + " " + f.String() + "\n"
	if len(file) == 0 {
		text = knownHostsHeading + text
	} else if last := file[len(file)-1].text; last == strings.TrimRight(last, "\r\n") {
		text = "\n" + text
	}
	return append(file, hostsLine{text: text})
}

// editHostsFile replaces the file whole, under a lock, so that neither a full disk
// nor a crash nor another client can damage or lose a line.
func editHostsFile(path string, edit func(hostsFile) hostsFile) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return err
	}
	editing.Lock()
	defer editing.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return fmt.Errorf("cannot lock the file: %w", err)
	}
	defer lock.Close()

	file, err := readHostsFile(path)
	if err != nil {
		return err
	}
	var text []byte
	for _, line := range edit(file) {
		text = append(text, line.text...)
	}
	if len(text) > maxKnownHostsFile {
		return errors.New("the file is full; delete the lines of hosts that you no longer join")
	}
	return ReplaceFile(path, text)
}

// WithPath returns the address of a host whose page is under a path. The files ignore letter case and a path does not, so capitals are escaped too.
func WithPath(address, path string) string {
	if path == "/" {
		return address
	}
	name := []byte(address)
	for _, b := range []byte(path) {
		if strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789-_./", b) >= 0 {
			name = append(name, b)
		} else {
			name = fmt.Appendf(name, "%%%02x", b)
		}
	}
	return string(name)
}

// isAddress reports whether s ends in a port, or in a port and a folder, and would be read back from the file as one field.
func isAddress(s string) bool {
	origin, path, hasPath := strings.Cut(s, "/")
	host := strings.TrimRight(origin, "0123456789")
	return host != origin && hasPath == strings.HasSuffix(path, "/") && strings.HasSuffix(host, ":") && !strings.ContainsFunc(s, func(r rune) bool {
		return strings.ContainsRune(" #\"'\uFFFD", r) || !unicode.IsPrint(r)
	})
}
