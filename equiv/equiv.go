package equiv

import (
	"errors"
	"slices"
)

// A value that equalled "" would hide the removal of the argument.
var errBecomesEmpty = errors.New("nothing would be left of the text")

// A Form is a normalization function. It returns the canonical string of s: one string that
// all representations of the same value share, and no others. It must be idempotent, and must
// not return "" for a meaningful s. If s does not parse it returns an error, which must not
// quote s, since s may be sensitive.
type Form func(s string) (canonical string, err error)

// A Match reports whether remote, the value that the API returned, satisfies config. It has no
// canonical string, so unlike a Form it cannot hash a set.
//
// In this package, identical strings always match, and "" matches only "".
type Match func(config, remote string) bool

// Equal reports whether a and b are semantically equal under f. Identical strings always are.
// A string that f cannot parse equals no other.
func Equal(f Form, a, b string) bool {
	if a == b {
		return true
	}
	a, err := f(a)
	if err != nil {
		return false
	}
	b, err = f(b)
	return err == nil && a == b
}

// Keep returns the string that Read should store: prior, the value in the prior state, if it
// is semantically equal to remote, and otherwise remote. The configured representation stays
// in the state, and drift is still detected.
func Keep(f Form, prior, remote string) string {
	if Equal(f, prior, remote) {
		return prior
	}
	return remote
}

// KeepMatching is [Keep] for a Match: it returns prior if remote matches it, and otherwise
// remote.
//
// Prefer it to a suppressor built on the Match. The plan then compares the configuration with
// the last applied value, so a less specific configuration, such as one with a JSON key
// removed, is planned as a change.
func KeepMatching(m Match, prior, remote string) string {
	if m(prior, remote) {
		return prior
	}
	return remote
}

// Chain returns a Form that applies forms from left to right, and fails if any of
// them does. It panics if a form is nil.
//
// Put the general forms first. Chain(FoldCase, OptionalPrefix("sha256:")) also
// recognizes "SHA256:", and the reverse order does not. To compare what is inside
// base64, use [InBase64].
func Chain(forms ...Form) Form {
	requireForms("equiv.Chain", forms...)
	forms = slices.Clone(forms)
	return func(s string) (canonical string, err error) {
		for _, f := range forms {
			if s, err = f(s); err != nil {
				return "", err
			}
		}
		return s, nil
	}
}

// MatchUnder returns the Match that applies f to config and to remote, and then m to the
// canonical strings. A string that f cannot parse matches only itself. It panics if f or
// m is nil.
//
// To combine [JSONOptions] with [JSONSubset], use [JSONSubsetWith]: a key that
// [JSONWith] drops from config would match every remote value.
//
//	with FoldCase and NameOrPath: "Data" matches "zones/z1/disks/data"
func MatchUnder(f Form, m Match) Match {
	requireForms("equiv.MatchUnder", f)
	if m == nil {
		panic("equiv.MatchUnder: the match is nil")
	}
	return func(config, remote string) bool {
		if config == remote {
			return true
		}
		if config == "" || remote == "" {
			return false
		}
		config, err := f(config)
		if err != nil {
			return false
		}
		remote, err = f(remote)
		return err == nil && m(config, remote)
	}
}

func requireForms(caller string, forms ...Form) {
	if slices.ContainsFunc(forms, func(f Form) bool { return f == nil }) {
		panic(caller + ": a form is nil; use equiv.Exact to compare text as it is")
	}
}
