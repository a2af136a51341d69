package generate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// MaxNamedValues limits the values that are read from one message.
const MaxNamedValues = 500

var (
	quotedPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|` + "`[^`]*`")
	wordPattern   = regexp.MustCompile(`-?\w(?:[\w.:/-]*\w)?`)
	// affixPattern captures the keyword and the unquoted affix in "must start with disk:".
	affixPattern = regexp.MustCompile(`(?i)\b(start|begin|prefix|end|suffix)\w*(?: with| in| by)?:? ([^\s"'()]+)`)
	// anchoredPattern matches an unquoted regular expression.
	anchoredPattern = regexp.MustCompile(`\^\S+\$`)
)

// ExtractValues returns up to limit valid values from message. A validator's
// error usually names its choices, bounds, length, prefix or pattern.
func (n *Node) ExtractValues(message string, limit int) []cty.Value {
	e := valueExtractor{node: n, limit: limit}
	if _, choices, ok := strings.Cut(message, "one of"); ok {
		message = choices
	}
	if n.Primitive == String {
		e.tryQuotedStrings(message)
	}
	if len(e.values) > 1 {
		return e.values
	}
	for _, word := range wordPattern.FindAllString(message, MaxNamedValues) {
		e.tryWord(word)
	}
	if n.Primitive == String && len(e.values) < 2 {
		e.tryUnquotedPatterns(message)
	}
	return e.values
}

type valueExtractor struct {
	node   *Node
	limit  int
	values []cty.Value
}

// tryValues keeps the valid candidates, and reports whether there was a new one.
func (e *valueExtractor) tryValues(candidates ...cty.Value) (added bool) {
	for _, candidate := range candidates {
		if len(e.values) < e.limit && !slices.ContainsFunc(e.values, candidate.RawEquals) && e.node.Accepts(candidate) {
			e.values, added = append(e.values, candidate), true
		}
	}
	return added
}

func (e *valueExtractor) tryStrings(candidates ...string) bool {
	return e.tryValues(toStringValues(candidates...)...)
}

func (e *valueExtractor) tryQuotedStrings(message string) {
	for _, quoted := range quotedPattern.FindAllString(message, MaxNamedValues) {
		s, err := strconv.Unquote(quoted)
		if err != nil {
			s = quoted[1 : len(quoted)-1]
		}
		// An error may quote the whole config. A value made from that would grow with each attempt.
		if s == e.node.Name || strings.Contains(s, `"`) {
			continue
		}
		if !e.tryStrings(s) {
			e.tryStrings(s+"alpha", s+"bravo", generateMatch(s, 0), generateMatch(s, 1))
		}
	}
}

func (e *valueExtractor) tryWord(word string) {
	const maxLength = 4096
	number, err := strconv.ParseFloat(word, 64)
	isNumber := err == nil && number > -1e9 && number < 1e9
	switch primitive := e.node.Primitive; {
	case primitive == Int && isNumber:
		integer := int64(number)
		e.tryValues(cty.NumberIntVal(integer), cty.NumberIntVal(integer+1), cty.NumberIntVal(2*integer))
	case primitive == Float && isNumber:
		e.tryValues(cty.NumberFloatVal(number), cty.NumberFloatVal(number+1))
	case primitive == String && isNumber && number > 0 && number <= maxLength:
		e.tryStrings(word, strings.Repeat("a", int(number)), strings.Repeat("b", int(number)))
	case primitive == String:
		e.tryStrings(word)
	}
}

func (e *valueExtractor) tryUnquotedPatterns(message string) {
	for _, match := range affixPattern.FindAllStringSubmatch(message, -1) {
		// Punctuation after the affix may belong to the sentence.
		for _, affix := range []string{strings.TrimRight(match[2], ".,;"), match[2]} {
			if keyword := strings.ToLower(match[1]); keyword == "end" || keyword == "suffix" {
				e.tryStrings("alpha"+affix, "bravo"+affix)
			} else {
				e.tryStrings(affix+"alpha", affix+"bravo")
			}
		}
	}
	for _, pattern := range anchoredPattern.FindAllString(message, -1) {
		e.tryStrings(generateMatch(pattern, 0), generateMatch(pattern, 1))
	}
}
