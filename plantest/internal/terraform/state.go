package terraform

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// Object is a resource as the provider last returned it.
type Object struct {
	Value cty.Value
	InstanceMetadata
}

// InstanceMetadata is stored beside an object's attributes.
type InstanceMetadata struct {
	Private  []byte
	Identity *tfprotov6.ResourceIdentityData
	Tainted  bool
}

// StoredObject is an object as a state file contains it. The zero value is no object.
type StoredObject struct {
	JSON    []byte
	Flatmap map[string]string // instead of JSON, if written before Terraform 0.12
	Version int64
	InstanceMetadata

	// An identity from a state file, instead of InstanceMetadata.Identity.
	IdentityJSON    []byte
	IdentityVersion int64
}

// Exists reports whether there is an object.
func (s StoredObject) Exists() bool {
	return s.JSON != nil || s.Flatmap != nil
}

// Store encodes o as JSON. Terraform does that between any two commands, which
// reveals a provider that corrupts state while decoding it.
func (r *Resource) Store(o Object) (StoredObject, error) {
	if o.Value.IsNull() {
		return StoredObject{}, nil
	}
	data, err := ctyjson.Marshal(cty.UnknownAsNull(o.Value), r.Schema.Type)
	return StoredObject{JSON: data, Version: r.Version, InstanceMetadata: o.InstanceMetadata}, err
}

// Load decodes s through UpgradeResourceState, which Terraform calls at every version.
func (r *Resource) Load(ctx context.Context, s StoredObject) (Object, error) {
	if !s.Exists() {
		return Object{Value: r.Null()}, nil
	}
	if s.Version > r.Version {
		return Object{}, newVersionError("state", s.Version, r.Version)
	}
	resp, err := r.Server.UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: r.Type,
		Version:  s.Version,
		RawState: &tfprotov6.RawState{JSON: s.JSON, Flatmap: s.Flatmap},
	})
	if err != nil {
		return Object{}, err
	}
	value, err := r.decodeResponse(resp.UpgradedState, resp.Diagnostics, invalidObject)
	if err != nil {
		return Object{}, err
	}
	var errs contractErrors
	errs.assertWhollyKnown(value, "is unknown after the state upgrade")
	if len(errs) > 0 {
		return Object{}, errs.join(invalidObject)
	}
	s.Identity, err = r.loadIdentity(ctx, s)
	return Object{Value: value, InstanceMetadata: s.InstanceMetadata}, err
}

func newVersionError(kind string, stored, current int64) error {
	return fmt.Errorf("Resource instance managed by newer provider version: the %s has version %d and the schema %d", kind, stored, current)
}
