package equiv

import "strings"

// QualifierAfter returns the Match for a name that may end in sep and a qualifier,
// such as a version. The qualifier is compared only if both sides have one. It contains
// neither sep nor "/". QualifierAfter panics if sep is empty.
//
// As a suppressor it suppresses a user's adding or removing of the qualifier. To keep
// that as a change, use it in Read, with [KeepMatching].
//
//	with ":":
//	matches:  "resize" and "resize:3", either way round
//	does not: "resize:2" and "resize:3"; "resize" and "resize:"
func QualifierAfter(sep string) Match {
	return qualifierMatch("equiv.QualifierAfter", sep, func(long, short string) (string, bool) {
		return strings.CutPrefix(long, short+sep)
	})
}

// QualifierBefore is [QualifierAfter] for a qualifier that comes first, such as a
// region.
//
//	with "/":
//	matches:  "7f3a" and "eu-west/7f3a", either way round
//	does not: "us-east/7f3a" and "eu-west/7f3a"
func QualifierBefore(sep string) Match {
	return qualifierMatch("equiv.QualifierBefore", sep, func(long, short string) (string, bool) {
		return strings.CutSuffix(long, sep+short)
	})
}

func qualifierMatch(caller, sep string, cut func(long, short string) (qualifier string, found bool)) Match {
	if sep == "" {
		panic(caller + ": the separator is empty")
	}
	qualifies := func(long, short string) bool {
		qualifier, found := cut(long, short)
		return found && short != "" && qualifier != "" && !strings.Contains(qualifier, sep) && !strings.Contains(qualifier, "/")
	}
	return func(config, remote string) bool {
		return config == remote || qualifies(remote, config) || qualifies(config, remote)
	}
}
