package yamlform_test

import (
	"testing"
	"time"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/equiv/yamlform"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

func TestDocumentWith(t *testing.T) {
	formtest.Form(t, yamlform.DocumentWith(equiv.JSONOptions{
		Ignore:        []string{"status", "grid.y"},
		Defaults:      map[string]string{"replicas": "1"},
		EmptyIsAbsent: []string{"spec"},
		Unordered:     []string{"tags"},
		OneOrMany:     []string{"tags"},
		Forms:         map[string]equiv.Form{"timeout": equiv.Duration, "start": equiv.TimeIn(time.UTC), "ratio": equiv.Number},
	}), []formtest.Pair{
		same("ignored key beside scalars that JSON lacks", "mode: 0644\non: yes\nstatus: {a: 1}", "on: yes\nmode: 0644"),
		same("ignored key that YAML 1.1 reads as a bool", "grid: {x: 1, y: 2}", "grid: {x: 1}"),
		same("default", "replicas: 1\na: b", "a: b"),
		same("empty values", "spec:\n  a:\n  b: []\nc: 1", "c: 1"),
		same("unordered", "tags: [b, yes, a]", "tags:\n- yes\n- a\n- b"),
		same("single element", "tags: a", "tags: [a]"),
		same("form on a string", "timeout: 1m", `{"timeout": "60s"}`),
		same("form on a date", "start: 2031-05-06", `start: "2031-05-06T00:00:00Z"`),
		same("form on a number", "ratio: 0.10", "ratio: 0.1"),
		same("every document", "replicas: 1\n---\nstatus: 1\na: 1", "{}\n---\na: 1"),
		same("merge key", "a: &x {k: 1, l: 2}\nb: {<<: [*x, {k: 9}], l: 3}", "a: {k: 1, l: 2}\nb: {k: 1, l: 3}"),
		same("tagged values", "a: !If [x, {b: 1}]\nb: !Ref c\nc: !Zones\nstatus: 1", "c: !Zones\nb: !Ref 'c'\na: !If\n- x\n- b: 1"),
		same("characters that YAML must escape", `a: "\x7f\L"`, `{"a": "\u007f\u2028"}`),
		same("header", "#cloud-config\nstatus: 1\na: 1", "#cloud-config\na: 1"),
		differ("header removed", "#cloud-config\na: 1", "a: 1"),
		differ("value", "timeout: 1m", "timeout: 2m"),
		differ("not the default", "replicas: 2", "{}"),
		differ("yes against the string", "a: yes", `a: "yes"`),
		differ("yes against true", "a: yes", "a: true"),
		differ("key on against the string", "on: 1", `"on": 1`),
		differ("representation of a number", "a: 1.10", "a: 1.1"),
		differ("tag", "a: !If [x]", "a: !Or [x]"),
		differ("empty value overrides a merged one", "spec: {<<: {a: 1}, a: null}", "spec: {<<: {a: 1}}"),
		differ("key before a merge of that key", "k: 2\n<<: {k: 1}", "k: 2"),
		differ("keys that may be duplicates", "yes: a\non: b", "on: b\nyes: a"),
		differ("reserved character", `a: "\ufdd0yes"`, "a: yes"),
		differ("template", "a: 1 #@ x", "a: 1 #@ y"),
		differ("alias that contains itself", "&a [*a]", "&b [*b]"),
	})
}

func TestSubsetOfYAML(t *testing.T) {
	formtest.Match(t, equiv.MatchUnder(yamlform.DocumentWith(equiv.JSONOptions{}), equiv.JSONSubset), []formtest.Pair{
		same("added key", "name: web\nspec: {size: 1, id: 7}", "spec:\n  size: 1\n"),
		differ("changed value", "spec: {size: 2, id: 7}", "spec:\n  size: 1\n"),
	})
}

func TestAt(t *testing.T) {
	t.Parallel()
	const expectError = "(error)"
	for _, test := range []struct{ reason, path, document, expected string }{
		{"string", "spec.type", "spec:\n  type: ssd # note\n  mode: 0644", `"ssd"`},
		{"collection", "spec", "spec:\n  b: [1, ~]\n  a: true", `{"a":true,"b":[1,null]}`},
		{"scalar that JSON lacks", "mode", "mode: 0644", "0644"},
		{"key that YAML 1.1 reads as a bool", "on.push", "on: {push: a}", `"a"`},
		{"integer key", "responses.200", "responses: {200: a, 404: b}", `"a"`},
		{"every element", "disks.*.type", "disks: [{type: a}, {type: b}]", `["a","b"]`},
		{"alias and merge key", "b.type", "a: &x {type: ssd}\nb: {<<: *x}", `"ssd"`},
		{"inside a tagged mapping", "type", "!Disk {type: ssd}", `"ssd"`},
		{"tag of the selected value", "a", "a: !If [x]", `["x",!If ]`},
		{"header", "a", "#cloud-config\na: 1", "1"},
		{"several documents", "a", "a: 1\n---\nb: 2\n---\na: 3", "1\n---\n3"},
		{"null", "a", "a:", "null"},
		{"absent", "a", "b: 1", ""},
		{"only comments", "a", "# nothing set", ""},
		{"invalid", "a", "a: [", expectError},
		{"empty string", "a", "", expectError},
		{"template", "a", "a: #@ data.values.a", expectError},
	} {
		actual, err := yamlform.At(test.path)(test.document)
		if err != nil {
			actual = expectError
		}
		if actual != test.expected {
			t.Errorf("%s: got %q and error %v, expected %q", test.reason, actual, err, test.expected)
		}
	}
}
