package fwequiv

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// StateUpgraders returns the result of a resource's UpgradeState method, given the result of
// statemigrate.JSON. It upgrades state of any earlier version, whether SDKv2 or the framework
// wrote it, with no PriorSchema. The schema's Version must be the number of versions. meta is
// passed to the steps that take one.
//
// Attributes that the schema no longer has are dropped, as in SDKv2. The upgrade fails if a
// step writes a value where the schema has no attribute, or if a value does not have the
// type of its attribute.
func StateUpgraders(from []func(ctx context.Context, state []byte, meta any) ([]byte, error), meta any) map[int64]resource.StateUpgrader {
	upgraders := make(map[int64]resource.StateUpgrader, len(from))
	for version, upgrade := range from {
		run := func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) error {
			if latest := resp.State.Schema.GetVersion(); latest != int64(len(from)) {
				return fmt.Errorf("the schema's Version is %d, but its upgrades lead to %d; this is a bug in the provider", latest, len(from))
			}
			if req.RawState == nil || req.RawState.JSON == nil {
				return errFlatmap
			}
			t := resp.State.Schema.Type().TerraformType(ctx)
			state, err := upgrade(context.WithValue(ctx, stateTypeKey, t), req.RawState.JSON, meta)
			if err != nil {
				return err
			}
			resp.State.Raw, err = decodeState(state, t)
			if err == nil {
				err = checkNumbers(ctx, resp.State)
			}
			return errors.Join(err, checkNothingLost(req.RawState.JSON, state, t))
		}
		upgraders[int64(version)] = resource.StateUpgrader{
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				if err := run(ctx, req, resp); err != nil {
					resp.Diagnostics.AddError(fmt.Sprintf("Cannot open state of version %d", version), err.Error())
				}
			},
		}
	}
	return upgraders
}

// stateTypeKey is the context key under which statemigrate.JSON reads the type of the
// resource. Neither package can import the other, as each links its own SDK, so the key is
// a value that both can construct.
var stateTypeKey = (*tftypes.Type)(nil)

var errFlatmap = errors.New("the state was last written by Terraform 0.11 or earlier; " +
	"apply once with Terraform 0.12 or later and the provider release that wrote it, then upgrade the provider")

func decodeState(state []byte, t tftypes.Type) (tftypes.Value, error) {
	v, err := tfprotov6.RawState{JSON: state}.UnmarshalWithOpts(t, tfprotov6.UnmarshalOpts{
		ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true},
	})
	if err == nil {
		return v, nil
	}
	// The decoder's message can quote the value.
	if at, ok := errors.AsType[tftypes.AttributePathError](err); ok {
		return v, newTypeMismatchError(at.Path)
	}
	return v, errors.New("after the upgrade, the state does not fit the schema")
}

// checkNumbers returns an error for a number that its attribute cannot represent, such as a
// fraction in an Int64Attribute. The Terraform type is the same for every kind of number.
func checkNumbers(ctx context.Context, state tfsdk.State) (mismatch error) {
	_ = tftypes.Walk(state.Raw, func(path *tftypes.AttributePath, v tftypes.Value) (bool, error) { // the callback returns no error
		if mismatch != nil || !v.Type().Is(tftypes.Number) {
			return mismatch == nil, nil
		}
		numberType, err := state.Schema.TypeAtTerraformPath(ctx, path)
		if err != nil { // inside a dynamic attribute
			return false, nil
		}
		if _, err := numberType.ValueFromTerraform(ctx, v); err != nil {
			mismatch = newTypeMismatchError(path)
		}
		return false, nil
	})
	return mismatch
}

// newTypeMismatchError writes * for map keys and set elements, which may be sensitive.
func newTypeMismatchError(path *tftypes.AttributePath) error {
	var redacted attrpath.Path
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			redacted = append(redacted, attrpath.Step{Name: string(step)})
		case tftypes.ElementKeyInt:
			redacted = append(redacted, attrpath.Step{Kind: attrpath.Index, Index: int(step)})
		default:
			redacted = append(redacted, attrpath.Step{Kind: attrpath.Every})
		}
	}
	return fmt.Errorf("after the upgrade, the value at %s does not have the type of its attribute", redacted)
}
