package equiv

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"unicode/utf8"
)

var (
	xmlTextEscapes = xmlEscapes("&#10;", "&#9;")
	// In an attribute, a line break or a tab means a blank. A reference to one does not.
	xmlValueEscapes = xmlEscapes(" ", " ")
)

func xmlEscapes(lineBreak, tab string) *strings.Replacer {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;", "\n", lineBreak, "\t", tab)
}

// An xmlText spells the characters that encoding/xml has checked and decoded. The
// decoder does not say which of them were references, so the written text is needed too.
type xmlText struct {
	out             bytes.Buffer
	keepsReferences bool // to characters beyond ASCII
}

func (t *xmlText) escape(escapes *strings.Replacer, s string) {
	_, _ = escapes.WriteString(&t.out, s) // a Buffer never fails
}

// characters relies on read having one character for each reference in written.
func (t *xmlText) characters(escapes *strings.Replacer, read []byte, written string) (ok bool) {
	for {
		plain, reference, found := strings.Cut(written, "&")
		if t.escape(escapes, plain); !found {
			return true
		}
		reference, written, _ = strings.Cut(reference, ";")
		char, size := utf8.DecodeRune(read[len(plain):])
		read = read[len(plain)+size:]
		switch {
		case char == utf8.RuneError && !strings.HasSuffix(strings.ToLower(reference), "fffd") && !strings.HasSuffix(reference, "65533"):
			return false // the decoder reads every surrogate as U+FFFD
		case char >= utf8.RuneSelf && t.keepsReferences:
			fmt.Fprintf(&t.out, "&#%d;", char)
		default:
			t.escape(xmlTextEscapes, string(char))
		}
	}
}

// respellValues gives the attributes of a tag their canonical values.
func (t *xmlText) respellValues(attributes []xml.Attr, tag string) (ok bool) {
	for i, a := range attributes {
		var written string
		quote, end := strings.IndexAny(tag, `"'`), t.out.Len()
		written, tag, _ = strings.Cut(tag[quote+1:], tag[quote:quote+1])
		if !t.characters(xmlValueEscapes, []byte(a.Value), written) {
			return false
		}
		if value := t.out.Bytes()[end:]; string(value) != a.Value {
			attributes[i].Value = string(value)
		}
		t.out.Truncate(end)
	}
	return true
}
