package terraform

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Plan is a Change with the metadata that the provider expects at apply.
type Plan struct {
	Change
	Metadata InstanceMetadata
}

var errPreventDestroy = errors.New("Instance cannot be destroyed: the plan calls for that, but lifecycle.prevent_destroy is set") //nolint:staticcheck // begins as Terraform's does

// Plan plans the change from prior to config, which must have been validated.
// A null config plans the deletion.
func (r *Resource) Plan(ctx context.Context, prior Object, config cty.Value, lifecycle Lifecycle) (Plan, error) {
	plan, err := r.planChange(ctx, prior, config, lifecycle)
	plan.CreateBeforeDestroy = plan.Action == Replace && lifecycle.CreateBeforeDestroy
	destroys := plan.Action == Replace || plan.Action == Delete
	if err == nil && destroys && lifecycle.PreventDestroy {
		return Plan{}, errPreventDestroy
	}
	return plan, err
}

func (r *Resource) planChange(ctx context.Context, prior Object, config cty.Value, lifecycle Lifecycle) (Plan, error) {
	switch {
	case config.IsNull() && prior.Value.IsNull():
		return Plan{Change: Change{Action: NoChange, Before: prior.Value, After: config}}, nil
	case config.IsNull():
		return r.planDestroy(ctx, prior)
	case prior.Value.IsNull():
		plan, err := r.planAndValidate(ctx, Object{Value: r.Null()}, config, lifecycle)
		plan.Action, plan.RequiresReplace = Create, nil
		return plan, err
	case prior.Tainted:
		plan, err := r.planAndValidate(ctx, Object{Value: r.Null()}, config, lifecycle)
		plan.Change = Change{Action: Replace, Before: prior.Value, After: plan.After, Tainted: true}
		return plan, err
	}

	effectiveConfig := applyIgnoreChanges(lifecycle, prior.Value, config)
	if lifecycle.IgnoreAll {
		effectiveConfig = removeComputedOnly(r.Schema, effectiveConfig)
	}
	plan, err := r.planAndValidate(ctx, prior, effectiveConfig, lifecycle)
	if err != nil {
		return Plan{}, err
	}
	if plan.RequiresReplace, err = r.filterRequiresReplace(plan.Change); err != nil {
		return Plan{}, err
	}
	switch {
	case len(plan.RequiresReplace) > 0:
		// The new object is planned from a null state and without ignore_changes.
		// Terraform validates this plan only when it repeats it during the apply.
		nullPrior := Object{Value: r.Null(), InstanceMetadata: InstanceMetadata{Private: plan.Metadata.Private}}
		replacement, _, err := r.planResourceChange(ctx, nullPrior, config)
		replacement.Change = Change{Action: Replace, Before: prior.Value, After: replacement.After, RequiresReplace: plan.RequiresReplace}
		return replacement, err
	case IsKnownEqual(plan.Before, plan.After):
		plan.Action = NoChange
	default:
		plan.Action = Update
	}
	return plan, nil
}

// planDestroy calls the provider only if it has the PlanDestroy capability.
func (r *Resource) planDestroy(ctx context.Context, prior Object) (plan Plan, err error) {
	plan = Plan{Change{Before: prior.Value, After: r.Null()}, prior.InstanceMetadata}
	if r.plansDestroy {
		if plan, _, err = r.planResourceChange(ctx, prior, r.Null()); err != nil {
			return Plan{}, err
		}
	}
	var errs contractErrors
	if !plan.After.IsNull() {
		errs.add(nil, "has a non-null destroy value")
	}
	plan.Action, plan.RequiresReplace = Delete, nil
	return plan, errs.join(invalidPlan)
}

// planAndValidate requests a plan and checks it against config. It does not set Action.
func (r *Resource) planAndValidate(ctx context.Context, prior Object, config cty.Value, lifecycle Lifecycle) (Plan, error) {
	plan, legacyTypeSystem, err := r.planResourceChange(ctx, prior, config)
	if err != nil {
		return Plan{}, err
	}
	var errs contractErrors
	if legacyTypeSystem {
		// SDKv2 may plan values that differ from the config, even at ignored paths.
		plan.After = applyIgnoreChanges(lifecycle, prior.Value, plan.After)
	} else {
		errs.assertPlanValid(r.Schema, valueTriple{prior: prior.Value, config: config, planned: plan.After})
	}
	return plan, errs.join(invalidPlan)
}

// planResourceChange sends one PlanResourceChange request. legacyTypeSystem is
// true if the provider requests the relaxed checks that Terraform has for SDKv2.
func (r *Resource) planResourceChange(ctx context.Context, prior Object, config cty.Value) (plan Plan, legacyTypeSystem bool, err error) {
	resp, err := r.Server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName:           r.Type,
		PriorState:         encodeValue(r.Schema, prior.Value),
		ProposedNewState:   encodeValue(r.Schema, proposeNewState(r.Schema, prior.Value, config)),
		Config:             encodeValue(r.Schema, config),
		PriorPrivate:       prior.Private,
		PriorIdentity:      prior.Identity,
		ProviderMeta:       r.providerMeta,
		ClientCapabilities: &tfprotov6.PlanResourceChangeClientCapabilities{},
	})
	if err != nil {
		return Plan{}, false, err
	}
	plan.Before, plan.Metadata = prior.Value, InstanceMetadata{Private: resp.PlannedPrivate, Identity: resp.PlannedIdentity}
	plan.After, err = r.decodeResponse(resp.PlannedState, resp.Diagnostics, invalidPlan)
	for _, path := range resp.RequiresReplace {
		plan.RequiresReplace = append(plan.RequiresReplace, convertPath(path))
	}
	return plan, resp.UnsafeToUseLegacyTypeSystem, err //nolint:staticcheck // deprecated for providers to set, not for clients to read
}

// filterRequiresReplace returns the paths in change.RequiresReplace whose value changes, sorted.
func (r *Resource) filterRequiresReplace(change Change) ([]attrpath.Path, error) {
	var (
		changed []attrpath.Path
		errs    contractErrors
	)
	for _, path := range change.RequiresReplace {
		before, inBefore := GetPath(change.Before, path...)
		after, inAfter := GetPath(change.After, path...)
		attribute, _ := r.Schema.AttributeAt(path)
		switch {
		case !inBefore && !inAfter:
			errs.add(path, "is said to require replacement, but is a non-existent attribute path")
		case attribute.WriteOnly: // null on both sides, so Terraform cannot compare it
			changed = append(changed, path)
		case !IsKnownEqual(before, after):
			changed = append(changed, path)
		}
	}
	return SortPaths(changed), errs.join(invalidPlan)
}

// SortPaths sorts paths in place and removes duplicates.
func SortPaths(paths []attrpath.Path) []attrpath.Path {
	slices.SortFunc(paths, func(a, b attrpath.Path) int { return strings.Compare(a.String(), b.String()) })
	return slices.CompactFunc(paths, slices.Equal)
}
