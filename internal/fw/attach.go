package fw

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/rule"
)

// attached wraps a resource. The framework creates one for each request, so the model is in a [binding].
type attached struct {
	resource.Resource
	rules []rule.Rule
	meta  atomic.Pointer[any] // nil until Configure is called
}

// Attach wraps r. If r is already wrapped, the rules are appended to its rules.
func Attach(r resource.Resource, rules []rule.Rule) resource.Resource {
	if wrapper, ok := r.(interface{ getAttached() *attached }); ok {
		r, rules = wrapper.getAttached().Resource, slices.Concat(wrapper.getAttached().rules, rules)
	}
	return addOptionalMethods(&attached{Resource: r, rules: rules})
}

func (r *attached) getAttached() *attached { return r }

// getBinding returns the binding for the schema of a request, or nil if a declaration is invalid.
func (r *attached) getBinding(ctx context.Context, requestSchema any, diags *diag.Diagnostics) *binding {
	b := loadBinding(requestSchema, true, func() *binding {
		var resp resource.SchemaResponse
		r.Resource.Schema(ctx, resource.SchemaRequest{}, &resp)
		return newBinding(ctx, resp.Schema, true, r.rules)
	})
	if !b.validate(diags) {
		return nil
	}
	if meta := r.meta.Load(); meta != nil {
		b.meta.Store(meta)
	}
	return b
}

func (r *attached) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.Resource.Schema(ctx, req, resp)
	resp.Schema = (&schemaRewriter{attached: r, ctx: ctx}).rewrite(resp.Schema)
}

func (r *attached) Configure(ctx context.Context, req resource.ConfigureRequest, resp *resource.ConfigureResponse) {
	r.meta.Store(&req.ProviderData)
	if inner, ok := r.Resource.(resource.ResourceWithConfigure); ok {
		inner.Configure(ctx, req, resp)
	}
}

func (r *attached) ConfigValidators(ctx context.Context) []resource.ConfigValidator {
	if inner, ok := r.Resource.(resource.ResourceWithConfigValidators); ok {
		return inner.ConfigValidators(ctx)
	}
	return nil
}

func (r *attached) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if inner, ok := r.Resource.(resource.ResourceWithValidateConfig); ok {
		inner.ValidateConfig(ctx, req, resp)
	}
	b := r.getBinding(ctx, req.Config.Schema, &resp.Diagnostics)
	if b == nil || !b.program.HasChecks() {
		return
	}
	config := b.decodeConfig(ctx, req.Config.Raw, &resp.Diagnostics)
	run := &engine.Run{Ctx: ctx, View: &model.View{Config: b.newAttributeReader(config)}}
	b.program.Validate(run)
	appendRunDiagnostics(run, &resp.Diagnostics)
}

func (r *attached) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	inner, _ := r.Resource.(resource.ResourceWithModifyPlan)
	b := r.getBinding(ctx, req.Plan.Schema, &resp.Diagnostics)
	if b == nil {
		return
	}
	if len(b.tracked) > 0 || b.hasDeclarations {
		b.hasPlanned.Store(true)
		if p := r.newPlanWithRemoteValues(ctx, b, req, resp); p != nil {
			p.run(inner)
			return
		}
	}
	if inner != nil {
		inner.ModifyPlan(ctx, req, resp)
	}
}

func (r *attached) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	b := r.getBinding(ctx, req.Plan.Schema, &resp.Diagnostics)
	if b == nil {
		return
	}
	// Create receives no private state from the plan. A unit test has none in its response either.
	if b.hasDeclarations && resp.Private != nil && r.meta.Load() == nil && !b.hasPlanned.Load() {
		addBypassError(&resp.Diagnostics)
		return
	}
	var record planRecord
	planned := req.Plan.Raw
	req.Plan.Raw = b.joinSplitValues(planned)
	r.Resource.Create(record.addDecisions(ctx, b.program), req, resp)
	resp.State.Raw = b.preserveValues(ctx, req.Config.Raw, planned, resp.State.Raw, record.getOperation, resp.Diagnostics.HasError())
	b.recordConfigured(ctx, resp.Private, req.Config.Raw, resp.State.Raw, &resp.Diagnostics)
}

func (r *attached) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	b := r.getBinding(ctx, req.State.Schema, &resp.Diagnostics)
	if b == nil {
		return
	}
	operation := model.Refresh
	if takeKey(ctx, resp.Private, firstReadKey, new(bool), &resp.Diagnostics) {
		operation = model.Import
	}
	prior := req.State.Raw
	req.State.Raw, resp.State.Raw = b.joinSplitValues(prior), b.joinSplitValues(resp.State.Raw)
	r.Resource.Read(ctx, req, resp)
	response := resp.State.Raw
	resp.State.Raw = b.preserveValues(ctx, tftypes.Value{}, prior, response, func(string) model.Operation { return operation }, resp.Diagnostics.HasError())
	if !resp.Diagnostics.HasError() && !response.IsNull() {
		b.refreshImportRecord(ctx, resp.Private, operation, prior, response, &resp.Diagnostics)
		b.refreshConfigured(ctx, resp.Private, prior, resp.State.Raw, &resp.Diagnostics)
	}
}

func (r *attached) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	b := r.getBinding(ctx, req.Plan.Schema, &resp.Diagnostics)
	var record planRecord
	takeKey(ctx, resp.Private, planKey, &record, &resp.Diagnostics)
	if record.IsBypassed {
		addBypassError(&resp.Diagnostics)
	}
	if resp.Diagnostics.HasError() {
		return
	}
	config, planned, prior := req.Config.Raw, req.Plan.Raw, req.State.Raw
	req.State.Raw = b.joinSplitValues(prior)
	if record.IsStateOnly {
		resp.State.Raw = planned
		r.readMissingIdentity(ctx, req, resp)
	} else {
		req.Config.Raw = b.alignWriteOnlyValues(ctx, config, planned, prior)
		req.Plan.Raw, resp.State.Raw = b.joinSplitValues(planned), b.joinSplitValues(resp.State.Raw)
		r.Resource.Update(record.addDecisions(ctx, b.program), req, resp)
		if resp.Diagnostics.HasError() {
			planned = prior
		}
		resp.State.Raw = b.preserveValues(ctx, config, planned, resp.State.Raw, record.getOperation, resp.Diagnostics.HasError())
	}
	if !resp.Diagnostics.HasError() {
		takeKey(ctx, resp.Private, importKey, new(importRecord), &resp.Diagnostics)
		b.recordConfigured(ctx, resp.Private, config, resp.State.Raw, &resp.Diagnostics)
	}
}

// readMissingIdentity sets the identity of a state-only update from Read. The
// framework rejects an update that returns none, and some CLI versions send none.
func (r *attached) readMissingIdentity(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if resp.Identity == nil || !hasOnlyNullAttributes(resp.Identity.Raw) {
		return
	}
	readResp := resource.ReadResponse{State: req.State, Identity: resp.Identity, Private: resp.Private}
	r.Resource.Read(ctx, resource.ReadRequest{State: req.State, Identity: req.Identity, Private: req.Private, ProviderMeta: req.ProviderMeta}, &readResp)
	resp.Identity = readResp.Identity
	resp.Diagnostics.Append(readResp.Diagnostics...)
}

func addBypassError(diags *diag.Diagnostics) {
	diags.AddError("The resource was planned without fwequiv.Attach",
		"This is an error in the provider. A wrapper around the result of fwequiv.Attach does not forward ModifyPlan, "+
			"so the plan may lack a replacement. Call Attach on the outermost resource. Nothing was changed.")
}
