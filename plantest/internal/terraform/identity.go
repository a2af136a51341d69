package terraform

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// getIdentitySchema returns nil if the resource has no identity.
func (r *Resource) getIdentitySchema(ctx context.Context) (*tfprotov6.ResourceIdentitySchema, error) {
	resp, err := r.Server.GetResourceIdentitySchemas(ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})
	if err != nil {
		return nil, err
	}
	return resp.IdentitySchemas[r.Type], JoinErrors(resp.Diagnostics)
}

// DecodeIdentity returns the identity for an import. It calls decode with the identity schema.
func (r *Resource) DecodeIdentity(ctx context.Context, decode func(*Block) (Config, error)) (*tfprotov6.ResourceIdentityData, error) {
	identitySchema, err := r.getIdentitySchema(ctx)
	if err != nil {
		return nil, err
	}
	if identitySchema == nil {
		return nil, fmt.Errorf("%s has no identity schema, so it can be imported only by id", r.Type)
	}
	schema := convertIdentitySchema(identitySchema)
	config, err := decode(schema)
	if err != nil {
		return nil, err
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: encodeValue(schema, config.AtApply)}, nil
}

// loadIdentity returns the identity in stored, upgraded to the current version.
func (r *Resource) loadIdentity(ctx context.Context, stored StoredObject) (*tfprotov6.ResourceIdentityData, error) {
	if stored.IdentityJSON == nil {
		return stored.Identity, nil
	}
	identitySchema, err := r.getIdentitySchema(ctx)
	switch {
	case err != nil || identitySchema == nil:
		return nil, err
	case stored.IdentityVersion > identitySchema.Version:
		return nil, newVersionError("identity", stored.IdentityVersion, identitySchema.Version)
	case stored.IdentityVersion == identitySchema.Version:
		schema := convertIdentitySchema(identitySchema)
		value, err := decodeValue(schema, &tfprotov6.DynamicValue{JSON: stored.IdentityJSON})
		return &tfprotov6.ResourceIdentityData{IdentityData: encodeValue(schema, value)}, err
	}
	resp, err := r.Server.UpgradeResourceIdentity(ctx, &tfprotov6.UpgradeResourceIdentityRequest{
		TypeName: r.Type, Version: stored.IdentityVersion, RawIdentity: &tfprotov6.RawState{JSON: stored.IdentityJSON},
	})
	if err != nil {
		return nil, err
	}
	return resp.UpgradedIdentity, JoinErrors(resp.Diagnostics)
}
