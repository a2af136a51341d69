package audit

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// commonFormatCount is how many of a type's samples get plans of their own, where
// a suppressor cannot be screened because it reads its ResourceData.
const commonFormatCount = 3

// suppressorSpy observes one suppressor during one test case.
//
// A plan for each format of value would take too long. So while the SDK calls the
// suppressor for one pair, the spy calls it for the others, and only those that
// change the result get a plan of their own.
type suppressorSpy struct {
	node *generate.Node
	// exemption is the effect being checked. If a helper of this library declares it, its result is ignored.
	exemption sdkv2.Exemption
	pairs     []flatPair // to screen; the first is in the test case

	hasSuppressed bool
	readsData     bool
	hasScreened   bool
	// suspectIndexes are the indexes of the pairs that are suppressed or panic.
	suspectIndexes []int
}

// flatPair is a pair as a suppressor receives it.
type flatPair [2]string

func (schemas sdkSchemas) flattenPairs(n *generate.Node, pairs []generate.Pair) []flatPair {
	flat := make([]flatPair, len(pairs))
	for i, p := range pairs {
		for j, value := range [2]cty.Value{p.A, p.B} {
			if !n.IsBlock() {
				value = applyStateFunc(getLeafSchema(schemas[n]), value)
			}
			flat[i][j] = flattenPrimitive(value)
		}
	}
	return flat
}

func flattenPrimitive(value cty.Value) string { return fmt.Sprint(toGoValue(value, generate.Int)) }

// call replaces the suppressor.
func (s *suppressorSpy) call(suppress schema.SchemaDiffSuppressFunc, k, oldValue, newValue string, d *schema.ResourceData) (suppressed bool) {
	observed := sdkv2.ObserveSuppressors(d, func() { suppressed = suppress(k, oldValue, newValue, d) })
	s.readsData = s.readsData || observed.ReadsData
	if len(s.pairs) > 0 {
		s.screen(suppress, k, oldValue, newValue, d, suppressed)
	}
	suppressed = suppressed && observed.Exemption&s.exemption == 0
	s.hasSuppressed = s.hasSuppressed || suppressed
	return suppressed
}

func (s *suppressorSpy) screen(suppress schema.SchemaDiffSuppressFunc, k, oldValue, newValue string, d *schema.ResourceData, firstIsSuppressed bool) {
	s.readsData = s.readsData || generate.Panics(func() { suppress(k, oldValue, newValue, nil) })
	oldIndex, newIndex := slices.Index(s.pairs[0][:], oldValue), slices.Index(s.pairs[0][:], newValue)
	if oldIndex < 0 && newIndex < 0 {
		return
	}
	// A suppressor may treat the fields of a block differently, but rarely the elements of a collection.
	if s.hasScreened && !s.node.IsBlock() {
		return
	}
	s.hasScreened = true
	for i := 1; i < len(s.pairs); i++ {
		// Reading a collection from d is slow, and a suppressor that does rarely uses the two strings.
		if i >= commonFormatCount && s.readsData && !s.node.IsPrimitive() {
			break
		}
		if oldIndex >= 0 {
			oldValue = s.pairs[i][oldIndex]
		}
		if newIndex >= 0 {
			newValue = s.pairs[i][newIndex]
		}
		isSuspect := true // unless the call returns
		_ = generate.Panics(func() { isSuspect = suppress(k, oldValue, newValue, d) && !firstIsSuppressed })
		if isSuspect {
			s.suspectIndexes = append(s.suspectIndexes, i)
		}
	}
}

// suppressesDirectly calls the suppressor of n without a plan. It is false if that needs its ResourceData.
func (schemas sdkSchemas) suppressesDirectly(n *generate.Node, p generate.Pair) (suppressed bool) {
	_ = generate.Panics(func() {
		suppressed = schemas.getSuppressor(n)(n.Key, flattenPrimitive(p.A), flattenPrimitive(p.B), nil)
	})
	return suppressed
}

// neverSuppresses calls the suppressor of n directly, which is far faster than a
// plan. It reports whether that suppresses no real change, does not panic, and does
// not read its ResourceData. Such a suppressor needs only the most common edits.
func (schemas sdkSchemas) neverSuppresses(n *generate.Node, flat []flatPair) bool {
	const unknownMarker = "74D93920-ED26-11E3-AC10-0800200C9A66" // as the SDK passes it to a suppressor
	if n.IsBlock() || n.IsInSet() || schemas[n].Default != nil || n.HasDefaultFunc {
		return false
	}
	suffixes := map[generate.Kind][]string{
		generate.List: {".#", ".0"},
		generate.Map:  {".%", "." + n.FormatMapKey(0), "." + n.FormatMapKey(1)},
	}[n.Kind]
	suppress, suppressesRealChange := schemas.getSuppressor(n), false
	panicked := generate.Panics(func() {
		for i, p := range append(flat, flatPair{"1", "2"}, flatPair{"1", "0"}, flatPair{"", "0"}, flatPair{"", "false"}) {
			isTrivial := i < len(flat) && n.ListPairs()[i].Trivial
			for _, suffix := range append(suffixes, "") {
				for _, other := range []string{p[1], "", unknownMarker} {
					suppressed := suppress(n.Key+suffix, p[0], other, nil) || suppress(n.Key+suffix, other, p[0], nil)
					if suppressed && p[0] != other && !isTrivial {
						suppressesRealChange = true
					}
				}
			}
		}
	})
	return !panicked && !suppressesRealChange
}
