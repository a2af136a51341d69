package model

import (
	"encoding/binary"
	"slices"
)

// precision selects how much a fingerprint distinguishes.
type precision int8

const (
	// exact distinguishes every representation. Equal fingerprints imply equal values.
	exact precision = iota
	// normalized applies one form of each node. Equal fingerprints imply equal values.
	normalized
	// canonical is normalized, and also equates whitespace with an omitted string, as a set hash does.
	canonical
	// coarse omits whatever has no fingerprint. Equal values imply equal fingerprints.
	coarse
)

// fingerprinter encodes values as strings that can be map keys. Nothing is hashed, so nothing collides.
type fingerprinter struct {
	precision precision
	// formIndex selects the form of a node that has several.
	formIndex int
	// minNullEquality is applied to the nodes that have a stricter one.
	minNullEquality NullEquality
	// omitted contains the nodes that a coarse fingerprint skips, because a configured element omits them.
	omitted map[*Node]bool

	sawUnknown    bool
	sawWhitespace bool
	buffer        []byte
}

// Fingerprint returns the same string for the values that are equal under the
// first form of each node, and false if v contains an unknown value.
//
// Private state contains digests of fingerprints, so the encoding must not
// change. For that reason null always equals an empty value here.
func (n *Node) Fingerprint(v Value) (fingerprint string, isKnown bool) {
	return (&fingerprinter{precision: canonical, minNullEquality: NullEqualsEmpty}).encode(n, v)
}

func (f *fingerprinter) encode(n *Node, v Value) (fingerprint string, isKnown bool) {
	if n.IsPrimitive() && !f.skips(n) {
		return f.formatPrimitive(n, v), !v.IsUnknown()
	}
	f.sawUnknown = false
	f.buffer = f.appendValue(f.buffer[:0], n, v)
	return string(f.buffer), !f.sawUnknown
}

func (f *fingerprinter) skips(n *Node) bool {
	if f.precision != coarse {
		return false
	}
	return n.hasNoFingerprint || len(n.Forms) > 1 || f.omitted[n]
}

func (f *fingerprinter) formatPrimitive(n *Node, v Value) string {
	s := n.formatPrimitive(v, max(n.NullEquality, f.minNullEquality))
	switch {
	case f.precision == exact:
		return s
	case s == nullString && f.minNullEquality == NullIsDistinct:
		return s
	case f.precision == coarse && s == "" && n.HasServerDefault():
		// In SDKv2 state, "" can stand for the server default.
		s = n.ServerDefault.Primitive
	case f.precision == normalized && len(n.Forms) > 0 && !n.IsElement() && isWhitespace(s):
		// Whitespace can equal "" but not an omitted argument, so only a search can match it with either.
		f.sawWhitespace = true
		return "\x00whitespace" + n.NormalizeBy(f.formIndex, s)
	}
	return n.NormalizeBy(f.formIndex, s)
}

func (f *fingerprinter) appendValue(b []byte, n *Node, v Value) []byte {
	switch {
	case f.skips(n):
		return b
	case v.IsUnknown():
		f.sawUnknown = true
		return b
	case n.IsPrimitive():
		return appendString(b, f.formatPrimitive(n, v))
	case n.Kind == Object:
		return f.appendObject(b, n, v)
	}
	if n.distinguishesNull() && f.minNullEquality == NullIsDistinct {
		b = appendBool(b, v.IsNull())
	}
	if n.Kind == Set || n.Unordered {
		return f.appendUnordered(b, n, v.Items)
	}
	items := v.Items
	if n.Kind == Map && f.minNullEquality == NullIsDistinct && slices.ContainsFunc(items, n.isAbsentEntry) {
		items = slices.DeleteFunc(slices.Clone(items), n.isAbsentEntry)
	}
	b = binary.AppendUvarint(b, uint64(len(items)))
	for i, item := range items {
		step := newIndexStep(i)
		if n.Kind == Map {
			step, b = newKeyStep(item.Key), appendString(b, item.Key)
		}
		b = f.appendValue(b, n.ElemAt(step), item)
	}
	return b
}

func (f *fingerprinter) appendObject(b []byte, n *Node, v Value) []byte {
	b = appendBool(b, !v.IsNull())
	if v.IsNull() {
		return b
	}
	for _, i := range n.compared {
		b = f.appendValue(b, n.Fields[i], v.Items[i])
	}
	return b
}

func (f *fingerprinter) appendUnordered(b []byte, n *Node, items []Value) []byte {
	fingerprints := make([]string, len(items))
	for i, item := range items {
		fingerprints[i] = string(f.appendValue(b, n.Elem, item)[len(b):])
	}
	slices.Sort(fingerprints)
	// Semantically equal elements of a set are one element.
	if n.Kind == Set {
		fingerprints = slices.Compact(fingerprints)
	}
	b = binary.AppendUvarint(b, uint64(len(fingerprints)))
	for _, fingerprint := range fingerprints {
		b = append(b, fingerprint...)
	}
	return b
}

// collectOmitted records the nodes inside v that equal any prior value because the configuration omits them.
func (f *fingerprinter) collectOmitted(n *Node, v Value) {
	if n.equalsAnyPriorValue(v) {
		f.omitted[n] = true
		return
	}
	if !n.needsSearch {
		return
	}
	for i, item := range v.Items {
		switch n.Kind {
		case Object:
			f.collectOmitted(n.Fields[i], item)
		case Map:
			f.collectOmitted(n.ElemAt(newKeyStep(item.Key)), item)
		default:
			f.collectOmitted(n.ElemAt(newIndexStep(i)), item)
		}
	}
}

func (n *Node) equalsAnyPriorValue(config Value) bool {
	if !n.Computed && !n.PreservesOmitted {
		return false
	}
	return n.IsOmitted(config)
}

func appendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

func appendBool(b []byte, value bool) []byte {
	if value {
		return append(b, 1)
	}
	return append(b, 0)
}
