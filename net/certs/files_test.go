package certs

import (
	"bytes"
	"crypto/tls"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/internal/certtest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// kept is a Keeper at work on two files, in virtual time.
type kept struct {
	*Keeper
	t   *testing.T
	dir string

	mu       sync.Mutex
	log      bytes.Buffer
	renewals int
}

func keep(t *testing.T, first certtest.Pair) *kept {
	t.Helper()
	k := &kept{t: t, dir: t.TempDir()}
	k.write(first.Chain, first.Key)
	var err error
	k.Keeper, err = Files(filepath.Join(k.dir, "chain"), filepath.Join(k.dir, "key"))
	check(t, err)
	go k.Keep(t.Context(), slog.New(slog.NewTextHandler(k, nil)), func(*tls.Certificate) {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.renewals++
	})
	synctest.Wait()
	return k
}

func (k *kept) Write(line []byte) (int, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.log.Write(line)
}

func (k *kept) write(chain, key string) {
	check(k.t, os.WriteFile(filepath.Join(k.dir, "chain"), []byte(chain), 0o600))
	check(k.t, os.WriteFile(filepath.Join(k.dir, "key"), []byte(key), 0o600))
}

func (k *kept) want(p certtest.Pair, renewals, complaints int) {
	k.t.Helper()
	time.Sleep(5 * pollPeriod)
	synctest.Wait()
	k.mu.Lock()
	defer k.mu.Unlock()
	right := k.Current().Leaf.Equal(p.Certificate.Leaf) && len(k.Current().Certificate) == 2
	if !right || k.renewals != renewals || strings.Count(k.log.String(), "the old one stays") != complaints {
		k.t.Fatalf("the right chain: %v, after %d renewals, want %d and %d complaints:\n%s", right, k.renewals, renewals, complaints, &k.log)
	}
}

func TestFilesThatCannotBeUsedLeaveTheOldCertificate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ca := certtest.New(t)
		old, renewed, expired := ca.Issue("a.test", -day, 30*day), ca.Issue("a.test", -day, 90*day), ca.Issue("a.test", -2*day, -day)
		leaf := len(renewed.Chain) - len(ca.Root)
		k := keep(t, old)
		bad := [][2]string{
			{"", ""}, {renewed.Chain, old.Key}, {old.Chain, renewed.Key}, {renewed.Chain[:100], renewed.Key}, {renewed.Chain, renewed.Key[:100]},
			{renewed.Chain[:leaf+3], renewed.Key}, {renewed.Chain[:leaf+100], renewed.Key}, {expired.Chain, expired.Key},
		}
		for i, files := range bad {
			k.write(files[0], files[1])
			k.want(old, 0, i+1)
			check(t, k.Check())
		}
		check(t, os.Remove(filepath.Join(k.dir, "key")))
		k.want(old, 0, len(bad)+1)

		k.write(renewed.Chain[:leaf], renewed.Key) // which looks whole
		time.Sleep(pollPeriod)
		synctest.Wait()
		k.write("\uFEFF"+strings.ReplaceAll(renewed.Chain, "\n", "\r\n"), renewed.Key)
		k.want(renewed, 1, len(bad)+1)
	})
}

func TestARenewalWaitsForItsTimeAndCuresAnExpiry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ca := certtest.New(t)
		old, early, last := ca.Issue("a.test", -day, time.Minute), ca.Issue("a.test", 10*time.Second, 20*time.Second), ca.Issue("a.test", -day, day)
		k := keep(t, old)
		k.write(early.Chain, early.Key)
		k.want(old, 0, 1)
		time.Sleep(10 * time.Second)
		k.want(early, 1, 1)
		if time.Sleep(10 * time.Second); k.Check() == nil {
			t.Error("it has expired, and passes")
		}
		k.write(last.Chain, last.Key)
		k.want(last, 2, 1)
		check(t, k.Check())
	})
}

func FuzzAChainIsWholeOrRefused(f *testing.F) {
	p := certtest.New(f).Issue("a.test", 0, day)
	f.Add(p.Chain)
	f.Add(p.Chain[:len(p.Chain)-40])
	f.Add(p.Key + p.Chain)
	f.Fuzz(func(t *testing.T, chain string) {
		if c, err := (pair{chain, p.Key}).parse(); err == nil && len(c.Certificate) != strings.Count(chain, "-----BEGIN CERTIFICATE") {
			t.Errorf("it took %d certificates", len(c.Certificate))
		}
	})
}
