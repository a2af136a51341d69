package fwequiv_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

type importedResource struct {
	resource.Resource
	idFormat *equiv.IDFormat
}

func (r importedResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	fwequiv.ImportState(ctx, r.idFormat, req, resp)
}

func ExampleImportState() {
	ctx := context.Background()
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"project": schema.StringAttribute{Required: true},
		"number":  schema.Int64Attribute{Computed: true},
	}}
	resp := resource.ImportStateResponse{State: tfsdk.State{Schema: s, Raw: tftypes.NewValue(s.Type().TerraformType(ctx), nil)}}

	// This call is the body of the resource's ImportState method.
	fwequiv.ImportState(ctx, equiv.NewIDFormat("{project}/{number}"), resource.ImportStateRequest{ID: "shop/7"}, &resp)

	var number int64
	resp.Diagnostics.Append(resp.State.GetAttribute(ctx, path.Root("number"), &number)...)
	fmt.Println(number, resp.Diagnostics.HasError())
	// Output: 7 false
}

func TestImportState(t *testing.T) {
	t.Parallel()
	t.Run("builtin", func(t *testing.T) { planImportsByID(t, plantest.Builtin, false) })
	t.Run("CLIs", func(t *testing.T) {
		for _, engine := range plantest.CLIs(t) {
			planImportsByID(t, engine, true)
		}
	})
}

func planImportsByID(t *testing.T, engine plantest.Engine, firstRowOnly bool) {
	disk := equiv.NewIDFormat("projects/{project}/disks/{number}", "{project}/{number}", "{number}")
	for _, test := range []struct {
		reason                                  string
		format                                  *equiv.IDFormat
		id, config, expectedID, expectedMessage string
	}{
		{"short id", disk, "shop/09007199254740995", `project = "shop"; number = 9007199254740995`, "projects/shop/disks/9007199254740995", ""},
		{"whitespace", disk, " shop / 09007199254740995 ", `project = "shop"; number = 9007199254740995`, "projects/shop/disks/9007199254740995", ""},
		{"alternative without a part", disk, "7", `number = 7`, "7", ""},
		{"id part", equiv.NewIDFormat("{project}:{id}"), "shop:d-1", `project = "shop"`, "d-1", ""},
		{"part without an attribute", equiv.NewIDFormat("{_tenant}/{project}"), "acme/shop", `project = "shop"`, "acme/shop", ""},
		{"float and bool", equiv.NewIDFormat("{ratio}/{public}"), "0.10/TRUE", `ratio = 0.1; public = true`, "0.1/true", ""},
		{"no pattern matches", disk, "a/b/hunter2", "", "", `does not fit "projects/{project}/disks/{number}" or "{project}/{number}"`},
		{"not a number", disk, "shop/hunter2", "", "", `or "{number}": {number}: expected a number`},
		{"fraction", disk, "shop/1.5", "", "", "expected a value of type Int64Type"},
		{"overflow", equiv.NewIDFormat("{port}"), "2147483648", "", "", "expected a value of type Int32Type"},
		{"large exponent", disk, "shop/1e999999999", "", "", "expected a number"},
		{"not a bool", equiv.NewIDFormat("{public}"), "hunter2", "", "", "expected true or false"},
		{"unknown attribute", equiv.NewIDFormat("{projcet}"), "hunter2", "", "", "a bug in the provider"},
		{"list attribute", equiv.NewIDFormat("{tags}"), "hunter2", "", "", "a bug in the provider"},
	} {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			r := importedResource{fwtest.Stub(schema.Schema{Attributes: map[string]schema.Attribute{
				"id":      schema.StringAttribute{Computed: true},
				"project": schema.StringAttribute{Optional: true},
				"number":  schema.Int64Attribute{Optional: true},
				"port":    schema.Int32Attribute{Optional: true},
				"ratio":   schema.Float64Attribute{Optional: true},
				"public":  schema.BoolAttribute{Optional: true},
				"tags":    schema.ListAttribute{Optional: true, ElementType: types.StringType},
			}}), test.format}
			step := plantest.Step{Import: test.id, Config: schematest.HCL(test.config), Want: plantest.NoChange()}
			step.Check = func(t testing.TB, result plantest.Result) {
				schematest.CheckValues(t, result.State, fmt.Sprintf(`{"id":%q}`, test.expectedID))
			}
			if test.expectedMessage != "" {
				step.Want = plantest.Error(test.expectedMessage)
				step.Check = func(t testing.TB, result plantest.Result) {
					if strings.Contains(result.Err.Error(), "hunter2") {
						t.Errorf("the error contains the id: %v", result.Err)
					}
				}
			}
			plantest.Run(t, plantest.Case{Engine: engine, Server6: fwtest.Server(func() resource.Resource { return r }), Steps: []plantest.Step{step}})
		})
		if firstRowOnly {
			return
		}
	}
}
