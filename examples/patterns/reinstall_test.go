package patterns_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/examples/patterns"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestReinstall(t *testing.T) {
	t.Parallel()
	serve := func(r *schema.Resource, needed func(*schema.ResourceData) bool, reinstalled *bool) *schema.Resource {
		r.Schema["user_data"].DiffSuppressFunc = diffsuppress.TrimSpace
		return withAPI(r,
			func(d *schema.ResourceData) { *reinstalled = d.Id() != "" && needed(d) },
			func(*schema.ResourceData) error { return nil })
	}
	pattern := func(reinstalled *bool) *schema.Resource {
		return serve(patterns.Reinstall(), patterns.NeedsReinstall, reinstalled)
	}
	helper := func(reinstalled *bool) *schema.Resource {
		rule := customizediff.Reinstall{Enabled: "reinstall", On: []string{"operating_system", "user_data"}}
		return customizediff.Attach(serve(&schema.Resource{Schema: map[string]*schema.Schema{
			"operating_system": {Type: schema.TypeString, Required: true},
			"user_data":        {Type: schema.TypeString, Optional: true},
			"reinstall":        {Type: schema.TypeBool, Optional: true},
		}}, rule.Needed, reinstalled), rule)
	}
	machine := func(os, userData, flag string) string {
		return fmt.Sprintf("operating_system = %s\nuser_data = %s\nreinstall = %s", os, userData, flag)
	}
	var (
		on, off, noData = machine(`"a"`, `"x"`, "true"), machine(`"a"`, `"x"`, "null"), machine(`"a"`, "null", "null")
		update          = plantest.Update()
	)
	for _, tc := range []struct {
		reason, before, after string
		want                  plantest.Outcome
		reinstalls            bool
	}{
		{"flag on", on, machine(`"b"`, `"x"`, "true"), update, true},
		{"flag off", off, machine(`"b"`, `"x"`, "false"), plantest.Replace("operating_system"), false},
		{"flag turned on with the change", off, machine(`"b"`, `"x"`, "true"), update, true},
		{"flag deleted with the change", on, machine(`"b"`, `"x"`, "null"), plantest.Replace("operating_system"), false},
		{"only the flag", off, on, update, false},
		{"both attributes", off, machine(`"b"`, `"y"`, "null"), plantest.Replace("operating_system", "user_data"), false},
		{"added, flag off", noData, off, plantest.Replace("user_data"), false},
		{"deleted, flag off", off, noData, plantest.Replace("user_data"), false},
		{"deleted, flag on", on, machine(`"a"`, "null", "true"), update, true},
		{"suppressed, flag off", off, machine(`"a"`, `"x\n"`, "null"), plantest.NoChange(), false},
		{"suppressed, flag turned on", off, machine(`"a"`, `"x\n"`, "true"), update, false},
		{"unknown, flag on", on, machine(`unknown("b")`, `"x"`, "true"), update, true},
		{"unknown, flag off", off, machine(`unknown("b")`, `"x"`, "null"), plantest.Replace("operating_system"), false},
		{"unknown over nothing, flag off", noData, machine(`"a"`, `unknown("x")`, "null"), plantest.Replace(), false},
		{"unknown on create", machine(`unknown("a")`, `unknown("x")`, "unknown(false)"), off, plantest.NoChange(), false},
		{"unknown flag that is on", off, machine(`"b"`, `"x"`, "unknown(true)"), update, true},
		{"unknown flag that is off", off, machine(`"b"`, `"x"`, "unknown(false)"), plantest.Error("inconsistent final plan"), false},
	} {
		onBoth(t, tc.reason, pattern, helper, func(t *testing.T, build func(*bool) *schema.Resource) {
			var reinstalled bool
			plantest.Run(t, plantest.Case{Resource: build(&reinstalled), Steps: []plantest.Step{
				{Config: tc.before, Want: plantest.Create()},
				{Config: tc.after, Want: tc.want},
			}})
			if reinstalled != tc.reinstalls {
				t.Errorf("reinstalled: %t, want %t", reinstalled, tc.reinstalls)
			}
		})
	}
}
