package fw

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// importRecord exists from an import until the first update. An import has no
// config, so its state omits all server-managed values, including any that the
// config sets. The plan needs them, or it takes the config's for additions.
type importRecord struct {
	// Remote holds the API's value of each such top-level attribute, in MessagePack. It is not
	// stored if one of them is sensitive, since that can have secrets which the resource does not manage.
	Remote map[string][]byte `json:"remote,omitempty"`
}

// importer adds ImportState to an attached resource.
type importer struct{ attached *attached }

func (i importer) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	i.attached.Resource.(resource.ResourceWithImportState).ImportState(ctx, req, resp)
	if b := i.attached.getBinding(ctx, resp.State.Schema, &resp.Diagnostics); b != nil && b.hasDeclarations {
		setKey(ctx, resp.Private, firstReadKey, true, &resp.Diagnostics)
	}
}

// canOmitRemoteValue reports whether the state of n can lack a part of the API's value.
func canOmitRemoteValue(n *model.Node) bool {
	switch {
	case len(n.ServerManaged)+len(n.AbsentBlockTests) > 0:
		return true
	case n.IsMapEntry:
		return n.PreservesOmitted
	case n.Kind != model.Map, getOrigin(n).binding == nil:
		return false
	}
	return slices.ContainsFunc(getOrigin(n).binding.program.SplitValues, func(split engine.SplitValue) bool {
		return isLabelSplit(split) && slices.Contains([]*origin{getOrigin(split.Primary.Node()), getOrigin(split.Secondary.Node())}, getOrigin(n))
	})
}

// isLabelSplit reports whether split divides a map by the keys that the config sets, which an import does not know.
func isLabelSplit(split engine.SplitValue) bool { return split.IsMapPart && !split.IsAlias }

func needsRemoteValue(n *model.Node) bool { return applyAllConditions(n).Contains(canOmitRemoteValue) }

func (b *binding) hasSensitiveRemoteValue() bool {
	return slices.ContainsFunc(b.root.Fields, func(n *model.Node) bool {
		return needsRemoteValue(n) && n.Contains(func(n *model.Node) bool { return n.Sensitive })
	})
}

// refreshImportRecord creates the record in the Read of an import, and updates it in each later Read.
func (b *binding) refreshImportRecord(ctx context.Context, private privateState, operation model.Operation, prior, response tftypes.Value, diags *diag.Diagnostics) {
	if !getKey(ctx, private, importKey, new(importRecord), diags) && operation != model.Import {
		return
	}
	var record importRecord
	if !b.hasSensitiveRemoteValue() {
		record = b.newImportRecord(prior, response)
	}
	setKey(ctx, private, importKey, record, diags)
}

// newImportRecord returns the complete record for the response of a Read of prior.
func (b *binding) newImportRecord(prior, response tftypes.Value) importRecord {
	record := importRecord{Remote: make(map[string][]byte)}
	priorAttributes, attributes := getContents[map[string]tftypes.Value](prior), getContents[map[string]tftypes.Value](response)
	for _, n := range b.root.Fields {
		switch {
		case !needsRemoteValue(n):
			continue
		case !n.IsConfigurable() && attributes[n.Name].Equal(priorAttributes[n.Name]):
			// Read may have left this map of all labels as it was, so it says nothing about the API.
			continue
		}
		remote := encode(n, removeWriteOnly(n, decode(n, attributes[n.Name])))
		// The framework reports an unknown value in a response.
		if encoded, err := tfprotov6.NewDynamicValue(getOrigin(n).rawType, remote); err == nil {
			record.Remote[n.Name] = encoded.MsgPack
		}
	}
	return record
}

// newPlanWithRemoteValues is newPlan. If the plan needs a value that the stored import record omits, it calls Read for it.
func (r *attached) newPlanWithRemoteValues(ctx context.Context, b *binding, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) *plan {
	var stored importRecord
	switch {
	case req.State.Raw.IsNull(), req.Plan.Raw.IsNull():
	case !getKey(ctx, req.Private, importKey, &stored, &resp.Diagnostics):
	case !b.hasSensitiveRemoteValue():
	case b.mayConfigureOmittedValue(b.decodeConfig(ctx, req.Config.Raw, &resp.Diagnostics), decode(b.root, req.State.Raw)):
		if response := r.readRemote(ctx, b, req, &resp.Diagnostics); !response.IsNull() {
			// The complete record exists only while newPlan reads it.
			setKey(ctx, req.Private, importKey, b.newImportRecord(req.State.Raw, response), &resp.Diagnostics)
			defer setKey(ctx, req.Private, importKey, stored, &resp.Diagnostics)
		}
	}
	return newPlan(ctx, b, req, resp)
}

func (b *binding) mayConfigureOmittedValue(config, prior model.Value) bool {
	view := b.newView(b.program.JoinValues(b.root, config), prior)
	return slices.ContainsFunc(b.root.Fields, func(n *model.Node) bool {
		return needsRemoteValue(n) && mayBeOmittedByImport(view.Attribute(n, model.FromConfig))
	})
}

// readRemote returns the response of the resource's Read, or null if that fails or finds no object.
func (r *attached) readRemote(ctx context.Context, b *binding, req resource.ModifyPlanRequest, diags *diag.Diagnostics) tftypes.Value {
	req.State.Raw = b.joinSplitValues(req.State.Raw)
	resp := resource.ReadResponse{State: req.State, Private: req.Private}
	if req.Identity != nil {
		resp.Identity = new(*req.Identity)
	}
	r.Resource.Read(ctx, resource.ReadRequest{State: req.State, Identity: req.Identity, Private: req.Private, ProviderMeta: req.ProviderMeta}, &resp)
	diags.Append(resp.Diagnostics.Errors()...)
	if resp.Diagnostics.HasError() {
		return tftypes.Value{}
	}
	return resp.State.Raw
}

// mayBeOmittedByImport reports whether the config of a top-level attribute may set a value that only the API has.
func mayBeOmittedByImport(change *model.Change) bool {
	return !change.Config.IsUnknown() && change.Differs() != model.False
}

func removeWriteOnly(n *model.Node, v model.Value) model.Value {
	if n.WriteOnly {
		return model.Value{}
	}
	for i, item := range v.Items {
		v.Items[i] = removeWriteOnly(n.ChildAt(i), item).WithKey(item.Key)
	}
	return v
}

// getComparedPrior returns the prior state, with each value that the config sets and the import omitted.
func (r importRecord) getComparedPrior(b *binding, config, prior model.Value) model.Value {
	// The API has the value of an alias under its other name. Rules take it from there as a move.
	config = b.program.JoinValues(b.root, config)
	view, remote := b.newView(config, prior), cloneItems(config)
	var omittedIndexes []int
	for i, n := range b.root.Fields {
		// The attribute may have no entry or, after a state upgrade, one of another type.
		raw, err := (tfprotov6.DynamicValue{MsgPack: r.Remote[n.Name]}).Unmarshal(getOrigin(n).rawType)
		if err != nil {
			continue
		}
		remote.Items[i] = view.NewChange(n, decode(n, raw), config.At(i)).PreservePlannedValue(model.Refresh)
		if mayBeOmittedByImport(view.Attribute(n, model.FromConfig)) {
			omittedIndexes = append(omittedIndexes, i)
		}
	}
	labelSplits := slices.DeleteFunc(slices.Clone(b.program.SplitValues), func(split engine.SplitValue) bool { return !isLabelSplit(split) })
	remote = (&engine.Program{SplitValues: labelSplits}).SplitResponse(b.root, b.getMeta(), model.Value{}, config, remote)
	compared := cloneItems(prior)
	for _, i := range omittedIndexes {
		compared.Items[i] = remote.Items[i]
	}
	return compared
}
