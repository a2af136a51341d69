package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

// crud is the usual code of a resource whose model is M. It has nothing of this
// library in it. After each call it stores the API's answer as it comes.
type crud[M any] struct {
	name   string
	schema func() schema.Schema

	create func(ctx context.Context, c change[M]) (id string, err error)
	// read fills in what the API knows, and leaves the other fields.
	read   func(ctx context.Context, id string, m *M) error
	update func(ctx context.Context, id string, c change[M]) error
	delete func(ctx context.Context, id string) error
}

// change is what Create or Update is asked for. Only the config has write-only values.
type change[M any] struct{ state, plan, config M }

var idAttribute = schema.StringAttribute{
	Computed:      true,
	PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
}

// The SDK's state may hold null or [] for an omitted list. With this default, either opens with an empty plan.
var noStrings = listdefault.StaticValue(types.ListValueMust(types.StringType, []attr.Value{}))

func (r crud[M]) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + r.name
}

func (r crud[M]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema()
}

func (crud[M]) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (r crud[M]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var c change[M]
	resp.Diagnostics.Append(req.Config.Get(ctx, &c.config)...)
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &c.plan)...); resp.Diagnostics.HasError() {
		return
	}
	id, err := r.create(ctx, c)
	if err == nil {
		// With the id in state, the object is not lost if reading it fails.
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), id)...)
		err = r.store(ctx, id, c.plan, &resp.State, &resp.Diagnostics)
	}
	r.report("create", err, &resp.Diagnostics)
}

func (r crud[M]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state M
	id := idOf(ctx, req.State, &resp.Diagnostics)
	if resp.Diagnostics.Append(req.State.Get(ctx, &state)...); resp.Diagnostics.HasError() {
		return
	}
	if err := r.store(ctx, id, state, &resp.State, &resp.Diagnostics); errors.Is(err, cloud.ErrNotFound) {
		resp.State.RemoveResource(ctx)
	} else {
		r.report("read", err, &resp.Diagnostics)
	}
}

func (r crud[M]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var c change[M]
	id := idOf(ctx, req.State, &resp.Diagnostics)
	resp.Diagnostics.Append(req.State.Get(ctx, &c.state)...)
	resp.Diagnostics.Append(req.Config.Get(ctx, &c.config)...)
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &c.plan)...); resp.Diagnostics.HasError() {
		return
	}
	err := r.update(ctx, id, c)
	if err == nil {
		err = r.store(ctx, id, c.plan, &resp.State, &resp.Diagnostics)
	}
	r.report("update", err, &resp.Diagnostics)
}

func (r crud[M]) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	if err := r.delete(ctx, idOf(ctx, req.State, &resp.Diagnostics)); !errors.Is(err, cloud.ErrNotFound) {
		r.report("delete", err, &resp.Diagnostics)
	}
}

func (r crud[M]) store(ctx context.Context, id string, m M, state *tfsdk.State, diags *diag.Diagnostics) error {
	err := r.read(ctx, id, &m)
	if err == nil {
		diags.Append(state.Set(ctx, m)...)
		diags.Append(state.SetAttribute(ctx, path.Root("id"), id)...)
	}
	return err
}

func (r crud[M]) report(verb string, err error, diags *diag.Diagnostics) {
	if err != nil {
		diags.AddError("Cannot "+verb+" the "+r.name, err.Error())
	}
}

func idOf(ctx context.Context, state tfsdk.State, diags *diag.Diagnostics) (id string) {
	diags.Append(state.GetAttribute(ctx, path.Root("id"), &id)...)
	return id
}

// texts returns the entries of a map of strings that are not null.
func texts(m types.Map) map[string]string {
	entries := map[string]string{}
	for key, value := range m.Elements() {
		if !value.IsNull() {
			entries[key] = value.(types.String).ValueString()
		}
	}
	return entries
}

func stringMap(ctx context.Context, entries map[string]string) types.Map {
	m, _ := types.MapValueFrom(ctx, types.StringType, entries) // strings always fit
	return m
}
