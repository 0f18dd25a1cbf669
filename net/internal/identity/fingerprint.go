package identity

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/base32"
	"strings"

	"example.com/headstart/net/fault"
)

// A Fingerprint is the SHA-256 of a public key's DER SubjectPublicKeyInfo.
type Fingerprint [sha256.Size]byte

// Letters and digits only: a shell, a URL and a double click all take the text
// as one word, and it cannot be mistaken for a flag.
var fingerprintEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// FingerprintOf returns the fingerprint of the key in a certificate.
func FingerprintOf(certificate *x509.Certificate) Fingerprint {
	return sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
}

// ParseFingerprint reads what [Fingerprint.String] wrote, in either letter case.
func ParseFingerprint(text string) (Fingerprint, error) {
	lower := strings.ToLower(text)
	raw, err := fingerprintEncoding.DecodeString(lower)
	// The decoder forgives line breaks and stray final bits; writing the
	// result back does not.
	if err != nil || len(raw) != sha256.Size || Fingerprint(raw).String() != lower {
		return Fingerprint{}, fault.Errorf("identity.bad_fingerprint", "%.64q is not a key fingerprint: expected %d letters and digits, exactly as the host shows them",
			text, fingerprintEncoding.EncodedLen(sha256.Size))
	}
	return Fingerprint(raw), nil
}

// String returns the fingerprint as 52 characters of lower-case base32.
func (f Fingerprint) String() string { return fingerprintEncoding.EncodeToString(f[:]) }
