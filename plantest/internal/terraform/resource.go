package terraform

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Resource is one resource type of a provider.
type Resource struct {
	*Provider
	Type    string
	Schema  *Block
	Version int64
}

// Null returns the value of a resource that does not exist.
func (r *Resource) Null() cty.Value {
	return cty.NullVal(r.Schema.Type)
}

// Validate returns the provider's errors for config, which may contain unknown values.
func (r *Resource) Validate(ctx context.Context, config cty.Value) error {
	resp, err := r.Server.ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{
		TypeName:           r.Type,
		Config:             encodeValue(r.Schema, config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	if err != nil {
		return err
	}
	return JoinErrors(resp.Diagnostics)
}

// Refresh reads the object from its API. The value is null if it no longer exists.
func (r *Resource) Refresh(ctx context.Context, o Object) (Object, error) {
	if o.Value.IsNull() {
		return o, nil
	}
	resp, err := r.Server.ReadResource(ctx, &tfprotov6.ReadResourceRequest{
		TypeName:           r.Type,
		CurrentState:       encodeValue(r.Schema, o.Value),
		CurrentIdentity:    o.Identity,
		Private:            o.Private,
		ProviderMeta:       r.providerMeta,
		ClientCapabilities: &tfprotov6.ReadResourceClientCapabilities{},
	})
	if err != nil {
		return o, err
	}
	value, err := r.decodeResponse(resp.NewState, resp.Diagnostics, invalidObject)
	if err != nil {
		return o, err
	}
	if value.IsNull() {
		return Object{Value: value}, nil
	}
	var errs contractErrors
	errs.assertWhollyKnown(value, "is unknown after Read")
	if len(errs) > 0 {
		return o, errs.join(invalidObject)
	}
	return Object{Value: r.Schema.NormalizeBlocks(value), InstanceMetadata: InstanceMetadata{resp.Private, resp.NewIdentity, o.Tainted}}, nil
}

// Import imports the object with the given id, as terraform import does.
func (r *Resource) Import(ctx context.Context, id string) (Object, error) {
	resp, err := r.Server.ImportResourceState(ctx, &tfprotov6.ImportResourceStateRequest{
		TypeName: r.Type, ID: id, ClientCapabilities: &tfprotov6.ImportResourceStateClientCapabilities{},
	})
	if err != nil {
		return Object{}, err
	}
	if err := JoinErrors(resp.Diagnostics); err != nil {
		return Object{}, err
	}
	for _, imported := range resp.ImportedResources {
		if imported.TypeName != r.Type {
			continue
		}
		value, err := r.decodeResponse(imported.State, nil, invalidObject)
		if err != nil {
			return Object{}, err
		}
		o, err := r.Refresh(ctx, Object{Value: value, InstanceMetadata: InstanceMetadata{Private: imported.Private, Identity: imported.Identity}})
		if err == nil && o.Value.IsNull() {
			err = errors.New("Cannot import non-existent remote object: Read found nothing with that id") //nolint:staticcheck // begins as Terraform's does
		}
		return o, err
	}
	return Object{}, fmt.Errorf("the importer returned no %s", r.Type)
}

// decodeResponse decodes an object from a response, unless diags has an error.
// A non-null write-only attribute is an error that begins with summary.
func (r *Resource) decodeResponse(encoded *tfprotov6.DynamicValue, diags []*tfprotov6.Diagnostic, summary string) (cty.Value, error) {
	if err := JoinErrors(diags); err != nil {
		return r.Null(), err
	}
	value, err := decodeValue(r.Schema, encoded)
	if err != nil {
		return value, err
	}
	var errs contractErrors
	errs.assertWriteOnlyNull(r.Schema, value)
	return value, errs.join(summary)
}
