package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// pair is the value at one path before and after a change.
type pair struct {
	path          attrpath.Path
	before, after cty.Value
	// nullSign is '+' or '-' for a null element that is added or removed, which
	// before and after cannot show. Otherwise it is 0.
	nullSign byte
}

// getSign returns the symbol that precedes the value in a plan.
func (v pair) getSign() byte {
	switch {
	case v.nullSign != 0:
		return v.nullSign
	case terraform.IsKnownEqual(v.before, v.after):
		return ' '
	case v.before.IsNull():
		return '+'
	case v.after.IsNull():
		return '-'
	}
	return '~'
}

// newElementPair returns the pair of an element that v has on one side or both.
func (v pair) newElementPair(element terraform.Element, inBefore, inAfter bool) pair {
	result := pair{path: v.path.With(element.Step), before: terraform.Absent, after: terraform.Absent}
	if inBefore {
		result.before = element.Value
	}
	if inAfter {
		result.after = element.Value
	}
	switch {
	case !inBefore && terraform.IsNullElement(element, v.before):
		result.nullSign = '+'
	case !inAfter && terraform.IsNullElement(element, v.after):
		result.nullSign = '-'
	}
	return result
}

func (v pair) getField(name string) pair {
	return pair{path: v.path.With(terraform.AttributeStep(name)), before: terraform.GetField(v.before, name), after: terraform.GetField(v.after, name)}
}

// pairElements pairs the elements of the two values.
func (v pair) pairElements() []pair {
	before, after := terraform.ListElements(v.before), terraform.ListElements(v.after)
	both := slices.Concat(before, after)
	switch {
	case len(both) == 0:
		return nil
	case both[0].Step.Kind == attrpath.Every:
		return v.pairByValue(before, after)
	case both[0].Step.Kind == attrpath.Index && both[0].Value.Type().IsPrimitiveType() && len(before) != len(after):
		return v.pairByPrefixAndSuffix(before, after)
	}
	slices.SortStableFunc(both, func(a, b terraform.Element) int {
		return cmp.Or(a.Step.Index-b.Step.Index, strings.Compare(a.Step.Name, b.Step.Name))
	})
	var pairs []pair
	for _, element := range slices.CompactFunc(both, func(a, b terraform.Element) bool { return a.Step == b.Step }) {
		before, inBefore := terraform.GetPath(v.before, element.Step)
		after, inAfter := terraform.GetPath(v.after, element.Step)
		inAfter = inAfter && v.after.IsKnown()
		if inBefore && inAfter {
			pairs = append(pairs, pair{path: v.path.With(element.Step), before: before, after: after})
		} else {
			pairs = append(pairs, v.newElementPair(element, inBefore, inAfter))
		}
	}
	return pairs
}

// pairByValue pairs the elements of sets: those removed, those added, those kept.
func (v pair) pairByValue(before, after []terraform.Element) []pair {
	unmatched := make(map[int][]cty.Value, len(before))
	for _, element := range before {
		unmatched[element.Value.Hash()] = append(unmatched[element.Value.Hash()], element.Value)
	}
	var added, kept []terraform.Element
	for _, element := range after {
		hash := element.Value.Hash()
		if i := slices.IndexFunc(unmatched[hash], element.Value.RawEquals); i >= 0 {
			kept, unmatched[hash] = append(kept, element), slices.Delete(unmatched[hash], i, i+1)
		} else {
			added = append(added, element)
		}
	}
	removed := slices.DeleteFunc(before, func(element terraform.Element) bool {
		return !slices.ContainsFunc(unmatched[element.Value.Hash()], element.Value.RawEquals)
	})
	return slices.Concat(v.newElementPairs(removed, true, false), v.newElementPairs(added, false, true), v.newElementPairs(kept, true, true))
}

// pairByPrefixAndSuffix pairs lists of different lengths: their common prefix
// and suffix are unchanged, and the rest is removed and added.
func (v pair) pairByPrefixAndSuffix(before, after []terraform.Element) []pair {
	head, tail, shorter := 0, 0, min(len(before), len(after))
	for head < shorter && terraform.IsKnownEqual(before[head].Value, after[head].Value) {
		head++
	}
	for head+tail < shorter && terraform.IsKnownEqual(before[len(before)-1-tail].Value, after[len(after)-1-tail].Value) {
		tail++
	}
	return slices.Concat(
		v.newElementPairs(after[:head], true, true),
		v.newElementPairs(before[head:len(before)-tail], true, false),
		v.newElementPairs(after[head:len(after)-tail], false, true),
		v.newElementPairs(after[len(after)-tail:], true, true),
	)
}

func (v pair) newElementPairs(elements []terraform.Element, inBefore, inAfter bool) []pair {
	pairs := make([]pair, len(elements))
	for i, element := range elements {
		pairs[i] = v.newElementPair(element, inBefore, inAfter)
	}
	return pairs
}
