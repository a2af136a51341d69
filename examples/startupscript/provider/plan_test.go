package provider_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/startupscript/provider"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// spelled returns the body of an instance, given each spelling's value in HCL.
func spelled(attribute, key string) string {
	return fmt.Sprintf(`
name                    = "web"
metadata_startup_script = %s
metadata = {
  team           = "platform"
  startup-script = %s
}
`, attribute, key)
}

var (
	inAttribute = spelled(`"one"`, "null")
	inMap       = spelled("null", `"one"`)
	inBoth      = spelled(`"one"`, `"two"`)
	inNeither   = spelled("null", "null")
)

// runs checks the script that the API holds for the resource, "" being none.
func runs(api *cloud.Client, script string) func(testing.TB, plantest.Result) {
	return func(t testing.TB, r plantest.Result) {
		instance, err := api.Instance(t.Context(), r.State.GetAttr("id").AsString())
		exampletest.Must(t, err)
		want := map[string]string{"team": "platform"}
		if script != "" {
			want["startup-script"] = script
		}
		if diff := cmp.Diff(want, instance.Metadata); diff != "" {
			t.Errorf("metadata in the API (-want +got):\n%s", diff)
		}
	}
}

func TestChanges(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		reason, before, after string
		imported              bool
		want                  plantest.Outcome
		script                string
	}{
		{"moved to the map", inAttribute, inMap, false, plantest.Update(), "one"},
		{"moved to the attribute", inMap, inAttribute, false, plantest.Update(), "one"},
		{"edited in the attribute", inAttribute, spelled(`"two"`, "null"), false, plantest.Replace("metadata_startup_script"), "two"},
		{"edited in the map", inMap, spelled("null", `"two"`), false, plantest.Update("metadata"), "two"},
		{"removed from the attribute", inAttribute, inNeither, false, plantest.Replace("metadata_startup_script"), ""},
		{"removed from the map", inMap, inNeither, false, plantest.Update("metadata"), ""},
		{"imported for the map", inAttribute, inMap, true, plantest.NoChange(), "one"},
		{"imported for the attribute", inAttribute, inAttribute, true, plantest.Update(), "one"},
		{"given twice", inAttribute, inBoth, false, plantest.Error(`metadata["startup-script"]`), "one"},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			t.Parallel()
			api := exampletest.API(t)
			change := plantest.Step{Config: tc.after, Want: tc.want, Check: runs(api, tc.script)}
			if tc.imported {
				change.Import = "instance-1"
			}
			plantest.Run(t, plantest.Case{Provider: provider.New(api), Steps: []plantest.Step{
				{Config: tc.before, Want: plantest.Create(), Check: runs(api, "one")},
				change,
			}})
		})
	}
}

func TestChangeOutsideTerraformShows(t *testing.T) {
	t.Parallel()
	edited, removed := map[string]string{"team": "platform", "startup-script": "rogue"}, map[string]string{"team": "platform"}
	for _, tc := range []struct {
		reason, config string
		metadata       map[string]string
		want           plantest.Outcome
		script         string
	}{
		{"edited under the attribute", inAttribute, edited, plantest.Replace("metadata_startup_script"), "one"},
		{"removed under the attribute", inAttribute, removed, plantest.Replace("metadata_startup_script"), "one"},
		{"edited under the map", inMap, edited, plantest.Update("metadata"), "one"},
		{"removed under the map", inMap, removed, plantest.Update("metadata"), "one"},
		{"added", inNeither, edited, plantest.Update("metadata"), ""},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			t.Parallel()
			api := exampletest.API(t)
			drift := func() { exampletest.Must(t, api.SetMetadata(t.Context(), "instance-1", tc.metadata)) }
			plantest.Run(t, plantest.Case{Provider: provider.New(api), Steps: []plantest.Step{
				{Config: tc.config, Want: plantest.Create()},
				{Drift: drift, Want: tc.want, Check: runs(api, tc.script)},
			}})
		})
	}
}

func TestUnfixedReplacesOnEveryApply(t *testing.T) {
	t.Parallel()
	plantest.Run(t, plantest.Case{Provider: provider.Unfixed(exampletest.API(t)), Steps: []plantest.Step{
		{Config: inMap, Want: plantest.Error("the plan after apply is not empty, but replace")},
	}})
}

func TestLifecycle(t *testing.T) {
	t.Parallel()
	exampletest.Lifecycle{
		Variant: provider.New,
		Config:  inMap,
		Edited:  spelled("null", `"two"`),
		ID:      "instance-1",
		Delete:  (*cloud.Client).DeleteInstance,
	}.Run(t)
}

func TestAudit(t *testing.T) {
	t.Parallel()
	for _, finding := range plantest.Audit(provider.New(nil)) {
		t.Error(finding)
	}
}
