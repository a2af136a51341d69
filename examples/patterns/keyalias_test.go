package patterns_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/examples/patterns"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestKeyAlias(t *testing.T) {
	t.Parallel()
	type api struct{ metadata map[string]string }
	pattern := func(remote *api) *schema.Resource {
		return withAPI(patterns.KeyAlias(),
			func(d *schema.ResourceData) { remote.metadata = patterns.Metadata(d) },
			func(d *schema.ResourceData) error { return patterns.SetMetadata(d, remote.metadata) })
	}
	helper := func(remote *api) *schema.Resource {
		rule := customizediff.KeyAlias{Attribute: "startup_script", Map: "metadata", Key: "startup-script"}
		return customizediff.Attach(withAPI(&schema.Resource{Schema: map[string]*schema.Schema{
			"startup_script": {Type: schema.TypeString, Optional: true},
			"metadata":       {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		}},
			func(d *schema.ResourceData) { remote.metadata = rule.Merged(d) },
			func(d *schema.ResourceData) error { return rule.Set(d, remote.metadata) }), rule)
	}
	script := func(attribute, entry string) string {
		return fmt.Sprintf("startup_script = %s\nmetadata = { team = \"a\", startup-script = %s }", attribute, entry)
	}
	var (
		inAttribute, inMap, inNeither = script(`"one"`, "null"), script("null", `"one"`), script("null", "null")
		update, replace               = plantest.Update(), plantest.Replace("startup_script")
		conflict                      = plantest.Error(`metadata["startup-script"]`)
	)
	for _, tc := range []struct {
		reason, before, after string
		imported, drifted     bool
		want                  plantest.Outcome
		script                string // that the API ends with
	}{
		{reason: "moved to the map", before: inAttribute, after: inMap, want: update, script: "one"},
		{reason: "moved to the attribute", before: inMap, after: inAttribute, want: update, script: "one"},
		{reason: "moved to the map and edited", before: inAttribute, after: script("null", `"two"`), want: replace, script: "two"},
		{reason: "moved to the attribute and edited", before: inMap, after: script(`"two"`, "null"), want: replace, script: "two"},
		{reason: "edited in the attribute", before: inAttribute, after: script(`"two"`, "null"), want: replace, script: "two"},
		{reason: "edited in the map", before: inMap, after: script("null", `"two"`), want: update, script: "two"},
		{reason: "added to the attribute", before: "", after: inAttribute, want: replace, script: "one"},
		{reason: "added to the map", before: "", after: inMap, want: update, script: "one"},
		{reason: "deleted from the attribute", before: inAttribute, after: inNeither, want: replace},
		{reason: "the map deleted", before: inMap, after: "", want: update},
		{reason: "both", before: inAttribute, after: script(`"one"`, `"two"`), want: conflict, script: "one"},
		{reason: "both, one unknown", before: inAttribute, after: script(`"one"`, `unknown("two")`), want: conflict, script: "one"},
		{reason: "both, one empty", before: inAttribute, after: script(`"one"`, `""`), want: conflict, script: "one"},
		{reason: "an empty attribute beside the map", before: inMap, after: script(`""`, `"one"`), want: conflict, script: "one"},
		{reason: "unknown on create", before: script(`unknown("one")`, "null"), after: inAttribute, want: plantest.NoChange(), script: "one"},
		{reason: "unknown in the attribute", before: inAttribute, after: script(`unknown("two")`, "null"), want: replace, script: "two"},
		{reason: "unknown over nothing", before: inNeither, after: script(`unknown("one")`, "null"), want: plantest.Replace(), script: "one"},
		{reason: "unknown move to the attribute", before: inMap, after: script(`unknown("one")`, "null"), want: update, script: "one"},
		{reason: "unknown move to the map", before: inAttribute, after: script("null", `unknown("one")`), want: update, script: "one"},
		{reason: "move to an unknown map", before: inAttribute, after: `metadata = unknown({ startup-script = "one" })`, want: update, script: "one"},
		{reason: "edited beside an unknown map", before: inAttribute, after: "startup_script = \"two\"\nmetadata = unknown({ team = \"b\" })", want: replace, script: "two"},
		{reason: "unknown attribute that is null", before: inNeither, after: script("unknown(tostring(null))", `"one"`), want: update, script: "one"},
		{reason: "unknown that is no move", before: inMap, after: script(`unknown("two")`, "null"), want: plantest.Error("inconsistent final plan"), script: "one"},
		{reason: "imported for the map", before: inAttribute, after: inMap, imported: true, want: plantest.NoChange(), script: "one"},
		{reason: "imported for the attribute", before: inAttribute, after: inAttribute, imported: true, want: update, script: "one"},
		{reason: "drift under the attribute", before: inAttribute, after: inAttribute, drifted: true, want: replace, script: "one"},
		{reason: "drift under the map", before: inMap, after: inMap, drifted: true, want: update, script: "one"},
	} {
		onBoth(t, tc.reason, pattern, helper, func(t *testing.T, build func(*api) *schema.Resource) {
			remote := new(api)
			change := plantest.Step{Config: tc.after, Want: tc.want}
			if tc.imported {
				change.Import = "id-1"
			}
			if tc.drifted {
				change.Drift = func() { remote.metadata["startup-script"] = "rogue" }
			}
			plantest.Run(t, plantest.Case{Resource: build(remote), Steps: []plantest.Step{{Config: tc.before, Want: plantest.Create()}, change}})
			if got := remote.metadata["startup-script"]; got != tc.script {
				t.Errorf("the API has the script %q, want %q", got, tc.script)
			}
		})
	}
	onBoth(t, "moved to an attribute that is stored empty", pattern, helper, func(t *testing.T, build func(*api) *schema.Resource) {
		plantest.Run(t, plantest.Case{Resource: build(new(api)), Steps: []plantest.Step{
			{State: `{"startup_script": "", "metadata": {"startup-script": "one"}}`, Config: inAttribute, PlanOnly: true, Want: update},
		}})
	})
}
