package jsondoc

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// Rules say which differences do not count at one place in a document, and lead to
// the rules of the places inside it. A nil *Rules has none.
type Rules struct {
	Unordered bool // an array is sorted
	AsText    AsText
	Form      func(string) (string, error) // normalizes a string or number

	// These apply to the member of an object.
	Ignored   bool
	OneOrMany bool   // a value that is not an array is put into one
	DropEmpty bool   // null, "", [] and {} are dropped, unless there is a Default
	Default   string // the canonical text of a value that is dropped

	Members  []Member
	Elements map[int]*Rules
	Others   *Rules // for all other members and elements
}

// Member is the rules for one name, which is spelled as by [Quote] less the quotes.
type Member struct {
	Name  string
	Rules *Rules
}

// AsText says whether a number or bool is turned into a string.
type AsText int

// The ways to write a number or bool.
const (
	Typed       AsText = iota
	AsWritten          // 1.50 is "1.50"
	AsCanonical        // 1.50 and "1.50" are "1.5"
)

func (rules *Rules) member(name []byte) *Rules {
	if rules == nil {
		return nil
	}
	for i := range rules.Members {
		if rules.Members[i].Name == string(name) {
			return rules.Members[i].Rules
		}
	}
	return rules.Others
}

func (rules *Rules) element(index int) *Rules {
	if rules == nil {
		return nil
	}
	if len(rules.Elements) > 0 && rules.Elements[index] != nil {
		return rules.Elements[index]
	}
	return rules.Others
}

// memberValue is value for a member that has rules.
func (r *rewriter) memberValue(i int, rules *Rules) (end int, dropped bool) {
	piece, start := len(r.pieces)-1, len(r.text)
	if rules.OneOrMany && r.source[i] != '[' {
		r.open('[', i)
		end = r.value(i, rules.element(0))
		r.close(']')
	} else {
		end = r.value(i, rules)
	}
	switch {
	case rules.Ignored:
		return end, true
	case rules.Default != "":
		r.flatten(piece, start)
		return end, string(r.text[start:]) == rules.Default
	case rules.DropEmpty:
		text := r.text[start:]
		return end, string(text) == "null" || string(text) == `""` || string(text) == "[]" || string(text) == "{}"
	}
	return end, false
}

// applyForm writes the scalar at i, normalized by form if it is a string or number
// that form can parse.
func (r *rewriter) applyForm(i int, form func(string) (string, error)) (end int) {
	start := len(r.text)
	end = r.value(i, nil)
	var scalar string
	switch r.source[i] {
	case 't', 'f', 'n':
		return end
	case '"':
		scalar = unquote(r.source[i:end])
	default:
		scalar = string(r.text[start:])
	}
	normalized, err := form(scalar)
	if err != nil || normalized == scalar || !utf8.ValidString(normalized) {
		return end
	}
	if r.source[i] != '"' && IsCanonicalNumber(normalized) {
		r.text = append(r.text[:start], normalized...)
	} else {
		r.text = append(r.text[:start], Quote(normalized)...)
	}
	return end
}

var isFraction = regexp.MustCompile(`^-?(?:0|[1-9]\d*)\.\d+$`)

func (r *rewriter) asText(i int, how AsText) (end int) {
	start := len(r.text)
	if end = r.value(i, nil); r.source[i] == 'n' {
		return end
	}
	switch isString := r.source[i] == '"'; {
	case isString && how == AsWritten:
		return end
	case isString:
		text := string(r.text[start+1 : len(r.text)-1])
		if !isFraction.MatchString(text) {
			return end
		}
		r.text, _ = parse.AppendCanonicalNumber(r.text[:start], text) // it has no exponent to be too large
	case how == AsWritten:
		r.text = append(r.text[:start], r.source[i:end]...)
	}
	r.text = append(slices.Insert(r.text, start, '"'), '"')
	return end
}

// sortElements sorts the elements that end the text.
func (r *rewriter) sortElements(elements []member) {
	start, nested := elements[0].start, false
	for _, e := range elements {
		nested = nested || r.text[e.start] == '{' || r.text[e.start] == '['
	}
	out := r.spare[:0]
	if nested {
		slices.SortFunc(elements, func(a, b member) int { return compareValues(r.text[a.start:a.end], r.text[b.start:b.end]) })
		for _, e := range elements {
			out = append(append(out, r.text[e.start:e.end]...), ',')
		}
	} else {
		order, _ := r.sorter.byText(elements, r.text)
		for _, i := range order {
			out = append(append(out, r.text[elements[i].start:elements[i].end]...), ',')
		}
	}
	copy(r.text[start:], out) // all but the last comma
	r.spare = out
}

// compareValues orders canonical texts by their bytes, except that an array or object
// that ends comes first. Stored canonical text and hashes depend on this order.
func compareValues(a, b []byte) int {
	n := sharedPrefix(a, b)
	if n < len(a) && n < len(b) {
		aEnds, bEnds := strings.IndexByte("]}", a[n]) >= 0, strings.IndexByte("]}", b[n]) >= 0
		if aEnds != bEnds && !endsInString(a[:n]) {
			if aEnds {
				return -1
			}
			return 1
		}
	}
	return bytes.Compare(a[n:], b[n:])
}

func endsInString(text []byte) (inside bool) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			inside = !inside
		}
	}
	return inside
}
