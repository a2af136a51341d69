package combined

import (
	"reflect"
	"slices"
)

// GenerateForFramework is Generate without the two things in which the oracle follows the SDK:
//
//   - It takes an optional 0 or false for null. Those are omitted, and no rule
//     asks whether a number was set.
//   - It applies static ForceNew by index in an ordered list, even one with a
//     key. RequiresReplace follows the key, so no field there has it.
func GenerateForFramework(seed uint64) *Story {
	story := Generate(seed)
	for _, p := range paths(nil, story.Resource.Fields) {
		if slices.ContainsFunc(p.parents(), func(f *Field) bool { return f.Keyed && !f.hasNoOrder() }) {
			p.last().ForceNew = false
		}
	}
	for i, r := range story.Resource.Rules {
		if f := r.Path.last(); r.Transition == ChangedOnceSet && f.Type == Int && f.Mode != Optional {
			story.Resource.Rules[i].Transition = Decreased
		}
	}
	for i, step := range story.Steps {
		story.Steps[i].Config = asObject(withoutZeros(&Field{Fields: story.Resource.Fields}, step.Config))
	}
	return story
}

func withoutZeros(f *Field, v any) any {
	switch v := v.(type) {
	case Unknown:
		if later := withoutZeros(f, v.Later); later != nil {
			return Unknown{later}
		}
		return nil
	case []any:
		if f.Elem == Block {
			return mapList(v, func(block any) any { return withoutZeros(f, block) })
		}
	case Object:
		for _, inner := range f.Fields {
			v = with(v, inner.Name, withoutZeros(inner, v[inner.Name]))
		}
		return v
	case int, bool:
		if f.Mode == Optional && isEmpty(v) {
			return nil
		}
	}
	return v
}

// cannotBeHidden reports whether Terraform refuses prior as the plan for written.
// It lets no provider plan a value for null or the reverse, and checks a list of blocks by index.
func cannotBeHidden(f *Field, prior, written any, blocks bool) bool {
	if f.Elem != Block || !blocks {
		return (prior == nil) != (written == nil) && (written != nil || !f.computedOnFramework())
	}
	return f.Type == List && slices.ContainsFunc(byIndex(asList(prior), asList(written)), func(p pair) bool {
		return p.before == nil || p.after == nil || slices.ContainsFunc(f.Fields, func(inner *Field) bool {
			return cannotBeHidden(inner, asObject(p.before)[inner.Name], asObject(p.after)[inner.Name], blocks)
		})
	})
}

// provesToBeStored reports whether a collection that is partly unknown proves to be
// the stored one, which is spelled or ordered otherwise. Terraform lets it be planned
// only as it is written, and the plan during apply cannot tell that it was unknown.
func provesToBeStored(f *Field, prior, written any) bool {
	if isUnknown(written) || !hasUnknown(written) {
		return false
	}
	// The state has no server's defaults, and what the config means is read from the API's object.
	if stored := store(f, prior); f.same(stored, known(written)) && !spelledAlike(f, prior, known(written)) {
		return true
	}
	// An unknown key that proves to be a stored one gives its block the API's fuller answers.
	if f.Keyed && f.contains(func(inner *Field) bool { return inner.Form == Reference }) && slices.ContainsFunc(asList(written), func(after any) bool {
		return f.hasUnknownKey(after) && slices.ContainsFunc(asList(prior), func(before any) bool { return f.sameKey(before, known(after)) })
	}) {
		return true
	}
	for _, before := range asList(prior) {
		for _, after := range asList(written) {
			if slices.ContainsFunc(f.Fields, func(inner *Field) bool {
				return provesToBeStored(inner, asObject(before)[inner.Name], asObject(after)[inner.Name])
			}) {
				return true
			}
		}
	}
	return false
}

func spelledAlike(f *Field, prior, written any) bool {
	if f.Elem != Block {
		return reflect.DeepEqual(prior, written) || written == nil && f.computedOnFramework() && (f.Default == nil || prior == f.Default)
	}
	return (prior == nil) == (written == nil) && slices.EqualFunc(asList(prior), asList(written), func(before, after any) bool {
		return !slices.ContainsFunc(f.Fields, func(inner *Field) bool {
			return !spelledAlike(inner, asObject(before)[inner.Name], asObject(after)[inner.Name])
		})
	})
}
