package plantest_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

func TestPrintedPlan(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		reason        string
		schema        fields
		state, config string
		want          string
	}{
		{
			"primitives", fields{"name": text(), "key": text(forceNew), "size": float(), "on": flag(), "kept": text(), "unset": text()},
			`{"name": "n", "key": "k", "size": 1.5, "kept": "x"}`, "name = \"n\"\nkey = \"k\\n\"\non = true\nkept = \"x\"", `
  # test_resource.test must be replaced
-/+ resource "test_resource" "test" {
      ~ id   = "id-0" -> (known after apply)
      ~ key  = "k" -> "k\n" # forces replacement
        name = "n"
      + on   = true
      - size = 1.5 -> null
        # (1 unchanged attribute hidden)
    }
`,
		},
		{
			"collections", fields{"l": listOf(integer()), "m": mapOf(text()), "s": setOf(text()), "u": listOf(text()), "e": listOf(text())},
			`{"l": [1, 2, 3, 4, 5], "m": {"a": "1", "b": "2", "long": "3"}, "s": ["a", "b"], "u": ["x"], "e": ["x"]}`,
			"l = [1, 2, 3, 9, 4, 5]\nm = { a = 1, b = 3 }\ns = [\"a\", \"c\"]\nu = unknown([])\ne = []", `
  # test_resource.test will be updated in-place
  ~ resource "test_resource" "test" {
      ~ e  = [
          - "x",
        ]
        id = "id-0"
      ~ l  = [
            # (2 unchanged elements hidden)
            3,
          + 9,
            4,
            # (1 unchanged element hidden)
        ]
      ~ m  = {
          ~ "b"    = "2" -> "3"
          - "long" = "3" -> null
            # (1 unchanged element hidden)
        }
      ~ s  = [
          - "b",
          + "c",
            "a",
        ]
      ~ u  = [
          - "x",
        ] -> (known after apply)
    }
`,
		},
		{
			"blocks", fields{"disk": blocks(fields{"size": integer(forceNew), "kind": text()}), "rule": blockSet(fields{"port": integer()}, forceNew)},
			`{"disk": [{"size": 1, "kind": "a"}, {"size": 1, "kind": "b"}], "rule": [{"port": 1}]}`,
			"disk {\nsize = 1\nkind = \"a\"\n}\ndisk {\nsize = 2\nkind = \"b\"\n}\nrule { port = 1 }\nrule { port = 2 }\nlifecycle { create_before_destroy = true }", `
  # test_resource.test must be replaced
+/- resource "test_resource" "test" {
      ~ id = "id-0" -> (known after apply)

      ~ disk {
          ~ size = 1 -> 2 # forces replacement
            # (1 unchanged attribute hidden)
        }

      + rule { # forces replacement
          + port = 2
        }

        # (2 unchanged blocks hidden)
    }
`,
		},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			s := planned(c.state, c.config, plantest.Outcome{})
			s.Check = func(t testing.TB, r plantest.Result) {
				if diff := cmp.Diff(c.want[1:], r.Plan); diff != "" {
					t.Error(diff)
				}
			}
			plantest.Run(t, plantest.Case{Resource: resourceOf(c.schema), Steps: []step{s}})
		})
	}
}

func TestFailuresMaskSensitiveValues(t *testing.T) {
	t.Parallel()
	secret := fields{"v": text(sensitive)}
	for _, c := range []struct {
		reason        string
		schema        *schema.Schema
		state, config string
	}{
		{"a string", text(sensitive, forceNew), `"old-secret"`, `x = "new-secret"`},
		{"a deleted string", text(sensitive), `"old-secret"`, ``},
		{"a map and its keys", mapOf(text(), sensitive), `{"secret-key": "old-secret"}`, `x = { secret-key = "new-secret" }`},
		{"the elements of a list", listOf(text(sensitive)), `["old-secret"]`, `x = ["new-secret"]`},
		{"a field in a list", blocks(secret), `[{"v": "old-secret"}]`, `x { v = "new-secret" }`},
		{"a field in a set", blockSet(secret), `[{"v": "old-secret"}]`, `x { v = "new-secret" }`},
		{"a field in an attribute", blocks(secret, asAttr), `[{"v": "old-secret"}]`, `x { v = "new-secret" }`},
		{"a whole block", blocks(fields{"v": text()}, sensitive), `[{"v": "old-secret"}]`, `x { v = "new-secret" }`},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			got := failureOf(t, func(t testing.TB) {
				plantest.Run(t, plantest.Case{Resource: resourceOf(fields{"x": c.schema}), Steps: []step{planned(`{"x": `+c.state+`}`, c.config, noChange)}})
			})
			if strings.Contains(got, "secret") || !strings.Contains(got, "(sensitive value)") {
				t.Error(got)
			}
		})
	}
}

func TestPrintedPlan_NullElements(t *testing.T) {
	t.Parallel()
	server := fwtest.Schema(fwschema.Schema{Attributes: map[string]fwschema.Attribute{
		"m": fwschema.MapAttribute{Optional: true, ElementType: types.StringType},
		"l": fwschema.ListAttribute{Optional: true, ElementType: types.StringType},
		"s": fwschema.SetAttribute{Optional: true, ElementType: types.StringType},
		"d": fwschema.DynamicAttribute{Optional: true},
	}})
	for _, c := range []struct {
		name, state, config string
		expectedLine        string
		expectedChanged     []string
	}{
		{"added map value", `{"m": {"a": "1"}}`, `m = { a = 1, b = null }`, `+ "b" = null`, []string{`m["b"]`}},
		{"added map value beside an edit", `{"m": {"a": "1"}}`, `m = { a = 2, b = null }`, `+ "b" = null`, []string{`m["a"]`, `m["b"]`}},
		{"value of an added map", `{}`, `m = { b = null }`, `+ "b" = null`, []string{`m["b"]`}},
		{"removed map value", `{"m": {"a": "1", "b": null}}`, `m = { a = 1 }`, `- "b" = null`, []string{`m["b"]`}},
		{"added list element", `{"l": ["a"]}`, `l = ["a", null]`, `+ null,`, []string{"l.1"}},
		{"removed list element", `{"l": ["a", null]}`, `l = ["a"]`, `- null,`, []string{"l.1"}},
		{"added set element", `{"s": ["a"]}`, `s = ["a", null]`, `+ null,`, []string{"s"}},
		{
			"added field of a dynamic object", `{"d": {"type": ["object", {"a": "string"}], "value": {"a": "x"}}}`,
			`d = { a = "x", b = tostring(null) }`, `+ b = null`, []string{"d.b"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := planned(c.state, c.config, update())
			s.Check = func(t testing.TB, r plantest.Result) {
				if !strings.Contains(r.Plan, " "+c.expectedLine+"\n") {
					t.Errorf("expected the line %s in\n%s", c.expectedLine, r.Plan)
				}
				if diff := cmp.Diff(c.expectedChanged, r.Changed); diff != "" {
					t.Errorf("Changed (-expected +actual):\n%s", diff)
				}
			}
			plantest.Run(t, plantest.Case{Server6: server, Steps: []step{s}})
		})
	}
}
