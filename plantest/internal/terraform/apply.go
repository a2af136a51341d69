package terraform

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Apply applies a plan that was created for prior. It returns the resulting
// object, also together with an error.
func (r *Resource) Apply(ctx context.Context, prior Object, plan Plan, config Config) (Object, error) {
	switch plan.Action {
	case NoChange:
		return prior, nil
	case Delete:
		return r.destroy(ctx, prior, plan)
	case Replace:
		return r.replace(ctx, prior, plan, config)
	}
	return r.replanAndApply(ctx, prior, plan.Change, config)
}

func (r *Resource) replace(ctx context.Context, prior Object, plan Plan, config Config) (Object, error) {
	plan.Action = Create
	if !plan.CreateBeforeDestroy {
		if remaining, err := r.destroy(ctx, prior, plan); err != nil {
			return remaining, err
		}
		return r.replanAndApply(ctx, Object{Value: r.Null()}, plan.Change, config)
	}
	created, err := r.replanAndApply(ctx, Object{Value: r.Null()}, plan.Change, config)
	if err != nil && created.Value.IsNull() {
		return prior, err
	}
	if err == nil {
		_, err = r.destroy(ctx, prior, plan)
	}
	return created, err
}

func (r *Resource) replanAndApply(ctx context.Context, prior Object, initial Change, config Config) (Object, error) {
	final, err := r.createFinalPlan(ctx, prior, initial, config)
	if err != nil || final.Action == NoChange {
		return prior, err
	}
	return r.applyResourceChange(ctx, prior, final, config.AtApply)
}

// createFinalPlan repeats the plan of a create or update with a wholly known
// config, and checks that the result is compatible with the initial plan.
func (r *Resource) createFinalPlan(ctx context.Context, prior Object, initial Change, config Config) (Plan, error) {
	if err := r.Validate(ctx, config.AtApply); err != nil {
		return Plan{}, err
	}
	final, err := r.planChange(ctx, prior, config.AtApply, config.Lifecycle)
	if err != nil {
		return Plan{}, err
	}
	var errs contractErrors
	// An unknown value may resolve to its prior value.
	becameEmpty := initial.Action == Update && final.Action == NoChange
	if final.Action != initial.Action && !becameEmpty {
		errs = append(errs, fmt.Sprintf("the provider changed the planned action from %s to %s", initial.Action, final.Action))
	}
	errs.assertObjectCompatible(r.Schema, nil, initial.After, final.After)
	return final, errs.join(inconsistentPlan)
}

// destroy sends the private state of plan, even if plan is a replacement.
func (r *Resource) destroy(ctx context.Context, prior Object, plan Plan) (Object, error) {
	return r.applyResourceChange(ctx, prior, Plan{
		Change:   Change{Action: Delete, After: r.Null()},
		Metadata: InstanceMetadata{Private: plan.Metadata.Private, Identity: prior.Identity},
	}, r.Null())
}

// applyResourceChange sends one ApplyResourceChange request and checks the response.
func (r *Resource) applyResourceChange(ctx context.Context, prior Object, plan Plan, config cty.Value) (Object, error) {
	resp, err := r.Server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName:        r.Type,
		PriorState:      encodeValue(r.Schema, prior.Value),
		PlannedState:    encodeValue(r.Schema, plan.After),
		Config:          encodeValue(r.Schema, config),
		PlannedPrivate:  plan.Metadata.Private,
		PlannedIdentity: plan.Metadata.Identity,
		ProviderMeta:    r.providerMeta,
	})
	if err != nil {
		return prior, err
	}
	value, err := r.decodeResponse(resp.NewState, nil, invalidObject)
	if err != nil {
		return prior, err
	}
	err = JoinErrors(resp.Diagnostics)
	var invalid, inconsistent contractErrors
	switch {
	case err != nil:
	case !value.IsWhollyKnown():
		invalid.assertWhollyKnown(value, "is still unknown")
	case plan.Action == Delete && !value.IsNull():
		invalid.add(nil, "is not null after Delete")
	case !resp.UnsafeToUseLegacyTypeSystem: //nolint:staticcheck // deprecated for providers to set, not for clients to read
		inconsistent.assertObjectCompatible(r.Schema, nil, plan.After, value)
	case plan.Action != Delete && value.IsNull():
		invalid.add(nil, "was present, but now absent")
	}
	err = errors.Join(err, invalid.join(invalidResult), inconsistent.join(inconsistentResult))
	if err != nil && value.IsNull() {
		return prior, err // a null state beside an error does not mean that the object was deleted
	}
	createFailed := err != nil && plan.Action == Create
	metadata := InstanceMetadata{Private: resp.Private, Identity: resp.NewIdentity, Tainted: prior.Tainted || createFailed}
	return Object{Value: cty.UnknownAsNull(value), InstanceMetadata: metadata}, err
}
