package identity

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var keyA, keyB = Fingerprint{0xa}, Fingerprint{0xb}

func wantTrusted(t *testing.T, hosts KnownHosts, address string, f Fingerprint) {
	t.Helper()
	if err := hosts.Check(address, f); err != nil {
		t.Errorf("Check(%q) = %v", address, err)
	}
}

func TestFirstKeyAtAnAddressIsTheOnlyOneTrusted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "known_hosts")
	wantTrusted(t, NewKnownHosts(path), "Example.com:7777", keyA)
	wantTrusted(t, NewKnownHosts(path), "example.com:7778", keyB)
	before := contents(path)

	wantTrusted(t, NewKnownHosts(path), "example.COM:7777", keyA)
	err := NewKnownHosts(path).Check("EXAMPLE.com:7777", keyB)
	wantMention(t, err, "EXAMPLE.com:7777", keyA.String(), keyB.String(), "delete line 2 of "+path)
	if contents(path) != before {
		t.Errorf("checking known hosts changed the file to %q", contents(path))
	}
}

// Users have files like this one. It must be read by every later version.
func TestStoredFormatStaysReadable(t *testing.T) {
	const text = "# mine\nexample.com:7777 biaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n"
	hosts := NewKnownHosts(fileWith(t, text))
	wantMention(t, hosts.Check("example.com:7777", keyB), "line 2 ")
	wantTrusted(t, hosts, "example.com:7777", keyA)
}

func TestEditedFileIsReadAndOnlyAddedTo(t *testing.T) {
	text := fmt.Sprintf("%sa:1 %v\r\n\r\n  # note\r\n\tb:1    %v  # Kim's", bom, keyA, keyA)
	path := fileWith(t, text)
	hosts := NewKnownHosts(path)
	wantTrusted(t, hosts, "c:1", keyA)
	for address, line := range map[string]string{"a:1": "line 1 ", "b:1": "line 4 ", "c:1": "line 5 "} {
		wantMention(t, hosts.Check(address, keyB), line)
	}
	if !strings.HasPrefix(contents(path), text) {
		t.Errorf("the user's text became %q", contents(path))
	}
}

func TestAddressOnSeveralLinesMayHaveAnyOfTheirKeys(t *testing.T) {
	hosts := NewKnownHosts(fileWith(t, fmt.Sprintf("a:1 %v\n\nA:1 %v\n", keyA, keyB)))
	wantTrusted(t, hosts, "a:1", keyA)
	wantTrusted(t, hosts, "a:1", keyB)
	wantMention(t, hosts.Check("a:1", Fingerprint{}), "delete lines 1 and 3 of")
}

func TestBrokenLineIsReportedAndKept(t *testing.T) {
	for _, line := range []string{"a:1", "a:1 nonsense", "a:1 " + keyA.String() + " extra", "\xff " + keyA.String()} {
		text := "# fine\n" + line + "\n"
		path := fileWith(t, text)
		wantMention(t, NewKnownHosts(path).Check("b:1", keyB), path+":2:")
		if contents(path) != text {
			t.Errorf("%q became %q", text, contents(path))
		}
	}
}

func TestKnownHostsFileStaysWithinItsLimit(t *testing.T) {
	full := strings.Repeat("#", maxKnownHostsFile)
	wantMention(t, NewKnownHosts(fileWith(t, full)).Check("a:1", keyA), "full")
	wantMention(t, NewKnownHosts(fileWith(t, full+"#")).Check("a:1", keyA), "larger than")
}

func TestAddressThatWouldBreakTheFileIsRefused(t *testing.T) {
	hosts := NewKnownHosts(fileWith(t, ""))
	for _, address := range []string{"", "a b", "a\nb", "a#b"} {
		wantMention(t, hosts.Check(address, keyA), "not an address")
	}
}

func TestClientsAddingAtOnceLoseNothing(t *testing.T) {
	const clients = 16
	hosts := NewKnownHosts(filepath.Join(t.TempDir(), "known_hosts"))
	var adding sync.WaitGroup
	for i := range clients {
		// Like separate processes, these share no lock and all found no file.
		adding.Go(func() {
			if err := hosts.add(nil, fmt.Sprint("host:", i), keyA); err != nil {
				t.Error(err)
			}
		})
	}
	adding.Wait()
	for i := range clients {
		wantMention(t, hosts.Check(fmt.Sprint("host:", i), keyB), "has changed")
	}
}

func FuzzKnownHosts(f *testing.F) {
	f.Add(fmt.Sprintf("%s# note\r\na:1 %v", bom, keyA), "b:1")
	f.Add("a:1 broken\n", "a:1")
	f.Fuzz(func(t *testing.T, text, address string) {
		path := fileWith(t, text)
		hosts := NewKnownHosts(path)
		if hosts.Check(address, keyB) == nil {
			wantTrusted(t, hosts, address, keyB)
			wantMention(t, hosts.Check(address, must(NewKey()).Fingerprint()), "has changed")
		}
		if !strings.HasPrefix(contents(path), text) {
			t.Error("text was lost")
		}
	})
}
