package combined

import "slices"

// verdict says whether something is to happen. They are ordered so that max is
// "or" and min is "and".
type verdict int

const (
	no        verdict = iota
	undecided         // depends on an unknown value
	either            // the laws allow both
	yes
)

func yesIf(b bool) verdict {
	if b {
		return yes
	}
	return no
}

func (v verdict) not() verdict { return [...]verdict{yes, undecided, either, no}[v] }

// expectation is what the laws demand of a plan.
type expectation struct {
	replace, refuse, reinstall verdict
	recompute                  map[string]verdict
}

func expect(r *Resource, stored, written Object) expectation {
	e := expectation{recompute: map[string]verdict{}}
	for _, p := range paths(nil, r.Fields) {
		if p.last().ForceNew {
			e.replace = max(e.replace, forcesNew(p, stored, written, false))
		}
	}
	for _, rule := range r.Rules {
		c := ruleCheck{rule, stored, written}
		v := c.under(rule.Path, stored, written)
		switch rule.Kind {
		case ReplaceIf, ReplaceOn:
			e.replace = max(e.replace, v)
		case Forbid:
			e.refuse = max(e.refuse, v)
		case ComputedIf:
			e.recompute[rule.Recompute.Name] = v
		case Reinstall:
			flag := rule.When.holds(stored, written)
			e.replace, e.reinstall = max(e.replace, min(v, flag.not())), min(v, flag)
			e.recompute[rule.Recompute.Name] = e.reinstall
		}
	}
	return e
}

// changes says whether f changes between two blocks, of which one may be absent.
func changes(f *Field, stored, written Object) verdict {
	before, after := stored[f.Name], written[f.Name]
	switch {
	case stored != nil && written != nil:
		if hasUnknown(after) && !isUnknown(after) && (f.hasNoOrder() || f.Extra || f.Form != Exact || f.Elem == Block) {
			return either // a collection with a helper may be undecided as a whole
		}
		return yesIf(!f.same(before, after))
	case hasUnknown(after):
		return either
	case (f.Mode == Required || f.Mode == Optional) && (f.isSet(before) || f.isSet(after)):
		return yes
	case f.Mode == Optional && !f.Extra && after == nil:
		return no
	}
	return either // whether a block "has" a zero, a default or a computed value is open
}

// forcesNew is static ForceNew on p, which the SDK applies by index or by hash.
// moved says that a block on the way may be another than the stored one.
func forcesNew(p Path, stored, written Object, moved bool) verdict {
	f := p[0]
	before, after := stored[f.Name], written[f.Name]
	if isUnknown(after) || hasUnknown(after) && (len(p) == 1 || f.hasNoOrder()) {
		return either // the SDK replaces over most unknowns, and loses some
	}
	if len(p) == 1 {
		v := changes(f, stored, written)
		if stored == nil || written == nil || moved && (f.Form == Reference || f.Mode == ServerDefault || f.Extra) {
			return max(v, either)
		}
		return v
	}
	if stored != nil && written != nil && f.same(before, after) {
		return no
	}
	inner := func(b pair) verdict { return forcesNew(p[1:], asObject(b.before), asObject(b.after), moved) }
	if f.hasNoOrder() {
		return max(either, overAnyPairing(f, f.usersElements(before), f.usersElements(after), inner))
	}
	pairs := byIndex(asList(before), asList(after))
	if f.Keyed && overKeys(f, asList(before), asList(after), inner) != yes {
		// Where Attach has made a rule of the flag, that follows the key.
		return either
	}
	moved = moved || len(asList(before)) != len(asList(after)) || countPairs(pairs, f.sameElement) < len(pairs)-1
	if f.Keyed {
		// A changed key removes one block and adds another, if a rule has declared the key.
		return max(either, overPairs(pairs, inner))
	}
	return overPairs(pairs, inner)
}

// ruleCheck decides one rule for a whole resource.
type ruleCheck struct {
	Rule
	stored, written Object
}

// under decides the rule for the rest p of its path, between two blocks.
func (c ruleCheck) under(p Path, stored, written Object) verdict {
	f := p[0]
	if len(p) == 1 {
		return min(c.condition(stored, written), c.made(f, stored, written))
	}
	before, after := f.usersElements(stored[f.Name]), f.usersElements(written[f.Name])
	inner := func(b pair) verdict { return c.under(p[1:], asObject(b.before), asObject(b.after)) }
	switch {
	case isUnknown(written[f.Name]) && (c.Transition == "" || c.Transition == ChangedOnceSet && c.Kind != Forbid):
		return min(c.condition(nil, nil), either) // it is open whether the field itself counts as unknown
	case isUnknown(written[f.Name]):
		return min(c.condition(nil, nil), undecided)
	case f.Keyed:
		return overKeys(f, before, after, inner)
	case f.hasNoOrder():
		return overAnyPairing(f, before, after, inner)
	}
	return overPairs(byIndex(before, after), inner)
}

func (c ruleCheck) condition(stored, written Object) verdict {
	switch {
	case c.When == nil || c.Kind == Reinstall:
		return yes
	case len(c.When.Path) == 1:
		return c.When.holds(c.stored, c.written)
	case stored == nil || written == nil:
		return either
	}
	return c.When.holds(stored, written)
}

func (c *Condition) holds(stored, written Object) verdict {
	f := c.Path.last()
	before := stored[f.Name]
	value := f.asked(before, written[f.Name])
	if c.Prior {
		value = before
	}
	var v verdict
	switch {
	case isUnknown(value):
		v = undecided
	case c.Test == Equals:
		v = yesIf(f.sameElement(value, c.Literal))
	case c.Test == IsSet:
		v = yesIf(f.isSet(value))
	default:
		v = yesIf(!f.same(before, value))
	}
	if c.Not {
		return v.not()
	}
	return v
}

func (c ruleCheck) made(f *Field, stored, written Object) verdict {
	changed := changes(f, stored, written)
	switch {
	case c.Transition == "" || changed == no:
		return changed
	case stored == nil || written == nil:
		// Under *, a block that comes or goes makes no transition. For a single block that is open.
		return min(either, yesIf(slices.ContainsFunc(c.Path.parents(), func(b *Field) bool { return b.Single })))
	}
	before := stored[f.Name]
	after := f.asked(before, written[f.Name])
	switch {
	case c.Transition == ChangedOnceSet && c.Kind == Forbid && isUnknown(after):
		return undecided
	case c.Transition == ChangedOnceSet && c.Kind == Forbid && hasUnknown(after):
		return either // the known part may show a change
	case c.Transition == ChangedOnceSet && (f.Extra || f.Mode == ServerDefault && f.sameElement(before, f.Default)):
		return either
	case c.Transition == ChangedOnceSet:
		return min(changed, yesIf(f.isSet(before)))
	case isUnknown(after):
		return undecided
	}
	switch c.Transition {
	case Decreased:
		return yesIf(after != nil && after.(int) < before.(int))
	case TurnedOff:
		return yesIf(before == true)
	case To:
		return yesIf(f.sameElement(c.Literal, after))
	case Cleared:
		if hasUnknown(after) {
			return undecided
		}
		return yesIf(f.isSet(before) && !f.isSet(after))
	}
	return losesElement(f, before, after)
}

func losesElement(f *Field, stored, written any) verdict {
	if f.Type == Map {
		for name := range usersEntries(stored) {
			if asObject(written)[name] == nil {
				return yes
			}
		}
		return min(undecided, yesIf(hasUnknown(written)))
	}
	before, after := f.usersElements(stored), f.usersElements(written)
	same, open := f.sameElement, hasUnknown
	if f.Keyed {
		same, open = f.sameKey, f.hasUnknownKey
	}
	mayBeSame := func(b, a any) bool { return open(a) || same(b, a) }
	wholly := func(b any) bool { return !slices.ContainsFunc(after, func(a any) bool { return same(b, a) }) }
	switch {
	case mostPairs(before, after, same) == len(before):
		return min(undecided, yesIf(hasUnknown(written)))
	case !f.Keyed && f.Elem == Block && f.contains(func(inner *Field) bool { return inner.Mode == OptionalComputed }):
		return either // such a field is no part of what a block is known by
	case mostPairs(before, after, mayBeSame) == len(before) && !f.Keyed && f.Elem == Block:
		// The known fields of a block may already show that it is no stored one.
		return max(undecided, min(either, losesElement(f, stored, known(written))))
	case mostPairs(before, after, mayBeSame) == len(before):
		return undecided
	case slices.ContainsFunc(after, open) || !slices.ContainsFunc(before, wholly):
		return either // the second is one of two equal elements going
	}
	return yes
}

func (f *Field) hasUnknownKey(block any) bool { return isUnknown(asObject(block)[f.key().Name]) }

func overPairs(pairs []pair, decide func(pair) verdict) (v verdict) {
	for _, p := range pairs {
		v = max(v, decide(p))
	}
	return v
}

// overKeys pairs blocks by key. One whose key is unknown may be any that has no partner, or a new one.
func overKeys(f *Field, before, after []any, decide func(pair) verdict) (v verdict) {
	var left []any
	for _, b := range before {
		if i := slices.IndexFunc(after, func(a any) bool { return f.sameKey(b, a) }); i >= 0 {
			v, after = max(v, decide(pair{b, after[i]})), without(after, i)
		} else {
			left = append(left, b)
		}
	}
	least := yes
	for _, pairs := range pairings(left, after, func(_, a any) bool { return f.hasUnknownKey(a) }) {
		least = min(least, overPairs(pairs, decide))
	}
	if slices.ContainsFunc(after, f.hasUnknownKey) {
		least = min(max(least, undecided), either)
	}
	return max(v, least)
}

// overAnyPairing is for blocks with no order and no key. It says yes only if
// every pairing does, and no if each one does that keeps unchanged blocks together.
func overAnyPairing(f *Field, before, after []any, decide func(pair) verdict) verdict {
	unchanged, open := mostPairs(before, after, f.sameElement), hasUnknown(after)
	least, most := yes, no
	for _, pairs := range pairings(before, after, anyPair) {
		if countPairs(pairs, anyPair) < min(len(before), len(after)) {
			continue
		}
		v := overPairs(pairs, decide)
		least = min(least, v)
		if open || countPairs(pairs, f.sameElement) == unchanged {
			most = max(most, v)
		}
	}
	switch {
	case open:
		return min(max(most, undecided), either)
	case least == yes:
		return yes
	}
	return min(most, either)
}
