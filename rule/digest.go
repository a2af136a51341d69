package rule

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// The format is stored in state, so it must not change: the prefix, the salt, "$" and the hash.
const (
	digestPrefix     = "pbkdf2-sha256$600000$"
	digestIterations = 600_000
)

// digest is the record of a write-only value. If hash is nil, no value has been recorded yet.
type digest struct{ salt, hash []byte }

func newDigest() digest {
	salt := make([]byte, 16)
	rand.Read(salt) // it never returns an error
	return digest{salt: salt}
}

// parseDigest returns false for a string that [digest.String] did not produce.
func parseDigest(s string) (digest, bool) {
	fields, hasPrefix := strings.CutPrefix(s, digestPrefix)
	encodedSalt, encodedHash, _ := strings.Cut(fields, "$")
	salt, saltErr := base64.RawStdEncoding.DecodeString(encodedSalt)
	hash, hashErr := base64.RawStdEncoding.DecodeString(encodedHash)
	switch {
	case !hasPrefix, saltErr != nil, hashErr != nil, len(salt) < 16:
		return digest{}, false
	case len(hash) == 0:
		return digest{salt: salt}, true
	}
	return digest{salt: salt, hash: hash}, true
}

func (d digest) String() string {
	return digestPrefix + base64.RawStdEncoding.EncodeToString(d.salt) + "$" + base64.RawStdEncoding.EncodeToString(d.hash)
}

func (d digest) withHashOf(secret model.Value) digest {
	hash, err := pbkdf2.Key(sha256.New, string(appendSecret(nil, secret)), d.salt, digestIterations, sha256.Size)
	if err != nil { // only for a short salt or an invalid key length
		panic(err)
	}
	return digest{salt: d.salt, hash: hash}
}

// appendSecret encodes a known value, so that different values have different encodings.
func appendSecret(b []byte, value model.Value) []byte {
	b = fmt.Appendf(b, "%t %q %q %d ", value.IsNull(), value.Key, value.Primitive, len(value.Items))
	for _, item := range value.Items {
		b = appendSecret(b, item)
	}
	return b
}
