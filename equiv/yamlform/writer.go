package yamlform

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	maxDepth = 1000
	// maxImplicitKey is under YAML's limit of 1,024 for a key with no ? before it.
	maxImplicitKey = 1000
)

var (
	errDepth     = errors.New("YAML nested more than 1,000 deep")
	errExpansion = errors.New("YAML aliases expand to more than 1 MiB plus 16 times the text, or to more than 20 MiB")
)

// A writer formats nodes in flow style, whose size does not grow with depth.
type writer struct {
	out    []byte
	budget int64 // bytes of values and tags that may still be visited
}

func newWriter(text string) *writer {
	return &writer{out: make([]byte, 0, len(text)+len(text)/2), budget: min(1<<20+16*int64(len(text)), maxExpansion)}
}

// format returns the canonical string of the tree under root.
func (w *writer) format(root *yaml.Node) (string, error) {
	w.out = w.out[:0]
	err := w.node(root, 0)
	return string(w.out), err
}

func (w *writer) write(s string) { w.out = append(w.out, s...) }

// visit follows an alias, and charges for the node each time that it is reached.
func (w *writer) visit(n *yaml.Node) (*yaml.Node, error) {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if w.budget -= int64(1 + len(n.Value) + len(n.Tag)); w.budget < 0 {
		return nil, errExpansion
	}
	return n, nil
}

func (w *writer) node(n *yaml.Node, depth int) error {
	n, err := w.visit(n)
	if err != nil {
		return err
	}
	if n.Kind == yaml.ScalarNode {
		w.out, err = w.appendScalar(w.out, n)
		return err
	}
	if depth == maxDepth { // which also ends an alias that contains itself
		return errDepth
	}
	tag, err := explicitTag(n)
	if err != nil {
		return err
	}
	w.write(tag)
	if n.Kind == yaml.MappingNode {
		return w.mapping(n, depth)
	}
	w.write("[")
	for i, item := range n.Content {
		if i > 0 {
			w.write(", ")
		}
		if err := w.node(item, depth+1); err != nil {
			return err
		}
	}
	w.write("]")
	return nil
}

type entry struct {
	key   string // in its canonical representation
	name  string // as it was read
	value *yaml.Node
}

func (w *writer) mapping(n *yaml.Node, depth int) error {
	entries, err := w.entries(n)
	if err != nil {
		return err
	}
	w.write("{")
	for i, e := range entries {
		if i > 0 {
			w.write(", ")
		}
		if len(e.key) > maxImplicitKey {
			w.write("? ")
		}
		w.write(e.key)
		w.write(": ")
		if err := w.node(e.value, depth+1); err != nil {
			return err
		}
	}
	w.write("}")
	return nil
}

// entries returns a mapping's entries sorted, except where their order may decide
// which one wins: no key passes a merge key, and none moves if two keys may be one to
// some parser, as yes and on, or 1 and 0x1, may.
func (w *writer) entries(n *yaml.Node) ([]entry, error) {
	entries := make([]entry, 0, len(n.Content)/2)
	var integers, others int
	for pair := range slices.Chunk(n.Content, 2) {
		key, err := w.visit(pair[0])
		switch {
		case err != nil:
			return nil, err
		case key.Kind != yaml.ScalarNode:
			return nil, fmt.Errorf("the YAML key on line %d is a collection", pair[0].Line)
		case isAmbiguousKey(n, pair[0]):
			return nil, newAmbiguityError(pair[0])
		}
		text, err := w.appendScalar(w.out[len(w.out):], key) // in the spare capacity
		switch {
		case err != nil:
			return nil, err
		case text[0] == '"' || string(text) == "<<":
		case isPlainInteger(key.Value) && string(text) == key.Value:
			integers++
		default:
			others++
		}
		entries = append(entries, entry{string(text), key.Value, pair[1]})
	}
	if hasDuplicate(entries) {
		return nil, fmt.Errorf("the YAML mapping on line %d has a duplicate key", n.Line)
	}
	if others == 0 || others+integers == 1 {
		byKey := func(a, b entry) int { return strings.Compare(a.key, b.key) }
		merge := slices.IndexFunc(entries, func(e entry) bool { return e.name == "<<" })
		slices.SortFunc(entries[:max(merge, 0)], byKey)
		slices.SortFunc(entries[merge+1:], byKey)
	}
	return entries, nil
}

func isPlainInteger(s string) bool {
	return s == "0" || s != "" && s[0] != '0' && strings.Trim(s, "0123456789") == ""
}

func hasDuplicate(entries []entry) bool {
	seen := make(map[string]struct{}, len(entries))
	for _, e := range entries {
		seen[e.name] = struct{}{}
	}
	return len(seen) < len(entries)
}
