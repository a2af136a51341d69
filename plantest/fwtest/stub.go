package fwtest

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Stub returns a resource of type test_resource that has the schema s and no
// API. Embed it in a struct to replace one method, or to add one such as
// ModifyPlan.
//
//   - Create and Update store what was planned. An unknown value keeps its prior
//     value if it has one.
//   - Otherwise a string named id becomes id-1, id-2 and so on. Any other unknown
//     becomes "", 0, false or an empty collection, or null if it is an object.
//   - Read and Delete do nothing, and import sets only id.
func Stub(s schema.Schema) resource.Resource { return &stub{schema: s} }

type stub struct {
	schema schema.Schema
	ids    atomic.Int64
}

func (*stub) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_resource"
}

func (s *stub) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = s.schema
}

func (s *stub) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	s.store(req.Plan, &resp.State, &resp.Diagnostics)
}

func (s *stub) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	s.store(req.Plan, &resp.State, &resp.Diagnostics)
}

func (*stub) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (*stub) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (*stub) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

// store replaces state, which is the prior state, with the plan.
func (s *stub) store(plan tfsdk.Plan, state *tfsdk.State, diags *diag.Diagnostics) {
	known, err := tftypes.Transform(plan.Raw, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsKnown() {
			return v, nil
		}
		found, _, err := tftypes.WalkAttributePath(state.Raw, at)
		if prior, ok := found.(tftypes.Value); err == nil && ok && !prior.IsNull() {
			return prior, nil
		}
		if at.LastStep() == tftypes.AttributeName("id") && v.Type().Is(tftypes.String) {
			return tftypes.NewValue(tftypes.String, fmt.Sprint("id-", s.ids.Add(1))), nil
		}
		return tftypes.NewValue(v.Type(), zero(v.Type())), nil
	})
	if err != nil {
		diags.AddError("The stub cannot store the plan", err.Error())
		return
	}
	state.Raw = known
}

func zero(t tftypes.Type) any {
	switch t.(type) {
	case tftypes.List, tftypes.Set:
		return []tftypes.Value{}
	case tftypes.Map:
		return map[string]tftypes.Value{}
	}
	switch {
	case t.Is(tftypes.String):
		return ""
	case t.Is(tftypes.Number):
		return 0
	case t.Is(tftypes.Bool):
		return false
	}
	return nil
}
