package load

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/headstart/game"
	"example.com/headstart/net/lobby"
)

// matchKey names a match in the same way for each of its clients: by its room, and its place among that room's matches.
type matchKey struct {
	room    lobby.RoomID
	ordinal int
}

// next returns the key of the match that a client plays after k's.
func (k matchKey) next(room lobby.RoomID) matchKey {
	if room != k.room {
		return matchKey{room, 1}
	}
	return matchKey{room, k.ordinal + 1}
}

func (k matchKey) String() string { return fmt.Sprintf("match %d of room %d", k.ordinal, k.room) }

// audit gathers the accounts of each match. It is safe for concurrent use.
type audit struct {
	mu      sync.Mutex
	open    map[matchKey]int // clients that have yet to file
	matches map[matchKey][]*account
}

// Findings is what the accounts of a load's matches come to.
type Findings struct {
	// Outcomes has one for each match that ended.
	Outcomes []Outcome
	// Applied counts the orders that were found in a replay, each once and in its turn.
	Applied int
	// Faults says what was wrong, a line for each.
	Faults []string
}

// Outcome is how a match ended, and how many clients saw that.
type Outcome struct {
	Room    lobby.RoomID
	Result  game.Result
	Clients int
}

// enter notes that a client is in a match.
func (a *audit) enter(key matchKey) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.open == nil {
		a.open, a.matches = map[matchKey]int{}, map[matchKey][]*account{}
	}
	a.open[key]++
}

// file takes the account of a client that has entered. It may go on adding results until findings is called.
func (a *audit) file(key matchKey, of *account) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.open[key]--
	a.matches[key] = append(a.matches[key], of)
}

// closed reports whether every client of a match has filed.
func (a *audit) closed(key matchKey) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.open[key] == 0
}

// findings compares the accounts, once every client has stopped.
func (a *audit) findings() (f Findings) {
	byRoom := func(a, b matchKey) int { return cmp.Or(cmp.Compare(a.room, b.room), cmp.Compare(a.ordinal, b.ordinal)) }
	for _, key := range slices.SortedFunc(maps.Keys(a.matches), byRoom) {
		outcome := Outcome{Room: key.room}
		for _, of := range a.matches[key] {
			f.Applied += of.applied
			for _, fault := range of.faults {
				f.Faults = append(f.Faults, fmt.Sprintf("%v, client %d: %s", key, of.client, fault))
			}
			for _, result := range of.results {
				if !outcome.Result.Over() {
					outcome.Result = result
				} else if result != outcome.Result {
					f.Faults = append(f.Faults, fmt.Sprintf("%v, client %d: it saw %s, though the match had %s", key, of.client, describe(result), describe(outcome.Result)))
				}
			}
			outcome.Clients += min(len(of.results), 1)
		}
		if outcome.Clients > 0 {
			f.Outcomes = append(f.Outcomes, outcome)
		}
	}
	return f
}
