package patterns_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/patterns"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestStateUpgrade(t *testing.T) {
	t.Parallel()
	helper := statemigrate.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"hostname": {Type: schema.TypeString, Required: true},
		"rack":     {Type: schema.TypeInt, Optional: true},
	}}, statemigrate.Version{
		Schema: &schema.Resource{Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true},
			"rack": {Type: schema.TypeString, Optional: true},
		}},
		Steps: []statemigrate.Step{statemigrate.Move("name", "hostname"), statemigrate.ToInt("rack")},
	})

	const web, old = "hostname = \"web\"\n", `{"name": "web", "rack": "7"}`
	same, refused := plantest.NoChange(), plantest.Error("not a whole number")
	for reason, step := range map[string]plantest.Step{
		"both changes":           {State: old, Config: web + "rack = 7", Want: same},
		"blanks and a zero":      {State: `{"name": "web", "rack": " 07 "}`, Config: web + "rack = 7", Want: same},
		"an empty string":        {State: `{"name": "web", "rack": ""}`, Config: web, Want: same},
		"null":                   {State: `{"name": "web", "rack": null}`, Config: web, Want: same},
		"missing attributes":     {State: `{}`, Config: web, Want: plantest.Update("hostname")},
		"a fraction":             {State: `{"name": "web", "rack": "1.5"}`, Config: web, Want: refused},
		"too large":              {State: `{"name": "web", "rack": "99999999999999999999"}`, Config: web, Want: refused},
		"before Terraform 0.12":  {Flatmap: map[string]string{"id": "1", "name": "web", "rack": "7"}, Config: web + "rack = 7", Want: same},
		"already upgraded":       {State: `{"hostname": "web", "rack": 7}`, StateVersion: 1, Config: web + "rack = 7", Want: same},
		"create":                 {Config: web + "rack = 7", Want: plantest.Create()},
		"edited with the change": {State: old, Config: web + "rack = 8", Want: plantest.Update("rack")},
		"deleted":                {State: old, Config: web, Want: plantest.Update("rack")},
		"unknown":                {State: old, Config: web + "rack = unknown(7)", Want: plantest.Update("rack")},
	} {
		onBoth(t, reason, patterns.StateUpgrade(), helper, func(t *testing.T, r *schema.Resource) {
			plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{step}})
		})
	}
}
