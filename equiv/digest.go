package equiv

import (
	"encoding/base64"
	"encoding/hex"
	"hash"
	"strings"
)

// Digest returns the Match for an API that gives back only a digest of what it was
// sent. Remote must be the digest of config's canonical string under f, in hex of
// either case or in base64; pass [Exact] for config itself. It panics if
// newHash or f is nil.
//
//	with sha256.New and Exact: "abc" matches "ba7816bf…15ad", and "abc\n" does not
func Digest(newHash func() hash.Hash, f Form) Match {
	requireForms("equiv.Digest", f)
	if newHash == nil {
		panic("equiv.Digest: newHash is nil; pass one such as sha256.New")
	}
	return func(config, remote string) bool {
		if config == remote {
			return true
		}
		text, err := f(config)
		if err != nil || config == "" {
			return false
		}
		h := newHash()
		h.Write([]byte(text))
		sum := h.Sum(nil)
		return strings.EqualFold(remote, hex.EncodeToString(sum)) || Equal(Base64, remote, base64.StdEncoding.EncodeToString(sum))
	}
}
