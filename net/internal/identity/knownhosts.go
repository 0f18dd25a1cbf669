package identity

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	maxKnownHostsFile = 1 << 20 // bytes: over 10,000 hosts
	knownHostsHeading = "# Hosts that Headstart has joined, one to a line: host:port fingerprint\n"
)

// checking keeps the clients of one process from each adding the same line.
// Separate processes may, which is harmless.
var checking sync.Mutex

// KnownHosts is a client's memory of which key belongs at which address.
//
// It is a UTF-8 text file that users may edit, and that every later version
// must still read:
//
//	# A comment runs to the end of its line.
//	play.example.com:7777 <fingerprint>
//
// An address on several lines may have any of their keys. The file is only
// ever appended to, so neither a crash nor another client can lose a line.
type KnownHosts struct {
	path string
}

// An entry is one line of the file.
type entry struct {
	line        int // from 1
	address     string
	fingerprint Fingerprint
}

// NewKnownHosts returns the memory kept at path. The file and its folder are
// made when there is first something to remember.
func NewKnownHosts(path string) KnownHosts { return KnownHosts{path: path} }

// Check trusts a key on first use: it remembers f if address is new, and
// otherwise fails unless f is a key remembered for it. Letter case in address
// is ignored. Check blocks on the disk and is safe for concurrent use.
//
// Call it only once a handshake has proved that the host holds the key, since
// anyone can show another's certificate.
func (k KnownHosts) Check(address string, f Fingerprint) error { return k.check(address, f, false) }

// Accept is Check for a key that an authority vouches for, which may differ from
// the last. It is remembered too, so that a host which later shows a key that
// nobody vouches for is not taken for one never seen before.
func (k KnownHosts) Accept(address string, f Fingerprint) error { return k.check(address, f, true) }

func (k KnownHosts) check(address string, f Fingerprint, mayChange bool) error {
	if !isWord(address) {
		return fmt.Errorf("cannot remember a key for %.64q: it is not an address", address)
	}
	checking.Lock()
	defer checking.Unlock()

	text, err := readText(k.path, maxKnownHostsFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot read the known hosts in %s: %w; repair the file or move it away", k.path, err)
	}
	entries, err := k.parse(string(text))
	if err != nil {
		return err
	}
	var others []entry
	for _, e := range entries {
		if !strings.EqualFold(e.address, address) {
			continue
		}
		if e.fingerprint == f {
			return nil
		}
		others = append(others, e)
	}
	if len(others) > 0 && !mayChange {
		return k.changed(address, f, others)
	}
	if err := k.add(text, address, f); err != nil {
		return fmt.Errorf("cannot remember the key of %s in %s: %w", address, k.path, err)
	}
	return nil
}

// parse refuses the whole file for one broken line: skipping it would quietly
// forget a host, and then trust whoever next answers at its address.
func (k KnownHosts) parse(text string) ([]entry, error) {
	var entries []entry
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		if len(fields) != 2 || !isWord(fields[0]) {
			return nil, fmt.Errorf("%s:%d: expected an address and a fingerprint, in UTF-8; repair or delete that line", k.path, i+1)
		}
		f, err := ParseFingerprint(fields[1])
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w; repair or delete that line", k.path, i+1, err)
		}
		entries = append(entries, entry{line: i + 1, address: fields[0], fingerprint: f})
	}
	return entries, nil
}

// add appends a line to the file, which was last seen to hold text.
func (k KnownHosts) add(text []byte, address string, f Fingerprint) error {
	addition := address + " " + f.String() + "\n"
	switch {
	case len(text) == 0:
		addition = knownHostsHeading + addition
	case !bytes.HasSuffix(text, []byte("\n")):
		addition = "\n" + addition
	}
	if len(text)+len(addition) > maxKnownHostsFile {
		return errors.New("the file is full; delete the lines of hosts that you no longer join")
	}
	if err := os.MkdirAll(filepath.Dir(k.path), folderMode); err != nil {
		return err
	}
	file, err := os.OpenFile(k.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, fileMode)
	if err != nil {
		return err
	}
	return writeAndClose(file, []byte(addition))
}

// changed explains a refusal, naming every line that stands in the way.
func (k KnownHosts) changed(address string, offered Fingerprint, known []entry) error {
	numbers := make([]string, len(known))
	for i, e := range known {
		numbers[i] = strconv.Itoa(e.line)
	}
	noun := "line"
	if len(known) > 1 {
		noun = "lines"
	}
	return fmt.Errorf("the key of %s has changed from %s to %s, so someone may be posing as that host; "+
		"if you expected the change, delete %s %s of %s and join again",
		address, known[0].fingerprint, offered, noun, strings.Join(numbers, " and "), k.path)
}

// isWord reports whether s would be read back from the file as one field.
func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r == ' ' || r == '#' || r == utf8.RuneError || !unicode.IsPrint(r)
	})
}
