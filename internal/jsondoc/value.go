package jsondoc

import (
	"slices"
	"strings"
)

// Value is a JSON value as a tree, each part in its canonical representation.
type Value struct {
	Name  string  // with its quotes, if the value is a member of an object
	Text  string  // a scalar, or the "{" or "[" that opens Items
	Items []Value // members in canonical order, or elements
}

// Parse returns the result of [CanonicalWith] as a tree.
func Parse(s string, rules *Rules) (Value, error) {
	s, err := CanonicalWith(s, rules)
	if err != nil {
		return Value{}, err
	}
	// Every item follows one of these, so the tree takes one allocation.
	n := strings.Count(s, ",") + strings.Count(s, "[") + strings.Count(s, "{")
	r := treeReader{rest: s, items: make([]Value, n), closed: n}
	return r.value(), nil
}

// A treeReader reads canonical text. The items of the containers that are still
// open fill items from the start, and those of the others from the end.
type treeReader struct {
	rest         string
	items        []Value
	open, closed int
}

func (r *treeReader) value() (v Value) {
	if v.Text = r.token(); strings.HasPrefix(r.rest, ":") {
		v.Name, r.rest = v.Text, r.rest[1:]
		v.Text = r.token()
	}
	if v.Text != "{" && !v.IsArray() {
		return v
	}
	outer := r.open
	for r.rest[0] != ']' && r.rest[0] != '}' {
		item := r.value()
		r.items[r.open], r.rest = item, strings.TrimPrefix(r.rest, ",")
		r.open++
	}
	v.Items = slices.Clip(r.items[r.closed-(r.open-outer) : r.closed])
	r.closed -= copy(v.Items, r.items[outer:r.open])
	r.open, r.rest = outer, r.rest[1:]
	return v
}

func (r *treeReader) token() (token string) {
	end := 1
	switch r.rest[0] {
	case '{', '[':
	case '"':
		for end = skipPlain(r.rest, end); r.rest[end] == '\\'; {
			end = skipPlain(r.rest, end+2)
		}
		end++
	default:
		if end = strings.IndexAny(r.rest, ",]}"); end < 0 {
			end = len(r.rest)
		}
	}
	token, r.rest = r.rest[:end], r.rest[end:]
	return token
}

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return v.Text == "[" }

func (v Value) unquotedName() string { return v.Name[1 : len(v.Name)-1] }

// String returns the canonical JSON of v, without its Name.
func (v Value) String() string { return string(v.appendJSON(nil)) }

func (v Value) appendJSON(out []byte) []byte {
	out = append(out, v.Text...)
	for i, item := range v.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if !v.IsArray() {
			out = append(append(out, item.Name...), ':')
		}
		out = item.appendJSON(out)
	}
	switch v.Text {
	case "[":
		return append(out, ']')
	case "{":
		return append(out, '}')
	}
	return out
}
