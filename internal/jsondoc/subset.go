package jsondoc

import (
	"slices"
	"strings"
)

// IsSubsetOf reports whether other equals v, apart from added object members. Both
// must have been parsed under rules, but without Default and DropEmpty.
func (v Value) IsSubsetOf(other Value, rules *Rules) bool {
	switch {
	case v.Text != other.Text:
		return false
	case !v.IsArray():
		return matchMembers(v.Items, other.Items, rules)
	case len(v.Items) != len(other.Items):
		return false
	case rules != nil && rules.Unordered:
		return matchUnordered(v.Items, other.Items, rules.Others)
	}
	for i, element := range v.Items {
		if !element.IsSubsetOf(other.Items[i], rules.element(i)) {
			return false
		}
	}
	return true
}

// matchMembers merges two lists of members that are sorted by name.
func matchMembers(subset, superset []Value, objectRules *Rules) bool {
	for len(subset) > 0 || len(superset) > 0 {
		var matches bool
		switch compareFirstNames(subset, superset) {
		case +1:
			matches = matchAddedMember(superset[0], objectRules)
			superset = superset[1:]
		case -1:
			matches = isDropped(subset[0], objectRules)
			subset = subset[1:]
		default:
			matches = matchSharedMember(subset[0], superset[0], objectRules)
			subset, superset = subset[1:], superset[1:]
		}
		if !matches {
			return false
		}
	}
	return true
}

// compareFirstNames compares the names of a[0] and b[0]. An empty list sorts last.
func compareFirstNames(a, b []Value) int {
	switch {
	case len(a) == 0:
		return +1
	case len(b) == 0:
		return -1
	}
	return strings.Compare(a[0].unquotedName(), b[0].unquotedName())
}

// matchAddedMember accepts any value, unless omitting the member means a default.
func matchAddedMember(member Value, objectRules *Rules) bool {
	rules := objectRules.member([]byte(member.unquotedName()))
	return rules == nil || rules.Default == "" || isDropped(member, objectRules)
}

func matchSharedMember(member, other Value, objectRules *Rules) bool {
	if member.Text != other.Text { // such as null and ""
		return isDropped(member, objectRules) && isDropped(other, objectRules)
	}
	return member.IsSubsetOf(other, objectRules.member([]byte(member.unquotedName())))
}

// isDropped reports whether member is semantically equal to an absent member.
func isDropped(member Value, objectRules *Rules) bool {
	if objectRules == nil {
		return false
	}
	canonical, _ := CanonicalWith(Value{Text: "{", Items: []Value{member}}.String(), objectRules)
	return canonical == "{}"
}

// matchUnordered searches for a perfect bipartite matching, by augmenting paths. Both
// arrays are sorted, so the search for each element starts at its own index.
func matchUnordered(subsets, supersets []Value, elementRules *Rules) bool {
	const unmatched = -1
	count := len(subsets)
	matchedSubset := slices.Repeat([]int{unmatched}, count)
	visitedInRound := make([]int, count)
	var augment func(subset, round int) bool
	augment = func(subset, round int) bool {
		// An unmatched element ends the search at once, so those are tried first.
		for _, tryMatched := range []bool{false, true} {
			for offset := range count {
				candidate := (subset + offset) % count
				isMatched := matchedSubset[candidate] != unmatched
				if isMatched != tryMatched || visitedInRound[candidate] == round {
					continue
				}
				if !subsets[subset].IsSubsetOf(supersets[candidate], elementRules) {
					continue
				}
				visitedInRound[candidate] = round
				if !isMatched || augment(matchedSubset[candidate], round) {
					matchedSubset[candidate] = subset
					return true
				}
			}
		}
		return false
	}
	for subset := range count {
		if !augment(subset, subset+1) {
			return false
		}
	}
	return true
}
