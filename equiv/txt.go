package equiv

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

const maxChunkBytes = 255

var errTXT = errors.New("not plain text without backslashes, or a series of quoted strings")

// TXT compares the text of DNS TXT records, however it is split into quoted chunks.
//
//   - A string that starts with a quote is a series of quoted chunks, with the escapes
//     of a zone file, such as \" and the decimal \059. For octal escapes, use [OctalTXT].
//   - Any any other string is read as it is. It does not parse if it has a backslash, since
//     APIs disagree on whether that starts an escape.
//
// Do not use it where each chunk is a value of its own, as in DNS-SD. The canonical
// string is quoted ASCII, in chunks of 255 bytes.
//
//	equal:     `"v=spf1 " "-all"`, `"v=spf1 -all"` and `v=spf1 -all`
//	different: `"a" "b"` and `"a b"`; `""` and no text; any change of case
func TXT(s string) (string, error) {
	return normalizeTXT(s, 10)
}

// OctalTXT is [TXT] for an API whose numeric escapes are octal, such as Route 53. Its
// canonical string has octal escapes too.
//
//	equal:     `"a\073b"` and `a;b`; `"caf\303\251"` and `café`
//	different: `"a\059b"` and `a;b`
func OctalTXT(s string) (string, error) {
	return normalizeTXT(s, 8)
}

func normalizeTXT(s string, escapeBase int) (string, error) {
	if s = parse.TrimLineBreaks(s); s == "" {
		return "", nil
	}
	text, ok := []byte(s), !strings.Contains(s, `\`)
	if quoted := parse.TrimSpace(s); strings.HasPrefix(quoted, `"`) {
		text, ok = joinChunks(quoted, escapeBase)
	}
	if !ok {
		return "", errTXT
	}
	var chunks []string
	for chunk := range slices.Chunk(text, maxChunkBytes) {
		chunks = append(chunks, escapeChunk(chunk, escapeBase))
	}
	return `"` + strings.Join(chunks, `" "`) + `"`, nil
}

func joinChunks(s string, escapeBase int) (text []byte, ok bool) {
	inside := false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '"':
			inside = !inside
		case !inside:
			if !isBlank(c) {
				return nil, false
			}
		case c != '\\':
			text = append(text, c)
		case i+1 < len(s) && !isDigit(s[i+1]):
			text, i = append(text, s[i+1]), i+1
		default:
			code, err := strconv.ParseUint(s[i+1:min(i+4, len(s))], escapeBase, 8)
			if err != nil {
				return nil, false
			}
			text, i = append(text, byte(code)), i+3
		}
	}
	return text, !inside
}

func escapeChunk(chunk []byte, escapeBase int) string {
	out := make([]byte, 0, len(chunk))
	for _, c := range chunk {
		switch {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c < ' ' || c > '~':
			out = fmt.Appendf(out, `\%03s`, strconv.FormatUint(uint64(c), escapeBase))
		default:
			out = append(out, c)
		}
	}
	return string(out)
}
