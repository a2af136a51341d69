package model

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// The elements in these tests are objects with the string fields a, b and c.
const (
	fieldA = iota
	fieldB
	fieldC
)

func newCollectionNode(kind Kind, declare func(collection *Node, fields []*Node)) *Node {
	elem := &Node{Kind: Object}
	for _, name := range []string{"a", "b", "c"} {
		elem.Fields = append(elem.Fields, &Node{Kind: String, Name: name, Flags: Flags{Optional: true, NullEquality: NullEqualsZero}})
	}
	n := &Node{Kind: kind, Name: "items", Elem: elem, Flags: Flags{Optional: true}}
	if declare != nil {
		declare(n, elem.Fields)
	}
	n.Finish()
	return n
}

// parseElements reads space-separated objects of comma-separated fields. "?" is unknown, and "-" or a missing field is null.
func parseElements(s string) Value {
	elements := []Value{}
	for object := range strings.FieldsSeq(s) {
		fields := make([]Value, 3)
		for i, field := range strings.Split(object, ",") {
			switch field {
			case "?":
				fields[i] = UnknownValue
			case "-":
			default:
				fields[i] = NewPrimitive(strings.ReplaceAll(field, "_", " "))
			}
		}
		elements = append(elements, NewComposite(fields))
	}
	return NewComposite(elements)
}

func newTestChange(n *Node, prior, config string) *Change {
	return new(View).NewChange(n, parseElements(prior), parseElements(config))
}

func declareUnordered(n *Node, _ []*Node) { n.Unordered = true }

func declareKeyA(n *Node, _ []*Node) { n.Key = []int{fieldA} }

func TestMatchUnchanged(t *testing.T) {
	t.Parallel()
	hasPrefix := Match{Plain: func(config, prior string) bool { return strings.HasPrefix(prior, config) }}
	for _, test := range []struct {
		name          string
		kind          Kind
		declare       func(*Node, []*Node)
		prior, config string
		expected      []int
	}{
		{name: "reordered", kind: Set, prior: "x y z", config: "z x y", expected: []int{2, 0, 1}},
		{name: "duplicates keep their index", kind: List, declare: declareUnordered, prior: "x y x", config: "y x x", expected: []int{1, 0, 2}},
		{name: "an unknown value matches nothing", kind: Set, prior: "x y", config: "y ?", expected: []int{1, noIndex}},
		{
			name: "an exact match precedes a normalized one", kind: List, prior: "x X y", config: "y X x", expected: []int{2, 1, 0},
			declare: func(_ *Node, fields []*Node) { fields[fieldA].Forms = []Form{{Normalize: equiv.FoldCase}} },
		},
		{
			name: "equal elements of a set are duplicates", kind: Set, prior: "x", config: "X x", expected: []int{duplicate, 0},
			declare: func(_ *Node, fields []*Node) { fields[fieldA].Forms = []Form{{Normalize: equiv.FoldCase}} },
		},
		{
			name: "each field under another of its forms", kind: Set, prior: "x,y z,z", config: "z,z X,y_", expected: []int{1, 0},
			declare: func(_ *Node, fields []*Node) {
				forms := []Form{{Normalize: equiv.FoldCase}, {Normalize: equiv.TrimSpace}}
				fields[fieldA].Forms, fields[fieldB].Forms = forms, forms
			},
		},
		{
			name: "deleted whitespace is a change", kind: Set, prior: "x,_ y,_", config: "y,__ x,-", expected: []int{1, noIndex},
			declare: func(_ *Node, fields []*Node) { fields[fieldB].Forms = []Form{{Normalize: equiv.TrimSpace}} },
		},
		{
			name: "an omitted computed field leaves the configured one its match", kind: Set, prior: "x,1 x,2", config: "x,- x,1", expected: []int{1, 0},
			declare: func(_ *Node, fields []*Node) { fields[fieldB].Computed = true },
		},
		{
			name: "the search moves an earlier match", kind: Set, prior: "abc,0 ax,0 b,1", config: "b,1 a,0 ab,0", expected: []int{2, 1, 0},
			declare: func(_ *Node, fields []*Node) { fields[fieldA].Matches = []Match{hasPrefix} },
		},
		{
			name: "a server default is not an empty string", kind: Set, prior: "x,d y,", config: "y,d x,-", expected: []int{noIndex, 0},
			declare: func(_ *Node, fields []*Node) { fields[fieldB].ServerDefault = NewPrimitive("d") },
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, _ := newTestChange(newCollectionNode(test.kind, test.declare), test.prior, test.config).MatchUnchanged()
			if diff := cmp.Diff(test.expected, got); diff != "" {
				t.Errorf("prior index of each configured element (-expected +got):\n%s", diff)
			}
		})
	}
}

func TestMatchIdentical(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name          string
		declare       func(*Node, []*Node)
		prior, config string
		expected      []int
		// confidence is that of the first configured element.
		confidence Confidence
	}{
		{name: "edited with no key", prior: "x,1", config: "x,2", expected: []int{noIndex}, confidence: SameIndex},
		{name: "moved with no key", prior: "x y", config: "y x", expected: []int{1, 0}, confidence: DifferentElement},
		{
			name: "the only possible element", prior: "x,1", config: "y,2", expected: []int{0}, confidence: SameElement,
			declare: func(n *Node, _ []*Node) { n.MaxItemsOne = true },
		},
		{name: "edited with a key", declare: declareKeyA, prior: "x,1 y,1", config: "x,2", expected: []int{0}, confidence: SameElement},
		{name: "another key", declare: declareKeyA, prior: "x,1", config: "y,1", expected: []int{noIndex}, confidence: DifferentElement},
		{name: "an unknown key", declare: declareKeyA, prior: "x,1", config: "?,1", expected: []int{noIndex}, confidence: SameIndex},
		{
			name: "a repeated key is not resolved by similarity", declare: declareKeyA, prior: "x,1,p x,2,q", config: "x,2,r x,1,s",
			expected: []int{noIndex, noIndex}, confidence: SameIndex,
		},
		{
			name: "a repeated key with one edit", declare: declareKeyA, prior: "x,1 x,2", config: "x,3 x,1",
			expected: []int{1, 0}, confidence: DifferentElement,
		},
		{
			name: "a composite key", prior: "x,1,p x,2,q", config: "x,2,r x,1,s", expected: []int{1, 0}, confidence: DifferentElement,
			declare: func(n *Node, _ []*Node) { n.Key = []int{fieldA, fieldB} },
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			change := newTestChange(newCollectionNode(List, test.declare), test.prior, test.config)
			if diff := cmp.Diff(test.expected, change.GetMatchedIndexes()); diff != "" {
				t.Errorf("prior index of each configured element (-expected +got):\n%s", diff)
			}
			if got := change.Child(newIndexStep(0)).GetConfidence(); got != test.confidence {
				t.Errorf("got the confidence %d, expected %d", got, test.confidence)
			}
		})
	}
}

func TestMatchEdited(t *testing.T) {
	t.Parallel()
	// The rule compares the field b.
	for _, test := range []struct {
		name          string
		kind          Kind
		prior, config string
		expected      Tribool
	}{
		{name: "other fields edited in place", kind: List, prior: "x,1 y,2", config: "p,1 q,2", expected: False},
		{name: "other fields edited and moved", kind: List, prior: "x,1 y,2", config: "q,2 p,1", expected: False},
		{name: "only the rule's field edited", kind: List, prior: "x,1 y,2", config: "y,3 x,1", expected: True},
		{name: "a new value in a set", kind: Set, prior: "x,1 y,2", config: "x,1 y,3", expected: True},
		{name: "other fields edited in a set", kind: Set, prior: "x,1 y,2", config: "q,2 p,1", expected: False},
	} {
		t.Run(test.name, func(t *testing.T) {
			n := newCollectionNode(test.kind, func(n *Node, _ []*Node) { n.Unordered = test.kind == List })
			got := False
			for _, element := range newTestChange(n, test.prior, test.config).ListElements([]attrpath.Path{{{Name: "b"}}}) {
				got = got.Or(element.Child(attrpath.Step{Name: "b"}).Differs())
			}
			if got != test.expected {
				t.Errorf("got %d for a change to b, expected %d", got, test.expected)
			}
		})
	}
}

func TestCompareUnmatched(t *testing.T) {
	t.Parallel()
	n := newCollectionNode(Set, nil)
	for config, expected := range map[string]Tribool{
		"y,2 x,1":     False,
		"y,2 x,?":     Unknown,
		"y,2 z,?":     True,
		"x,1 y,2 x,?": Unknown, // it may turn out to be a duplicate
		"x,?":         True,
	} {
		if got := newTestChange(n, "x,1 y,2", config).Differs(); got != expected {
			t.Errorf("%q: got %d, expected %d", config, got, expected)
		}
	}
}

// The elements differ only in a conditional field, so no fixed fingerprint can group them.
func TestMatchBySearch_LinearConditionCount(t *testing.T) {
	t.Parallel()
	const elementCount = 500
	for _, condition := range []Tribool{True, False} {
		evaluationCount := 0
		n := newCollectionNode(Set, func(_ *Node, fields []*Node) {
			fields[fieldA].When = []*Conditional{{
				Evaluate: func(*Change) Tribool { evaluationCount++; return condition },
				Declare:  func(n *Node) { n.Forms = []Form{{Normalize: equiv.FoldCase}} },
			}}
		})
		var elements []string
		for i := range elementCount {
			elements = append(elements, fmt.Sprint("name", i))
		}
		prior := strings.Join(elements, " ")
		slices.Reverse(elements)
		if got := newTestChange(n, prior, strings.ToUpper(strings.Join(elements, " "))).Differs(); got != condition.Not() {
			t.Errorf("condition %d: got %d, expected %d", condition, got, condition.Not())
		}
		if evaluationCount > 5*elementCount {
			t.Errorf("condition %d: evaluated %d times for %d elements", condition, evaluationCount, elementCount)
		}
	}
}
