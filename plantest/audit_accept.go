package plantest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Accepted names findings that you intend. All three fields must match.
//
// A * at the end of a field matches any string. Elsewhere it matches any string
// with no dot. So Path: "*" is every path, and "rule.*" is everything inside rule.
type Accepted struct {
	Resource, Path string
	Check          AuditCheck
}

func (f Finding) isAcceptedBy(a Accepted) bool {
	return matchPattern(a.Resource, f.Resource) && matchPattern(a.Path, f.Path) && matchPattern(string(a.Check), string(f.Check))
}

func matchPattern(pattern, s string) bool {
	if !strings.Contains(pattern, "*") {
		return pattern == s
	}
	prefix, endsInWildcard := strings.CutSuffix(pattern, "*")
	expr := "^" + strings.ReplaceAll(regexp.QuoteMeta(prefix), `\*`, `[^.]*`)
	if !endsInWildcard {
		expr += "$"
	}
	return regexp.MustCompile(expr).MatchString(s)
}

// resourceFilter contains the patterns of Only and Skip.
type resourceFilter struct{ only, skip []string }

func (f resourceFilter) excludes(typeName string) bool {
	matchesType := func(pattern string) bool { return matchPattern(pattern, typeName) }
	if slices.ContainsFunc(f.skip, matchesType) {
		return true
	}
	return len(f.only) > 0 && !slices.ContainsFunc(f.only, matchesType)
}

// mayExclude reports whether the filter may have excluded the findings of accepted.
func (f resourceFilter) mayExclude(accepted Accepted) bool {
	if strings.Contains(accepted.Resource, "*") {
		return len(f.only)+len(f.skip) > 0
	}
	return f.excludes(accepted.Resource)
}

// selectTypes returns the sorted typeNames that pass the filter. A pattern that matches none is an error.
func (f resourceFilter) selectTypes(typeNames []string) ([]string, error) {
	for _, pattern := range slices.Concat(f.only, f.skip) {
		if !slices.ContainsFunc(typeNames, func(typeName string) bool { return matchPattern(pattern, typeName) }) {
			return nil, fmt.Errorf("%q in Only or Skip matches no resource type", pattern)
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(typeNames))), f.excludes), nil
}
