package equiv

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

const (
	pemDashes = "-----"
	pemWidth  = 64
)

var (
	errNoPEM      = errors.New("no PEM block")
	withoutBlanks = strings.NewReplacer(" ", "", "\t", "")
)

// PEM compares certificates, keys and chains of them. It ignores line width, line
// endings, blank lines, and whitespace in the base64. Labels, headers, the order of the
// blocks and any text between them are significant. The string does not parse if it is larger
// than 8 MiB, or if any block is damaged. The canonical string has lines of 64
// characters and a final newline.
//
//	equal:     a certificate as one long line, and wrapped with CRLF
//	different: a chain and its reverse; a chain and its leaf; one key as PKCS #1 and as PKCS #8
func PEM(s string) (string, error) {
	if err := parse.CheckSize(s, parse.MaxDocumentBytes); err != nil {
		return "", err
	}
	// encoding/pem would skip damaged blocks and stray text, and merge headers.
	var lines []string
	for line := range strings.Lines(parse.NormalizeLineEndings(s)) {
		// A chain is often several files joined in HCL, each with its own mark.
		if line = strings.Trim(line, " \t\r\n\ufeff"); line != "" {
			lines = append(lines, line)
		}
	}
	var out strings.Builder
	out.Grow(len(s))
	blocks := 0
	for len(lines) > 0 {
		out.WriteString(lines[0] + "\n")
		if !strings.Contains(lines[0], pemDashes+"BEGIN") && !strings.Contains(lines[0], pemDashes+"END") {
			lines = lines[1:]
			continue
		}
		blocks++
		label, ok := strings.CutPrefix(lines[0], pemDashes+"BEGIN ")
		end := slices.Index(lines, pemDashes+"END "+label)
		if !ok || !strings.HasSuffix(label, pemDashes) || end < 0 || !writePEMBody(&out, lines[1:end]) {
			return "", fmt.Errorf("PEM block %d is damaged or cut short", blocks)
		}
		out.WriteString(lines[end] + "\n")
		lines = lines[end+1:]
	}
	if blocks == 0 {
		return "", errNoPEM
	}
	return out.String(), nil
}

func writePEMBody(out *strings.Builder, lines []string) (ok bool) {
	headers := 0
	for ; headers < len(lines) && strings.Contains(lines[headers], ":"); headers++ {
		out.WriteString(lines[headers] + "\n")
	}
	if headers > 0 {
		out.WriteString("\n")
	}
	written := withoutBlanks.Replace(strings.Join(lines[headers:], ""))
	body, err := Base64(written)
	if err != nil || body != written { // PEM readers insist on the padding
		return false
	}
	for ; body != ""; body = body[min(pemWidth, len(body)):] {
		out.WriteString(body[:min(pemWidth, len(body))])
		out.WriteByte('\n')
	}
	return true
}
