package equiv_test

import (
	"sync"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var everyOption = equiv.JSONWith(equiv.JSONOptions{
	Ignore:        []string{"etag", "rules.*.id", `labels["app.io/rev"]`, "steps.0.at", "list.*"},
	Defaults:      map[string]string{"retries": "3", "rules.*.on": "true", "spec.zones": `["b", "a"]`},
	EmptyIsAbsent: []string{"spec", "labels"},
	Unordered:     []string{"rules", "rules.*.ports", "spec.zones"},
	OneOrMany:     []string{"rules.*.ports"},
})

var everyOptionPairs = []formtest.Pair{
	same("ignored key", `{"a":1,"etag":"7f"}`, `{"a":1}`),
	same("ignored key with dots, leaving an empty object", `{"labels":{"app.io/rev":"4"}}`, `{}`),
	same("ignored key in one element", `{"steps":[{"at":1},{}]}`, `{"steps":[{},{}]}`),
	same("default, in another representation", `{"retries":3.0}`, `{}`),
	same("default that is itself unordered", `{"spec":{"zones":["a","b"]}}`, `{}`),
	same("empty values at any depth", `{"spec":{"a":null,"b":"","c":[],"d":{"e":{}}}}`, `{}`),
	same("order is judged after the other options",
		`{"rules":[{"id":1,"ports":[9]},{"id":2,"on":true,"ports":[2,1]}]}`, `{"rules":[{"ports":[1,2]},{"ports":9}]}`),
	differ("duplicate of an ignored key", `{"version":1,"version":2}`, `{}`),
	differ("ignored name at another path", `{"a":{"etag":1}}`, `{"a":{"etag":2}}`),
	differ("ignored key in another element", `{"steps":[{},{"at":1}]}`, `{"steps":[{},{}]}`),
	differ("an index is not a key", `{"steps":{"0":{"at":1}}}`, `{"steps":{"0":{}}}`),
	differ("elements are never ignored", `{"list":[1]}`, `{"list":[2]}`),
	differ("value other than the default removed", `{"retries":5}`, `{}`),
	differ("empty value turns a default off", `{"spec":{"zones":[]}}`, `{}`),
	differ("zero is not empty", `{"spec":{"a":0}}`, `{}`),
	differ("false is not empty", `{"spec":{"a":false}}`, `{}`),
	differ("empty elements count", `{"spec":{"a":[null,1]}}`, `{"spec":{"a":[1]}}`),
	differ("empty value at another path", `{"a":{}}`, `{}`),
	differ("duplicates count", `{"rules":[1,1,2]}`, `{"rules":[1,2,2]}`),
	differ("order at another path", `{"a":[1,2]}`, `{"a":[2,1]}`),
	differ("order inside an unordered element", `{"rules":[[1,2]]}`, `{"rules":[[2,1]]}`),
	differ("emptied document against empty text", `{"etag":1}`, ``),
	differ("unparseable", `{"etag":1`, `{"etag":2`),
}

func TestJSONWith(t *testing.T) { formtest.Form(t, everyOption, everyOptionPairs) }

func FuzzJSONWith(f *testing.F) { formtest.Fuzz(f, everyOption, everyOptionPairs) }

func TestJSONWithWholeDocument(t *testing.T) {
	formtest.Form(t, equiv.JSONWith(equiv.JSONOptions{Unordered: []string{""}, EmptyIsAbsent: []string{"*"}}), []formtest.Pair{
		same("array at the root", `[{"a":1,"b":[]},2]`, `[2,{"a":1}]`),
		same("object at the root", `{"a":{"b":null}}`, `{}`),
		differ("the root itself", `{}`, `null`),
	})
}

func TestJSONWithIsSafeForConcurrentPlans(t *testing.T) {
	t.Parallel()
	var plans sync.WaitGroup
	for range 10 {
		plans.Go(func() {
			for _, p := range everyOptionPairs {
				if equiv.Equal(everyOption, p.State, p.Config) != p.Same {
					t.Error(p.Reason)
				}
			}
		})
	}
	plans.Wait()
}

func TestJSONWithForms(t *testing.T) {
	formtest.Form(t, equiv.JSONWith(equiv.JSONOptions{
		Forms: map[string]equiv.Form{
			"timeout": equiv.Duration, "tags.*": equiv.FoldCase, "ratio": equiv.Float32, "inner": equiv.JSON,
			"protocol": equiv.Aliases(map[string]string{"6": "tcp", "1": "01"}),
		},
		Defaults:  map[string]string{"timeout": `"1m"`},
		Unordered: []string{"tags"},
		OneOrMany: []string{"tags"},
	}), []formtest.Pair{
		same("string", `{"timeout":"1h30m"}`, `{"timeout":"5400s"}`),
		same("string with escapes", `{"timeout":"\u0032h"}`, `{"timeout":"120m"}`),
		same("the default is normalized", `{"timeout":"60s"}`, `{}`),
		same("forms apply before sorting", `{"tags":["B","a"]}`, `{"tags":["A","b"]}`),
		same("single element", `{"tags":"A"}`, `{"tags":["a"]}`),
		same("number", `{"ratio":0.0010000000474974513}`, `{"ratio":1e-3}`),
		same("number whose result is not a number", `{"protocol":6}`, `{"protocol":"tcp"}`),
		same("embedded document", `{"inner":"{\"b\":1, \"a\":2}"}`, `{"inner":"{\"a\":2,\"b\":1}"}`),
		same("beside a value that does not parse", `{"timeout":"soon","a":1}`, `{"a":1,"timeout":"soon"}`),
		differ("changed value", `{"timeout":"1h"}`, `{"timeout":"2h"}`),
		differ("values that do not parse", `{"timeout":"soon"}`, `{"timeout":"later"}`),
		differ("another path", `{"delay":"60s"}`, `{"delay":"1m"}`),
		differ("number against string", `{"ratio":1}`, `{"ratio":"1"}`),
		differ("bool against string", `{"tags":true}`, `{"tags":"true"}`),
		differ("object at the path", `{"timeout":{"a":"60s"}}`, `{"timeout":{"a":"1m"}}`),
	})
}

func TestJSONSubsetWith(t *testing.T) {
	formtest.Match(t, equiv.JSONSubsetWith(equiv.JSONOptions{
		Ignore:        []string{"version"},
		Defaults:      map[string]string{"tz": `"utc"`},
		EmptyIsAbsent: []string{"spec"},
		Unordered:     []string{"rules"},
		OneOrMany:     []string{"rules"},
		Forms:         map[string]equiv.Form{"timeout": equiv.Duration},
	}), []formtest.Pair{
		same("ignored key", `{"version":2,"etag":1}`, `{"version":1}`),
		same("form", `{"timeout":"60s","etag":1}`, `{"timeout":"1m"}`),
		same("the API omits the default", `{"etag":1}`, `{"tz":"utc"}`),
		same("the API adds the default", `{"tz":"utc"}`, `{}`),
		same("the API omits empty values", `{}`, `{"spec":{"a":[],"b":{"c":null}}}`),
		same("another empty value", `{"spec":{"a":"","id":1}}`, `{"spec":{"a":null}}`),
		same("single element", `{"rules":[{"k":1,"id":9}]}`, `{"rules":{"k":1}}`),
		same("added keys change the sort order", `{"rules":[{"id":1,"k":2},{"id":2,"k":1}]}`, `{"rules":[{"k":1},{"k":2}]}`),
		same("the first candidate is needed by another element", `{"rules":[{"a":1,"b":1},{"a":1,"c":1}]}`, `{"rules":[{"a":1},{"b":1}]}`),
		differ("drift from a configured default", `{"tz":"cet"}`, `{"tz":"utc"}`),
		differ("drift from an omitted default", `{"tz":"cet"}`, `{}`),
		differ("the API omits another value", `{}`, `{"tz":"cet"}`),
		differ("drift from an empty array", `{"spec":{"a":[1]}}`, `{"spec":{"a":[]}}`),
		differ("drift from an empty string", `{"spec":{"a":"x"}}`, `{"spec":{"a":""}}`),
		differ("two elements match only one", `{"rules":[{"a":1,"b":1},{"c":1}]}`, `{"rules":[{"a":1},{"b":1}]}`),
		differ("element added", `{"rules":[1,2]}`, `{"rules":[1]}`),
		differ("order at another path", `{"a":[1,2]}`, `{"a":[2,1]}`),
	})
}
