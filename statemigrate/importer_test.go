package statemigrate_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

func ExampleImporter() {
	disk := &schema.Resource{
		Importer: statemigrate.Importer(equiv.NewIDFormat("projects/{project}/disks/{number}", "{project}/{number}")),
		Schema: map[string]*schema.Schema{
			"project": {Type: schema.TypeString, Required: true},
			"number":  {Type: schema.TypeInt, Computed: true},
		},
	}
	for _, id := range []string{"shop/7", "shop"} {
		d := disk.Data(nil)
		d.SetId(id)
		if _, err := disk.Importer.StateContext(context.Background(), d, nil); err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(d.Id(), d.Get("project"), d.Get("number"))
	}
	// Output:
	// projects/shop/disks/7 shop 7
	// invalid import id: the id does not fit "projects/{project}/disks/{number}" or "{project}/{number}"
}

func TestImporter(t *testing.T) {
	t.Parallel()
	t.Run("builtin", func(t *testing.T) { planImports(t, plantest.Builtin, false) })
	t.Run("CLIs", func(t *testing.T) {
		for _, engine := range plantest.CLIs(t) {
			planImports(t, engine, true)
		}
	})
}

func planImports(t *testing.T, engine plantest.Engine, firstRowOnly bool) {
	disk := equiv.NewIDFormat("projects/{project}/disks/{number}", "{project}/{number}", "{number}")
	for _, test := range []struct {
		reason                                  string
		format                                  *equiv.IDFormat
		id, config, expectedID, expectedMessage string
	}{
		{"short id", disk, "shop/007", `project = "shop"; number = 7`, "projects/shop/disks/7", ""},
		{"whitespace", disk, " shop / 007 ", `project = "shop"; number = 7`, "projects/shop/disks/7", ""},
		{"case of the literal text", disk, "Projects/Shop/Disks/7\n", `project = "Shop"; number = 7`, "projects/Shop/disks/7", ""},
		{"alternative without a part", disk, "7", `number = 7`, "7", ""},
		{"id part", equiv.NewIDFormat("{project}:{id}"), "shop:d-1", `project = "shop"`, "d-1", ""},
		{"part without an attribute", equiv.NewIDFormat("{_tenant}/{project}"), "acme/shop", `project = "shop"`, "acme/shop", ""},
		{"float and bool", equiv.NewIDFormat("{ratio}/{public}"), "0.50/TRUE", `ratio = 0.5; public = true`, "0.5/true", ""},
		{"no pattern matches", disk, "a/b/hunter2", "", "", `does not fit "projects/{project}/disks/{number}" or "{project}/{number}"`},
		{"ambiguous", equiv.NewIDFormat("{project}:{id}"), "a:b:hunter2", "", "", "in more than one way"},
		{"not an integer", disk, "shop/hunter2", "", "", `or "{number}": {number}: expected an integer`},
		{"overflow", disk, "shop/9223372036854775808", "", "", "expected an integer"},
		{"not a number", equiv.NewIDFormat("{ratio}"), "NaN", "", "", "expected a number"},
		{"not a bool", equiv.NewIDFormat("{public}"), "hunter2", "", "", "expected true or false"},
		{"unknown attribute", equiv.NewIDFormat("{projcet}"), "hunter2", "", "", "a bug in the provider"},
		{"list attribute", equiv.NewIDFormat("{tags}"), "hunter2", "", "", "a bug in the provider"},
		{"nested attribute", equiv.NewIDFormat("{tags.0}"), "hunter2", "", "", "a bug in the provider"},
	} {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			r := resource(st.Fields{"project": st.String(), "number": st.Int(), "ratio": st.Float(), "public": st.Bool(), "tags": st.Strings()})
			r.Importer = statemigrate.Importer(test.format)
			step := plantest.Step{Import: test.id, Config: st.HCL(test.config), Want: plantest.NoChange()}
			step.Check = func(t testing.TB, result plantest.Result) {
				st.CheckValues(t, result.State, fmt.Sprintf(`{"id":%q}`, test.expectedID))
			}
			if test.expectedMessage != "" {
				step.Want = plantest.Error(test.expectedMessage)
				step.Check = func(t testing.TB, result plantest.Result) {
					if strings.Contains(result.Err.Error(), secret) {
						t.Errorf("the error contains the id: %v", result.Err)
					}
				}
			}
			plantest.Run(t, plantest.Case{Engine: engine, Resource: r, Steps: []plantest.Step{step}})
		})
		if firstRowOnly {
			return
		}
	}
}
