package equiv

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/jsondoc"
)

// JSONSubset is the Match for a document to which the API adds keys, at any depth.
// remote must contain every key of config, and arrays of the same length and order.
// Values compare as in [JSON].
//
// Use it in Read, with [KeepMatching], and give the attribute the plain JSON
// suppressor. As a suppressor it would suppress the removal of a key from the
// configuration.
//
//	matches:  {"name":"n"} and {"name":"n","etag":"7f"}; [{"k":1}] and [{"k":1,"id":2}]
//	does not: {"ports":[80]} and {"ports":[80,443]}; {"a":null} and {}
func JSONSubset(config, remote string) bool {
	return matchSubset(config, remote, nil, nil)
}

// JSONSubsetWith returns [JSONSubset] under options. It panics as [JSONWith] does.
//
// A key that config sets to its default or to an empty value matches an absent key,
// and does not match another value. An omitted key that has an entry in Defaults
// matches only that default. The elements of an Unordered array are matched one to
// one, by a search that is quadratic or worse if the added keys change their sort order.
//
//	with Defaults {"tz": `"utc"`}:
//	matches:  {"tz":"utc"} and {"etag":"7f"}
//	does not: {"tz":"utc"} and {"tz":"cet"}; {} and {"tz":"cet"}
func JSONSubsetWith(options JSONOptions) Match {
	list := options.compile("equiv.JSONSubsetWith")
	rules := buildRules(list)
	// A key that is dropped from config would match every remote value.
	parseRules := buildRules(slices.DeleteFunc(list, func(r jsonRule) bool {
		return r.kind == serverDefault || r.kind == emptyIsAbsent
	}))
	return func(config, remote string) bool { return matchSubset(config, remote, parseRules, rules) }
}

func matchSubset(config, remote string, parseRules, rules *jsondoc.Rules) bool {
	if config == remote {
		return true
	}
	configValue, err := jsondoc.Parse(config, parseRules)
	if err != nil {
		return false
	}
	remoteValue, err := jsondoc.Parse(remote, parseRules)
	return err == nil && configValue.IsSubsetOf(remoteValue, rules)
}
