package model

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/equiv"
)

// Equality is the semantic equality that helpers have declared for one node.
// Each field makes more values equal. The zero value compares exactly.
type Equality struct {
	// Forms and Matches apply to a primitive. Two values are equal if any one accepts them.
	Forms   []Form
	Matches []Match
	// HasExplicitForm means that a map of forms or a rule has given this node a form, if only equiv.Exact.
	HasExplicitForm bool
	// HasDeclaredNullEquality means that the node's NullEquality comes from a declaration, and not from its SDK.
	HasDeclaredNullEquality bool
	// HasDistinctNull means that an empty value has a meaning of its own, so no other declaration may equate it with null.
	HasDistinctNull bool
	// StoresOnlyConfigured means that state has no server-managed item, so each of its items was configured.
	StoresOnlyConfigured bool
	// ServerDefault is the value that the server gives an omitted primitive, or null.
	ServerDefault Value

	// PreservesOmitted makes an omitted attribute equal to its prior value.
	PreservesOmitted bool
	// EmptyMatchesAny makes a configured "" equal to every prior string.
	EmptyMatchesAny bool
	// Ignored makes every configured value equal to the prior value.
	Ignored bool
	// IgnoredWhileUnset is Ignored while state has no value.
	IgnoredWhileUnset bool

	// Unordered makes the order of a list insignificant.
	Unordered bool
	// Key contains the indexes of the fields that identify an object in a list or set.
	Key []int
	// ServerManaged selects the prior elements, object keys or map keys that the configuration can lack.
	ServerManaged []func(string) bool
	// Joined applies to a list of strings that the API stores as one string.
	Joined []Joined
	// AbsentBlockTests select the single blocks or objects that equal an absent one.
	AbsentBlockTests []AbsentBlockTest
	// AbsentBlockHasDefaults means that the fields of an absent block have their defaults.
	AbsentBlockHasDefaults bool

	// When contains the declarations that apply only while a condition is true.
	When []*Conditional
}

// Form is a normalization function.
type Form struct {
	Normalize equiv.Form
	// Equal, if set, is a faster equivalent of comparing the normalized strings.
	Equal func(a, b string) bool
}

func (f Form) equal(a, b string) bool {
	if f.Equal != nil {
		return f.Equal(a, b)
	}
	return equiv.Equal(f.Normalize, a, b)
}

// NormalizeKey returns the same key for two strings exactly if they are equal
// under form. A nil form compares them exactly.
func NormalizeKey(form equiv.Form, s string) string {
	if form == nil {
		return s
	}
	normalized, err := form(s)
	if err != nil {
		return "\xff" + s // invalid UTF-8, so no normalized string has this prefix
	}
	return normalized
}

// Match is a one-way comparison of a configured string with a prior one. One of its fields is set.
type Match struct {
	Plain equiv.Match
	// WithSibling also reads another attribute, relative to change.
	WithSibling func(change *Change, config, prior string) Tribool
}

// Joined compares two lists by their elements joined with Separator, under Form.
type Joined struct {
	Separator string
	Form      equiv.Form
}

// AbsentBlockTest reports whether an object equals an absent one. The object is
// both the Prior and the Config of block, and isPrior says which side really has it.
type AbsentBlockTest func(block *Change, isPrior bool) bool

// clip returns a copy of e whose slices can be appended to without changing e.
func (e *Equality) clip() Equality {
	c := *e
	c.Forms, c.Matches, c.ServerManaged = slices.Clip(c.Forms), slices.Clip(c.Matches), slices.Clip(c.ServerManaged)
	c.Joined, c.AbsentBlockTests, c.When = slices.Clip(c.Joined), slices.Clip(c.AbsentBlockTests), slices.Clip(c.When)
	return c
}

// EqualStrings reports whether a and b are identical, or equal under one of the forms.
func (e *Equality) EqualStrings(a, b string) bool {
	switch {
	case a == b:
		return true
	case a == nullString, b == nullString:
		return false
	}
	return slices.ContainsFunc(e.Forms, func(f Form) bool { return f.equal(a, b) })
}

// Normalize returns the same string for all strings that are equal under the first form.
func (e *Equality) Normalize(s string) string { return e.NormalizeBy(0, s) }

// NormalizeBy is Normalize for the form at formIndex, or for the last form if there are fewer.
func (e *Equality) NormalizeBy(formIndex int, s string) string {
	if len(e.Forms) == 0 {
		return s
	}
	return NormalizeKey(e.Forms[min(formIndex, len(e.Forms)-1)].Normalize, s)
}

// HasServerDefault reports whether ServerDefault is set.
func (e *Equality) HasServerDefault() bool { return !e.ServerDefault.IsNull() }

// IsServerManaged reports whether the server manages the element, object key or map key name.
func (e *Equality) IsServerManaged(name string) bool {
	return slices.ContainsFunc(e.ServerManaged, func(isManaged func(string) bool) bool { return isManaged(name) })
}

// IgnoresChanges reports whether the prior value can be planned for a configured value that really differs.
func (e *Equality) IgnoresChanges() bool {
	return e.Ignored || e.IgnoredWhileUnset || e.PreservesOmitted
}

// IsConditional reports whether another attribute can decide whether this one changes.
func (e *Equality) IsConditional() bool {
	return len(e.When) > 0 || slices.ContainsFunc(e.Matches, func(m Match) bool { return m.WithSibling != nil })
}

// ComparesAtomically reports whether two values can be equal although their items differ by index.
func (e *Equality) ComparesAtomically() bool {
	return e.IgnoresChanges() || e.Unordered || len(e.ServerManaged)+len(e.Joined)+len(e.AbsentBlockTests)+len(e.When) > 0
}

// AddFormsFrom gives n the forms and the order insensitivity of other, a node of the
// same type whose values a rule copies to n.
func (n *Node) AddFormsFrom(other *Node) {
	// Each override is created first, so that it does not also copy the forms of other.Elem.
	for step := range other.elementOverrides {
		n.selectChildren(step)
	}
	n.Forms = append(slices.Clip(n.Forms), other.Forms...)
	n.HasExplicitForm = n.HasExplicitForm || len(other.Forms) > 0
	n.Unordered = n.Unordered || other.Unordered
	for i, field := range n.Fields {
		field.AddFormsFrom(other.Fields[i])
	}
	for step, override := range n.elementOverrides {
		override.AddFormsFrom(other.ElemAt(step))
	}
	if n.Elem != nil {
		n.Elem.AddFormsFrom(other.Elem)
	}
}
