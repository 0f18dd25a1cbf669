// Package identity lets a client recognise a host without a certificate
// authority, as SSH does.
//
// A host keeps one [Key] for life. A client notes the key's [Fingerprint] in
// [KnownHosts] the first time it connects, and from then on refuses any other
// key at that address, unless a join string names it or an authority vouches for it.
package identity
