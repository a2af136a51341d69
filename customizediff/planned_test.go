package customizediff_test

import (
	"context"
	"errors"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestUpdateSeesAPlannedValueAsAChange(t *testing.T) {
	t.Parallel()
	r := resource(st.Fields{"status": st.String(st.Computed, folded), "nodes": st.Int(st.ComputedOnly), "on": st.Bool(st.ComputedOnly)})
	r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		if !d.HasChange("status") || !d.HasChange("nodes") || !d.HasChange("on") {
			return diag.Errorf("a change is missing")
		}
		return nil
	}
	st.Run(t, customizediff.Attach(r,
		customizediff.SetIf(flagOn, "status", "idle"), customizediff.SetIf(flagOn, "nodes", 0), customizediff.SetIf(flagOn, "on", false),
	), []st.Row{
		{
			Reason: "to zero values",
			State:  `{"flag":true,"status":"busy","nodes":3,"on":true}`, Config: `flag = true`,
			Want: plantest.Update("status", "nodes", "on"), After: `{"status":"idle","nodes":0,"on":false}`,
		},
		{Reason: "it has an equivalent value", State: `{"flag":true,"status":"IDLE","nodes":0,"on":false}`, Config: `flag = true`, Want: plantest.NoChange()},
	})
}

func TestDefaultLabelsInsideABlock(t *testing.T) {
	t.Parallel()
	defaults, remote := map[string]string{"env": "dev"}, map[string]string{}
	labels := customizediff.DefaultLabels{
		Labels: "metadata.0.labels", All: "all_labels",
		Defaults: func(any) (map[string]string, bool) { return defaults, true },
	}
	r := resource(st.Fields{
		"metadata":   st.Blocks(st.Fields{"name": st.String(), "labels": st.Map()}, st.Single, st.Required),
		"all_labels": st.Map(st.ComputedOnly),
	})
	read := func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		return diag.FromErr(errors.Join(d.Set("metadata", []any{object{"name": "a", "labels": remote}}), labels.Set(d, meta, remote)))
	}
	write := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		d.SetId("a")
		remote = labels.Merged(d, meta)
		return read(ctx, d, meta)
	}
	r.CreateContext, r.ReadContext, r.UpdateContext = write, read, write

	const config = `metadata {; name = "a"; labels = { team = "web" }; }`
	newDefaults := st.Step(config, plantest.Update(`all_labels["env"]`), "")
	newDefaults.Drift = func() { defaults = map[string]string{"env": "prod"} }
	st.Play(t, customizediff.Attach(r, labels),
		st.Step(config, plantest.Create(), `{"metadata":[{"name":"a","labels":{"team":"web"}}],"all_labels":{"env":"dev","team":"web"}}`),
		newDefaults,
		st.Step(`metadata { name = "a" }`, plantest.Update("metadata", "all_labels"), ""),
	)
	if want := map[string]string{"env": "prod"}; !maps.Equal(remote, want) {
		t.Errorf("the API has %v", remote)
	}
}
