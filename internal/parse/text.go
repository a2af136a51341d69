package parse

import (
	"fmt"
	"strings"
)

// MaxDocumentBytes is the size limit of the document forms. YAML has a lower one.
const MaxDocumentBytes = 8 << 20

const byteOrderMark = "\ufeff"

// TrimBOM removes a leading byte order mark, which Windows editors write.
func TrimBOM(s string) string {
	return strings.TrimPrefix(s, byteOrderMark)
}

// TrimSpace removes a leading byte order mark, and ASCII whitespace at both ends.
func TrimSpace(s string) string {
	return strings.Trim(TrimBOM(s), " \t\r\n")
}

// TrimLineBreaks is [TrimSpace] for strings in which spaces and tabs are significant.
func TrimLineBreaks(s string) string {
	return strings.Trim(s, "\r\n"+byteOrderMark)
}

// NormalizeLineEndings replaces CRLF, and a lone CR, with LF.
func NormalizeLineEndings(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// CheckSize returns an error if s is longer than maxBytes, a whole number of MiB.
func CheckSize(s string, maxBytes int) error {
	if len(s) > maxBytes {
		return fmt.Errorf("the string is larger than %d MiB", maxBytes>>20)
	}
	return nil
}
