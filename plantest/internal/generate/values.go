package generate

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// validValues is what a search for an attribute's valid primitives found.
type validValues struct {
	pairs []Pair
	// named contains the values that the validator's error or the description names.
	named []cty.Value
	// unverified is true if the validator accepts no value, so pairs are the plain samples.
	unverified bool
}

// ListPairs returns the pairs that the validator of n accepts. The first is not
// trivial. If it accepts none, ListPairs returns all samples: see HasValidValue.
func (n *Node) ListPairs() []Pair { return n.getValidValues().pairs }

// HasValidValue reports whether any value that the validator accepts was found.
func (n *Node) HasValidValue() bool { return !n.getValidValues().unverified }

// ListNamedValues returns the valid values that the validator's error names, such as those of an enum.
func (n *Node) ListNamedValues() []cty.Value { return n.getValidValues().named }

// ListDistinctPairs returns the valid pairs whose values differ in meaning.
func (n *Node) ListDistinctPairs() []Pair {
	return slices.DeleteFunc(slices.Clone(n.ListPairs()), func(p Pair) bool { return p.Trivial || p.A.RawEquals(p.B) })
}

// ListValues returns a valid primitive of each format.
func (n *Node) ListValues() (values []cty.Value) {
	for i, p := range n.ListPairs() {
		if !p.Trivial && !slices.ContainsFunc(values, p.A.RawEquals) {
			values = append(values, p.A)
		}
		if i == 0 && !p.A.RawEquals(p.B) {
			values = append(values, p.B)
		}
	}
	return values
}

// ListChoices returns the values of a bool, or of a string that has at most twelve.
func (n *Node) ListChoices() []cty.Value {
	const maxChoices = 12
	if n.IsBlock() || n.Primitive == Int || n.Primitive == Float || len(n.ListPairs()) > maxChoices {
		return nil
	}
	return n.ListValues()
}

// Accepts reports whether the validator of n accepts primitive.
func (n *Node) Accepts(primitive cty.Value) bool {
	return n.Validate == nil || n.Validate(primitive) == nil
}

func (n *Node) acceptsPair(p Pair) bool { return n.Accepts(p.A) && n.Accepts(p.B) }

func (n *Node) getValidValues() *validValues {
	if n.validValues == nil {
		// A remote validator builds a config with n, and so may ask for values during the search.
		n.validValues = &validValues{pairs: Samples[n.Primitive]}
		n.validValues = n.findValidValues()
	}
	return n.validValues
}

func (n *Node) findValidValues() *validValues {
	samples := Samples[n.Primitive]
	switch {
	case n.IsBlock(), n.Validate == nil && n.Default.IsNull():
		return &validValues{pairs: samples}
	case n.ValidatesRemotely && n.acceptsPair(samples[0]): // probably has no validator
		return &validValues{pairs: samples}
	}

	found := &validValues{named: n.findNamedValues(samples[0].A)}
	unpaired := slices.Clone(found.named)
	for _, p := range samples {
		if n.ValidatesRemotely && len(unpaired)+2*len(found.pairs) > 1 {
			break // each request is slow, and two values are enough for an edit
		}
		switch {
		case !n.Accepts(p.A):
		case n.Accepts(p.B):
			found.pairs = append(found.pairs, p)
		case !p.Trivial:
			unpaired = append(unpaired, p.A)
		}
	}
	if len(unpaired)+len(found.pairs) == 0 && n.Primitive == String {
		unpaired = slices.DeleteFunc(toStringValues(fallbackStrings...), func(value cty.Value) bool { return !n.Accepts(value) })
	}
	if !IsZero(n.Default) && !slices.ContainsFunc(unpaired, n.Default.RawEquals) {
		unpaired = append(unpaired, n.Default)
	}

	var distinct, trivial []Pair
	for _, p := range slices.Concat(found.pairs, pairValues(unpaired, found.pairs)) {
		if p.Trivial {
			trivial = append(trivial, p)
		} else {
			distinct = append(distinct, p)
		}
	}
	if len(distinct) == 0 {
		return &validValues{pairs: samples, unverified: true}
	}
	found.pairs = slices.Concat(distinct, trivial)
	return found
}

// findNamedValues returns the valid values that the error for invalid names, or else those in the description.
func (n *Node) findNamedValues(invalid cty.Value) []cty.Value {
	if n.Validate == nil {
		return nil
	}
	err := n.Validate(invalid)
	if err == nil {
		return nil
	}
	if values := n.ExtractValues(err.Error(), MaxNamedValues); values != nil {
		return values
	}
	return n.ExtractValues(n.Description, MaxNamedValues)
}

// pairValues pairs each value with the next one that differs in more than case,
// or else with a value of the first of pairs.
func pairValues(values []cty.Value, pairs []Pair) (result []Pair) {
	for i, a := range values {
		others := slices.Concat(values[i+1:], values[:i])
		if len(pairs) > 0 {
			others = append(others, pairs[0].A, pairs[0].B)
		}
		p := Pair{A: a, B: a, Trivial: IsZero(a)}
		if j := slices.IndexFunc(others, func(b cty.Value) bool { return !EqualFold(a, b) }); j >= 0 {
			p.B = others[j]
		}
		result = append(result, p)
	}
	return result
}

// EqualFold reports whether two primitives are equal, ignoring the case of strings.
func EqualFold(a, b cty.Value) bool {
	if a.Type() == cty.String && b.Type() == cty.String {
		return strings.EqualFold(a.AsString(), b.AsString())
	}
	return a.RawEquals(b)
}

func toStringValues(strs ...string) []cty.Value {
	values := make([]cty.Value, len(strs))
	for i, s := range strs {
		values[i] = cty.StringVal(s)
	}
	return values
}
