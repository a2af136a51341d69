package combined

import (
	"slices"
	"strings"
)

// Resource describes a schema, what its API does to values, and its rules.
type Resource struct {
	Fields []*Field
	Rules  []Rule
}

// Type is the type of a field, or of the elements of a collection.
type Type string

// The types. Block is only for elements.
const (
	String Type = "String"
	Int    Type = "Int"
	Bool   Type = "Bool"
	Map    Type = "Map"
	List   Type = "List"
	Set    Type = "Set"
	Block  Type = "Block"
)

// Mode says who gives a field its value.
type Mode int

// The modes.
const (
	Optional Mode = iota
	Required
	OptionalComputed
	Computed
	SchemaDefault
	ServerDefault
)

// Field is an attribute or a nested block.
type Field struct {
	Name       string
	Type, Elem Type
	Fields     []*Field // of a block; unless Single, the first is a Required string, the key
	Single     bool     // a list of at most one block
	Mode       Mode
	Default    any // for SchemaDefault and ServerDefault
	ForceNew   bool

	Form      Form // how the API respells the strings
	Unordered bool // the API sorts the list
	Extra     bool // the API adds a key, element or block of its own
	Keyed     bool // the provider declares the key of the blocks

	// These choose between ways to declare the same thing.
	Above    bool // declared by path, on the nearest set or unordered list around the field
	Explicit bool // declared by By, Hash, HashBlock or IgnoreBlockOrder, where a shorter way exists
}

func (f *Field) isPrimitive() bool { return f.Elem == "" }
func (f *Field) hasNoOrder() bool  { return f.Type == Set || f.Unordered }
func (f *Field) key() *Field       { return f.Fields[0] }

// needsPairBy reports whether only a rule declares the key, and not the list's helper.
func (f *Field) needsPairBy() bool { return f.Keyed && (!f.Unordered || !f.Explicit) }

// contains reports whether test holds for f or for a field at any depth in it.
func (f *Field) contains(test func(*Field) bool) bool {
	return test(f) || slices.ContainsFunc(f.Fields, func(inner *Field) bool { return inner.contains(test) })
}

// Path leads through blocks to a field.
type Path []*Field

func (p Path) last() *Field       { return p[len(p)-1] }
func (p Path) parents() Path      { return p[:len(p)-1] }
func (p Path) with(f *Field) Path { return append(slices.Clip(p), f) }

func (p Path) String() string {
	var text strings.Builder
	for _, f := range p.parents() {
		if f.Single {
			text.WriteString(f.Name + ".0.")
		} else {
			text.WriteString(f.Name + ".*.")
		}
	}
	return text.String() + p.last().Name
}

// paths returns the path of every field, at any depth.
func paths(prefix Path, fields []*Field) (all []Path) {
	for _, f := range fields {
		p := prefix.with(f)
		all = append(append(all, p), paths(p, f.Fields)...)
	}
	return all
}

// RuleKind is what a rule does.
type RuleKind string

// The kinds of rule.
const (
	ReplaceIf  RuleKind = "ReplaceIf"
	ReplaceOn  RuleKind = "ReplaceOn"
	Forbid     RuleKind = "Forbid"
	ComputedIf RuleKind = "ComputedIf" // on any change to Path
	Reinstall  RuleKind = "Reinstall"  // When is the flag
)

// Transition is a kind of change.
type Transition string

// The transitions.
const (
	Decreased      Transition = "Decreased"
	TurnedOff      Transition = "TurnedOff"
	To             Transition = "To"
	Cleared        Transition = "Cleared"
	ChangedOnceSet Transition = "ChangedOnceSet"
	ElementRemoved Transition = "ElementRemoved"
)

// Rule is a rule over one path.
type Rule struct {
	Kind       RuleKind
	Path       Path
	When       *Condition // nil for always
	Transition Transition // for ReplaceOn and Forbid
	Literal    string     // for To
	Recompute  *Field     // for ComputedIf and Reinstall
}

// Test is what a condition asks.
type Test string

// The tests.
const (
	Equals  Test = "Equals"
	IsSet   Test = "IsSet"
	Changed Test = "Changed"
)

// Condition reads a top-level primitive, or one in the same block as its rule's field.
type Condition struct {
	Test       Test
	Path       Path
	Literal    any // for Equals
	Prior, Not bool
}

// Form is a way in which the API respells strings.
type Form int

// The forms. Reference is one-way: the API answers a name with a full path.
const (
	Exact Form = iota
	FoldCase
	TrimSpace
	Duration
	Reference
)

// vocabulary has every string that a story uses. Each row is one meaning, and
// begins with the API's spelling. Some rows would be equal under another form.
var vocabulary = [...][][]string{
	Exact:     {{"ab"}, {"cd"}, {"AB"}, {"ab "}, {"ef"}},
	FoldCase:  {{"AB", "ab", "Ab"}, {"CD", "cd", "cD"}, {"EF", "ef"}, {"AB ", "ab "}, {"GH", "gh"}},
	TrimSpace: {{"ab", "ab\n", " ab"}, {"cd", "cd ", "\tcd"}, {"AB", "AB\n"}, {"a b", " a b "}, {"ef", "ef\n"}},
	Duration:  {{"60s", "1m", "PT1M"}, {"120s", "2m"}, {"3600s", "1h", "60m"}, {"0.001s", "1ms"}, {"soon"}},
	Reference: {{"zones/z/ab", "ab", "z/ab"}, {"zones/z/cd", "cd"}, {"zones/z/old-ab", "old-ab"}, {"zones/z/ef", "ef"}},
}

// spellings returns every way to write s, the API's first.
func (f Form) spellings(s string) []string {
	for _, row := range vocabulary[f] {
		if slices.Contains(row, s) {
			return row
		}
	}
	return []string{s}
}
