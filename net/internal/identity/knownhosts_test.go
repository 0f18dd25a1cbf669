package identity

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var keyA, keyB, keyC = Fingerprint{0xa}, Fingerprint{0xb}, Fingerprint{0xc}

func wantListed(t *testing.T, hosts KnownHosts, address string, f Fingerprint, want bool) {
	t.Helper()
	if listed, err := hosts.Check(address, f); listed != want || err != nil {
		t.Errorf("Check(%q) = %t, %v; want %t", address, listed, err, want)
	}
}

func wantRefused(t *testing.T, hosts KnownHosts, address string, f Fingerprint, words ...string) {
	t.Helper()
	_, err := hosts.Check(address, f)
	wantMention(t, err, words...)
}

// wantOnly fails unless the file has f for address, and so refuses another key.
func wantOnly(t *testing.T, hosts KnownHosts, address string, f Fingerprint) {
	t.Helper()
	wantListed(t, hosts, address, f, true)
	wantRefused(t, hosts, address, Fingerprint{}, "has changed")
}

func TestFirstKeyAtAnAddressIsTheOnlyOneTrusted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "known_hosts")
	hosts := KnownHosts(path)
	wantListed(t, hosts, "example.com:7777", keyB, false)
	hosts.Add("Example.com:7777", keyA)
	hosts.Add("example.com:7778", keyB)
	before := contents(path)

	wantListed(t, hosts, "example.COM:7777", keyA, true)
	wantRefused(t, hosts, "EXAMPLE.com:7777", keyB, "EXAMPLE.com:7777", keyA.String(), keyB.String(), "delete line 2 of "+path)
	if hosts.Add("example.com:7777", keyA); contents(path) != before {
		t.Errorf("a key that was known changed the file to %q", contents(path))
	}
}

func TestEditedFileIsReadAndOnlyAddedTo(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := fmt.Sprintf("%sa:1 %v\n\n  # caf\xe9\n\tB:1 \u00a0 %s  # Kim's", bom, keyA, strings.ToUpper(keyA.String()))
		text = strings.ReplaceAll(text, "\n", end)
		path := fileWith(t, text)
		hosts := KnownHosts(path)
		hosts.Add("c:1", keyA)
		for address, line := range map[string]string{"a:1": "line 1 ", "b:1": "line 4 ", "c:1": "line 5 "} {
			wantRefused(t, hosts, address, keyB, line)
		}
		if !strings.HasPrefix(contents(path), text) {
			t.Errorf("the user's text became %q", contents(path))
		}
	}
}

func TestAddressOnSeveralLinesMayHaveAnyOfTheirKeysUntilTheyAreReplaced(t *testing.T) {
	path := fileWith(t, fmt.Sprintf("%sa:1 %v\nb:1 %v\nA:1 %v # spare", bom, keyA, keyA, keyB))
	hosts := KnownHosts(path)
	wantListed(t, hosts, "a:1", keyA, true)
	wantListed(t, hosts, "a:1", keyB, true)
	wantRefused(t, hosts, "a:1", keyC, "delete lines 1 and 3 of")

	hosts.Replace("a:1", keyC)
	wantOnly(t, hosts, "a:1", keyC)
	wantRefused(t, hosts, "a:1", keyA, "delete line 4 of")
	wantOnly(t, hosts, "b:1", keyA)
	if !strings.Contains(contents(path), keyB.String()+" # spare") {
		t.Errorf("a line is gone from %q", contents(path))
	}
}

func TestAWriteCutShortAtAnyByteBlocksNoJoin(t *testing.T) {
	first, second := knownHostsHeading+"a:1 "+keyA.String()+"\n", "[::1]:77 "+keyB.String()
	for n := range len(second) {
		// Zeros may follow it after a crash, and a line break after an editor has had the file.
		for _, after := range []string{"", "\x00\x00\x00", "\n"} {
			hosts := KnownHosts(fileWith(t, first+second[:n]+after))
			wantListed(t, hosts, "c:1", keyC, false)
			wantListed(t, hosts, "[::1]:77", keyB, false)
			hosts.Add("[::1]:77", keyB)
			wantOnly(t, hosts, "[::1]:77", keyB)
			wantOnly(t, hosts, "a:1", keyA)
		}
	}
}

func TestBrokenLineIsKeptAndStopsOnlyItsOwnHost(t *testing.T) {
	key := keyA.String()
	for _, line := range []string{"a:1 nonsense", "a:1 " + key + " extra", "a " + key, key + "@a:1", key + " a:1", "a:1," + key, `"a:1" ` + key} {
		text := "# fine\n" + line + "\n"
		path := fileWith(t, text)
		hosts := KnownHosts(path)
		wantListed(t, hosts, "b:1", keyB, false)
		hosts.Add("b:1", keyB)
		wantOnly(t, hosts, "b:1", keyB)
		wantRefused(t, hosts, "a:1", keyB, path+":2:")
		if !strings.HasPrefix(contents(path), text) {
			t.Errorf("%q became %q", text, contents(path))
		}
	}
}

func TestFileThatCannotBeReadIsReportedAndKept(t *testing.T) {
	for text, words := range map[string]string{
		"\xff\xfea\x00:\x001\x00":                "not UTF-8",
		"\xff " + keyA.String() + "\n":           "not UTF-8",
		strings.Repeat("#", maxKnownHostsFile+1): "larger than",
	} {
		path := fileWith(t, text)
		wantRefused(t, KnownHosts(path), "a:1", keyA, path, words)
		if KnownHosts(path).Replace("a:1", keyA); contents(path) != text {
			t.Errorf("%.40q became %.40q", text, contents(path))
		}
	}
}

func TestKeyThatCannotBeSavedIsRememberedForTheRun(t *testing.T) {
	for name, path := range map[string]string{
		"a full file":         fileWith(t, strings.Repeat("#", maxKnownHostsFile)),
		"a file for a folder": filepath.Join(fileWith(t, ""), "known_hosts"),
		"no file":             "",
	} {
		t.Run(name, func(t *testing.T) {
			t.Cleanup(unsaved.Clear)
			wantListed(t, KnownHosts(path), "a:1", keyA, false)
			KnownHosts(path).Add("a:1", keyA)
			wantListed(t, KnownHosts(path), "a:1", keyA, false)
			wantRefused(t, KnownHosts(path), "A:1", keyB, "has changed")
		})
	}
}

func TestAddressThatWouldBreakTheFileIsNotWritten(t *testing.T) {
	path := fileWith(t, "")
	for _, address := range []string{"", "a b:1", "a\nb:1", "a#b:1"} {
		if KnownHosts(path).Add(address, keyA); contents(path) != "" {
			t.Errorf("the file became %q", contents(path))
		}
	}
}

func TestLinkedFileStaysALink(t *testing.T) {
	target, link := fileWith(t, ""), filepath.Join(t.TempDir(), "known_hosts")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	KnownHosts(link).Add("a:1", keyA)
	wantOnly(t, KnownHosts(target), "a:1", keyA)
}

func TestProcessesAddingAtOnceLoseNothing(t *testing.T) {
	const processes, each = 4, 8
	if path := os.Getenv("ADD_TO"); path != "" {
		for i := range each {
			KnownHosts(path).Add(fmt.Sprint(os.Getenv("ADD_HOST"), ":", i), keyA)
		}
		return
	}
	path := filepath.Join(t.TempDir(), "known_hosts")
	var adding sync.WaitGroup
	for p := range processes {
		process := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		process.Env = append(os.Environ(), "ADD_TO="+path, fmt.Sprint("ADD_HOST=h", p))
		adding.Go(func() {
			if out, err := process.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	adding.Wait()
	for i := range processes * each {
		wantOnly(t, KnownHosts(path), fmt.Sprint("h", i/each, ":", i%each), keyA)
	}
}

func FuzzKnownHosts(f *testing.F) {
	f.Add(fmt.Sprintf("%s# note\r\na:1 %v", bom, keyA), "b:1")
	f.Add("a:1 broken\nb:1 cut", "a:1")
	f.Fuzz(func(t *testing.T, text, address string) {
		path := fileWith(t, text)
		hosts := KnownHosts(path)
		if listed, err := hosts.Check(address, keyB); err == nil && !listed && isAddress(address) {
			hosts.Add(address, keyB)
			wantOnly(t, hosts, address, keyB)
		}
		if whole := text[:strings.LastIndexAny(text, "\r\n")+1]; !strings.HasPrefix(contents(path), whole) {
			t.Error("a line was lost")
		}
	})
}
