package identity

import (
	"crypto/ecdsa"
	"crypto/sha256"
	"crypto/x509"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

const day = 24 * time.Hour

// wantAcceptable fails unless a browser that has these hashes, and a clock up to three days wrong, takes what r shows now.
func wantAcceptable(t *testing.T, r *Key, hashes []CertificateHash) CertificateHash {
	t.Helper()
	der := must(r.Certificate()).Certificate[0]
	leaf, hash, now := must(x509.ParseCertificate(der)), sha256.Sum256(der), time.Now()
	key, _ := leaf.PublicKey.(*ecdsa.PublicKey)
	switch {
	case !slices.Contains(hashes, hash):
		t.Fatalf("at %v, the certificate is not one that was announced", now)
	case now.Add(-3*day).Before(leaf.NotBefore) || now.Add(3*day).After(leaf.NotAfter):
		t.Fatalf("at %v, the certificate is valid from %v to %v", now, leaf.NotBefore, leaf.NotAfter)
	case leaf.NotAfter.Sub(leaf.NotBefore) >= 14*day || key == nil || key.Params().Name != "P-256":
		t.Fatalf("a browser takes no hash for a certificate of %v with a %T", leaf.NotAfter.Sub(leaf.NotBefore), leaf.PublicKey)
	}
	return hash
}

func TestHashesFetchedUpToAShiftAgoHoldForTenWeeks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, shown := must(NewKey()), map[CertificateHash]bool{}
		var fetched [][]CertificateHash // one for each hour
		for hour := range 70 * 24 {
			fetched = append(fetched, must(r.Hashes()))
			wantAcceptable(t, r, fetched[max(0, hour-int(rotationPeriod.Hours()))])
			shown[wantAcceptable(t, r, fetched[hour])] = true
			time.Sleep(time.Hour)
		}
		if len(shown) < 12 || len(shown) > 13 {
			t.Errorf("%d certificates were shown, want one for every six days", len(shown))
		}
	})
}

func TestRotationCatchesUpAfterMonthsWithNoVisitor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := must(NewKey())
		for range 2 {
			wantAcceptable(t, r, must(r.Hashes()))
			time.Sleep(100 * day)
		}
	})
}
