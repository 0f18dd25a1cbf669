package identity

import (
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/headstart/net/fault"
)

// unsaved holds, by [place], the keys that this process has trusted and could not write down.
var unsaved sync.Map

// A place is an address, in lower case, in one file.
type place struct{ path, address string }

// KnownHosts is a client's memory of which key belongs at which address, in the file
// at this path. That and its folder are made when there is first something to
// remember. With no path, the memory lasts as long as the process.
//
// It is a UTF-8 text file that users may edit, and that every later version
// must still read:
//
//	# A comment runs to the end of its line.
//	play.example.com:7777 <fingerprint>
//	example.com:443/under/a/path/ <fingerprint>
//
// An address on several lines may have any of their keys. Letter case is ignored.
// A key that cannot be written to the file is remembered until the process ends,
// with a warning in the log. The methods block on the disk, and are safe for concurrent use.
type KnownHosts string

// Check fails if address should have some other key than f, or if the file cannot
// say. Otherwise it reports whether the file has that key for it yet.
func (k KnownHosts) Check(address string, f Fingerprint) (listed bool, err error) {
	if held, ok := unsaved.Load(k.place(address)); ok {
		if held != f {
			return false, changed(address, held.(Fingerprint), f, fault.Errorf("identity.start_again", "start the game again"))
		}
		return false, nil
	}
	file, err := readHostsFile(string(k))
	if err != nil {
		return false, err
	}
	var others []hostsLine
	var numbers []string
	for i, line := range file {
		switch {
		case !line.concerns(address):
		case line.lists(address, f):
			return true, nil
		case line.fault == nil:
			others, numbers = append(others, line), append(numbers, strconv.Itoa(i+1))
		case !line.begins(address, f):
			err = fault.Errorf("identity.bad_line", "%s:%d: %w; repair or delete that line", k, i+1, line.fault)
		}
	}
	if len(others) == 0 {
		return false, err // to pass over a broken line would be to trust whoever answers
	}
	remedy := fault.Errorf("identity.delete_line", "delete line %s of %s", numbers[0], k)
	if len(others) > 1 {
		last := len(numbers) - 1
		remedy = fault.Errorf("identity.delete_lines", "delete lines %s and %s of %s", strings.Join(numbers[:last], ", "), numbers[last], k)
	}
	return false, changed(address, others[0].key, f, remedy)
}

func changed(address string, from, to Fingerprint, remedy error) error {
	return fault.Errorf("identity.key_changed", "the key of %s has changed from %s to %s, so someone may be posing as that host; "+
		"if you expected the change, ask its owner for its join string, or %v", address, from, to, remedy)
}

// Add remembers f for address, beside any other key that it has.
//
// Call it only once a handshake has proved that the host holds the key, since
// anyone can show another's certificate.
func (k KnownHosts) Add(address string, f Fingerprint) { k.remember(address, f, false) }

// Replace is Add for a key that is to be the only one. The lines of the others become comments.
func (k KnownHosts) Replace(address string, f Fingerprint) { k.remember(address, f, true) }

func (k KnownHosts) remember(address string, f Fingerprint, alone bool) {
	if k == "" {
		unsaved.Store(k.place(address), f)
		return
	}
	err := errors.New("it is not an address")
	if isAddress(address) {
		err = editHostsFile(string(k), func(file hostsFile) hostsFile {
			if slices.ContainsFunc(file, func(line hostsLine) bool { return line.lists(address, f) }) {
				return file
			}
			for i, line := range file {
				if alone && line.concerns(address) {
					file[i].text = "# Replaced by a join string: " + line.text
				}
			}
			return file.add(address, f)
		})
	}
	if err == nil {
		unsaved.Delete(k.place(address))
	} else if before, _ := unsaved.Swap(k.place(address), f); before != f {
		slog.Warn("the host's key will be remembered only for this run", "address", address, "file", string(k), "cause", err)
	}
}

func (k KnownHosts) place(address string) place { return place{string(k), strings.ToLower(address)} }
