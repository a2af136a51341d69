package sshform

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var errNoKey = errors.New("no SSH public key")

// PublicKey compares SSH public keys and certificates in authorized_keys format,
// one to a line. It ignores comments, blank lines, spacing, CRLF and a byte order
// mark. Options are compared as written, as are the order and number of the keys. The
// text does not parse if any line is not a key, or if it is larger than 8 MiB.
//
// The canonical string is each key's options, type and data, with no final newline.
//
//	equal:     "ssh-ed25519 AAAA… me@laptop\r\n" and "ssh-ed25519 AAAA…"
//	different: "no-pty ssh-ed25519 AAAA…" and "ssh-ed25519 AAAA…"; a certificate and its key
func PublicKey(s string) (string, error) {
	if err := parse.CheckSize(s, parse.MaxDocumentBytes); err != nil {
		return "", err
	}
	var keys []string
	for i, line := range strings.Split(s, "\n") {
		// Each line may be a file of its own, joined to the others in HCL.
		line = parse.TrimSpace(line)
		// The parser would drop whatever follows a carriage return.
		if strings.Contains(line, "\r") {
			return "", fmt.Errorf("line %d has a carriage return inside it", i+1)
		}
		if line == "" || line[0] == '#' {
			continue
		}
		key, ok := canonicalLine(line)
		if !ok {
			return "", fmt.Errorf("line %d is not one SSH public key", i+1)
		}
		keys = append(keys, key)
	}
	if len(keys) == 0 {
		return "", errNoKey
	}
	return strings.Join(keys, "\n"), nil
}

func canonicalLine(line string) (canonical string, ok bool) {
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil || holdsKey(comment) {
		return "", false
	}
	fields := strings.Fields(string(ssh.MarshalAuthorizedKey(key)))
	if len(options) > 0 {
		fields = append([]string{strings.Join(options, ",")}, fields...)
	}
	// The parser skips the word before the data, which may be a wrong type or
	// "user:ssh-rsa", so check that the line says just what was understood.
	for _, field := range fields {
		rest, found := strings.CutPrefix(line, field)
		if line = strings.TrimLeft(rest, " \t"); !found || line != "" && line == rest {
			return "", false
		}
	}
	return strings.Join(fields, " "), true
}

// holdsKey reports whether a comment is really a further key, whose line break was
// lost. The data of every key starts with a small length, which is AAAA in base64.
func holdsKey(comment string) bool {
	const shortestKey = 68
	for word := range strings.FieldsSeq(comment) {
		if len(word) >= shortestKey && strings.HasPrefix(word, "AAAA") {
			return true
		}
	}
	return false
}
