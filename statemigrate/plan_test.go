package statemigrate_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestUpgradesThroughPlans(t *testing.T) {
	t.Parallel()
	t.Run("builtin", func(t *testing.T) { planUpgrades(t, plantest.Builtin) })
	t.Run("CLIs", func(t *testing.T) {
		for _, engine := range plantest.CLIs(t) {
			planUpgrades(t, engine)
		}
	})
}

func planUpgrades(t *testing.T, engine plantest.Engine) {
	type history = []sm.Version
	var (
		noChange = plantest.NoChange()
		open     = version(sm.OutOfBlock("boot"))
		project  = version(sm.Copy("id", "project"), sm.Reformat("project", "{project}/{name}", "{project}"))
		recase   = version(sm.Rewrite("id", equiv.Template("/resourceGroups/{group}")))
	)
	for _, c := range []struct {
		versions     history
		migrateState bool
		row          st.Row
	}{
		{history{version(sm.Move("size", "size_gb"))}, true, st.Row{Reason: "JSON below MigrateState's version", State: `{"size":10}`, Config: "size_gb = 10", Want: noChange}},
		{history{open}, false, st.Row{Reason: "out of a block, to no attribute", State: `{"boot":[{"size":10}]}`, Config: "size_gb = 10", Want: plantest.Error(`there is no attribute "size"; the nearest is "size_gb"`)}},
		{history{open}, false, st.Row{Reason: "out of a map, to no attribute", State: `{"boot":{"hunter2":10}}`, Want: plantest.Error("OutOfBlock at boot: a value would be lost: the schema has no attribute for one of the fields;")}},
		{history{open}, false, st.Row{Reason: "out of a block, with nothing to lose", State: `{"boot":[{"size":0,"size_gb":10}]}`, Config: "size_gb = 10", Want: noChange}},
		{history{open, version(sm.Move("size", "size_gb"), sm.Remove("old"))}, false, st.Row{Reason: "out of a block, and renamed later", State: `{"boot":[{"size":10,"old":1}]}`, Config: "size_gb = 10", Want: noChange}},
		{history{version(sm.Move("disk.*.size", "disk.*.gb"))}, false, st.Row{Reason: "the zero of an omitted field", State: `{"disk":[{"size":0,"gb":1},{"size":2,"gb":0}]}`, Config: "disk { gb = 1 }; disk { gb = 2 }", Want: noChange}},
		{history{project}, false, st.Row{Reason: "a part of the id", State: `{"id":"shop/web"}`, Want: noChange, After: `{"project":"shop"}`}},
		{history{project}, false, st.Row{Reason: "an id without that part", State: `{"id":"web"}`, Want: plantest.Error("does not fit")}},
		{history{recase}, false, st.Row{Reason: "an id in another case", State: `{"id":"/resourcegroups/Web"}`, Want: noChange, After: `{"id":"/resourceGroups/Web"}`}},
		{history{version(sm.EmptyToNull("*"))}, false, st.Row{Reason: "a list of maps is no block", State: `{"project":"","rules":[{"k":""}]}`, Config: `rules = [{ k = "" }]`, Want: noChange, After: `{"rules":[{"k":""}]}`}},
	} {
		r := resource(map[string]*schema.Schema{
			"size_gb": {Type: schema.TypeInt, Optional: true, ForceNew: true},
			"project": {Type: schema.TypeString, Computed: true},
			"disk":    blocks(map[string]*schema.Schema{"gb": optional(schema.TypeInt)}),
			"rules":   {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeMap}},
		})
		if c.migrateState {
			r.SchemaVersion = 1
			r.MigrateState = func(_ int, s *terraform.InstanceState, _ any) (*terraform.InstanceState, error) { return s, nil } //nolint:staticcheck // under test
		}
		st.RunOn(t, engine, sm.Attach(r, c.versions...), []st.Row{c.row})
	}
}
