package yamlform

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// words and notText hold the plain scalars that YAML 1.1, YAML 1.2 or a common
// parser reads as something other than a string.
var words = []string{"~", "null", "true", "false", "y", "n", "yes", "no", "on", "off"}

var notText = regexp.MustCompile(`(?i)^(?:` + strings.Join([]string{
	`|<<|=`,
	`[-+]?\.(?:inf|nan)`,
	`[-+]?0[box][\da-f_]+`,
	`[-+]?(?:\d[\d_]*(?::[0-5]?\d)*(?:\.[\d_]*)?|\.[\d_]+)(?:e[-+]?\d+)?`,
	`\d{4}-\d\d?-\d\d?(?:(?:t| +)\d\d?:\d\d?:\d\d?(?:\.\d*)? *(?:z|[-+]\d\d?(?::?\d\d)?)?)?`,
}, "|") + `)$`)

// agreed holds the representations that every version of YAML reads alike.
var agreed = map[string]string{
	"": "null", "~": "null", "Null": "null", "NULL": "null",
	"True": "true", "TRUE": "true", "False": "false", "FALSE": "false",
}

// appendScalar quotes what is surely a string, and leaves the rest as it was written.
func (w *writer) appendScalar(b []byte, n *yaml.Node) ([]byte, error) {
	tag, err := explicitTag(n)
	switch {
	case err != nil:
		return b, err
	case tag == "!!str ":
		return w.appendQuoted(b, n.Value), nil
	case !isPlain(n) || isText(n):
		return w.appendQuoted(append(b, tag...), n.Value), nil
	}
	if n.Tag == "!" { // `! 12` is a string in the specification, and a number in libyaml
		return b, newAmbiguityError(n)
	}
	if strings.ContainsAny(n.Value, ",\t\n") { // flow style cannot represent it unquoted
		return b, newAmbiguityError(n)
	}
	if same, ok := agreed[n.Value]; ok && tag == "" {
		return append(b, same...), nil
	}
	return append(append(b, tag...), n.Value...), nil
}

func newAmbiguityError(n *yaml.Node) error {
	return fmt.Errorf("parsers disagree on the YAML value on line %d", n.Line)
}

// isAmbiguousKey reports whether the library made an empty key out of input in which the
// specification reads the colon as a part of a scalar or anchor, as in [&a :web].
func isAmbiguousKey(mapping, key *yaml.Node) bool {
	if key.Value != "" || !isPlain(key) {
		return false
	}
	return mapping.Style&yaml.FlowStyle != 0 || key.Anchor != "" || key.Style != 0
}

func isPlain(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Style&^yaml.TaggedStyle == 0
}

// appendQuoted is strconv.AppendQuote, but quicker on ASCII.
func (w *writer) appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	copied := 0
	for i := 0; i < len(s); {
		if c := s[i]; c >= ' ' && c <= '~' && c != '"' && c != '\\' {
			i++
			continue
		}
		b = append(b, s[copied:i]...)
		char, size := utf8.DecodeRuneInString(s[i:])
		switch char {
		case '\n':
			b = append(b, `\n`...)
		case '"', '\\':
			b = append(b, '\\', s[i])
		default:
			quoted := strconv.AppendQuote(make([]byte, 0, len(`"\U00000000"`)), s[i:i+size])
			b = append(b, quoted[1:len(quoted)-1]...)
			w.budget -= int64(len(quoted) - len(`""`) - size)
		}
		i += size
		copied = i
	}
	return append(append(b, s[copied:]...), '"')
}

// isText reports whether every parser reads a plain scalar as a string. The common
// cases are decided without notText, which is slow.
func isText(plain *yaml.Node) bool {
	s := plain.Value
	if s != "" && s[0] >= 'A' {
		return len(s) > len("false") || !slices.ContainsFunc(words, func(word string) bool { return len(word) == len(s) && strings.EqualFold(word, s) })
	}
	var digits, dots int
	for _, c := range []byte(s) {
		if c == '.' {
			dots++
		} else if c >= '0' && c <= '9' {
			digits++
		}
	}
	switch {
	case digits > 0 && digits+dots == len(s):
		return dots > 1
	case strings.ContainsAny(s, "gGhHjJkKmMpPqQrRsSuUvVwW/"): // no number or date has these
		return true
	}
	tag := plain.Tag // as the library resolved it
	if plain.Style&yaml.TaggedStyle != 0 || tag == "!" {
		tag = (&yaml.Node{Kind: yaml.ScalarNode, Value: s}).ShortTag()
	}
	return tag == "!!str" && !notText.MatchString(s)
}

// explicitTag returns the tag that was written on n and a blank, or "".
func explicitTag(n *yaml.Node) (string, error) {
	switch {
	case n.Style&yaml.TaggedStyle == 0:
		return "", nil
	case hasTagName(n.Tag, "!", "-_:./"), hasTagName(n.Tag, "!!", "-_:./"):
		return n.Tag + " ", nil
	case hasTagName(n.Tag, "tag:", "-_:./,"):
		return "!<" + n.Tag + "> ", nil
	}
	return "", fmt.Errorf("the YAML tag on line %d has unusual characters", n.Line)
}

// hasTagName reports whether tag is prefix followed by ASCII letters, digits and marks.
func hasTagName(tag, prefix, marks string) bool {
	name, ok := strings.CutPrefix(tag, prefix)
	return ok && name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(marks, r)
	})
}
