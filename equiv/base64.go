package equiv

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var errBase64 = errors.New("not base64")

// Base64 compares standard base64 by the bytes that it encodes, ignoring line
// breaks, indentation and omitted padding. The URL-safe alphabet does not parse.
// The canonical string is one padded line.
//
//	equal:     "aGVsbG8=", "aGVsbG8" and "aGVs\r\nbG8=\r\n"
//	different: "aGVsbG8=" and "aGVsbG8K", which encodes a final newline; "+/8=" and "-_8="
func Base64(s string) (string, error) {
	return base64OfBytes(s)
}

var base64OfBytes = InBase64(Exact)

// InBase64 returns the Form for a value that is sent in base64. It decodes the string as
// [Base64] does, applies f, and encodes the result. Chain(Base64, f) would instead pass f the
// encoded string. InBase64 panics if f is nil.
//
//	with JSON: "eyJhIjoxfQ==", which is {"a":1}, equals "eyAiYSI6IDEgfQ==", which is { "a": 1 }
func InBase64(f Form) Form {
	requireForms("equiv.InBase64", f)
	return func(s string) (string, error) {
		data, err := decodeBase64(s)
		if err != nil {
			return "", err
		}
		if s, err = f(string(data)); err != nil {
			return "", fmt.Errorf("after decoding base64: %w", err)
		}
		if s == "" {
			return "", errBecomesEmpty
		}
		return base64.StdEncoding.EncodeToString([]byte(s)), nil
	}
}

func decodeBase64(s string) ([]byte, error) {
	var joined strings.Builder
	joined.Grow(len(s))
	for line := range strings.Lines(parse.TrimBOM(s)) {
		joined.WriteString(strings.Trim(line, " \t\r\n"))
	}
	s = joined.String()
	encoding := base64.RawStdEncoding
	if strings.HasSuffix(s, "=") {
		encoding = base64.StdEncoding
	}
	data, err := encoding.Strict().DecodeString(s)
	if err != nil || len(data) == 0 {
		return nil, errBase64
	}
	return data, nil
}
