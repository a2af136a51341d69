package combined

import "slices"

// losesUnknown reports whether written has an unknown that the SDK mishandles
// before any hook can help. That depends on what is stored, so the generator
// cannot avoid it. Such a step is played with known values.
func losesUnknown(fields []*Field, stored, written Object) bool {
	return slices.ContainsFunc(fields, func(f *Field) bool {
		before, after := asList(stored[f.Name]), asList(written[f.Name])
		switch {
		case f.Type == Set && f.Mode == OptionalComputed && f.ForceNew:
			// The SDK plans no change for an unknown value, and Attach does not repair that under ForceNew.
			return hasUnknown(written[f.Name])
		case f.Elem != Block || !hasUnknown(after):
			return false
		case f.Type == List && f.same(before, unknownsAsZero(f, after)):
			// The SDK reads the unknown as zero, finds the list unchanged, and plans nothing.
			return true
		}
		return slices.ContainsFunc(before, func(b any) bool {
			return slices.ContainsFunc(after, func(a any) bool {
				// The SDK plans null for an omitted field, and during apply the stored zero.
				provesUnchanged := f.Type == Set && hasUnknown(a) && f.sameElement(b, known(a)) && omitsField(f, after)
				return provesUnchanged || losesUnknown(f.Fields, asObject(b), asObject(a))
			})
		})
	})
}

// revertsToStored reports whether blocks that have no order hold an unknown,
// prove unchanged, and may rightly be stored otherwise than they are written:
// in another order or spelling, or beside the API's own block. The plan must
// then show the written blocks, and the final plan the stored ones, which stops
// the apply. The SDK lets no hook move a block or make it unknown.
func revertsToStored(f *Field, stored, written any, verbatim bool) bool {
	if f.Elem != Block || !hasUnknown(written) {
		return false
	}
	if f.hasNoOrder() && (f.Extra || !verbatim) && f.same(stored, known(written)) {
		return true
	}
	// An unknown key decides whether a block keeps what the API added to the one at its index.
	if f.Keyed && slices.ContainsFunc(asList(written), f.hasUnknownKey) && f.contains(func(inner *Field) bool { return inner.Form == Reference || inner != f && inner.Extra }) {
		return true
	}
	for _, before := range asList(stored) {
		for _, after := range asList(written) {
			for _, inner := range f.Fields {
				if revertsToStored(inner, asObject(before)[inner.Name], asObject(after)[inner.Name], verbatim) {
					return true
				}
			}
		}
	}
	return false
}

func unknownsAsZero(f *Field, v any) any {
	switch {
	case !hasUnknown(v):
		return v
	case f.Elem != Block || isUnknown(v):
		return f.zero()
	}
	return mapList(asList(v), func(block any) any {
		o := Object{}
		for _, inner := range f.Fields {
			o[inner.Name] = unknownsAsZero(inner, asObject(block)[inner.Name])
		}
		return o
	})
}

func omitsField(f *Field, blocks []any) bool {
	return slices.ContainsFunc(blocks, func(block any) bool {
		return slices.ContainsFunc(f.Fields, func(inner *Field) bool {
			v := asObject(block)[inner.Name]
			if inner.Elem == Block {
				return omitsField(inner, asList(v))
			}
			return inner.Mode == Optional && isEmpty(v)
		})
	})
}
