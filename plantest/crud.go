package plantest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// withCRUD returns a copy of r in which each missing function stores the planned values.
//
//nolint:staticcheck // a resource may have the deprecated forms of these functions
func withCRUD(original *schema.Resource) *schema.Resource {
	r := *original
	var created atomic.Int64
	storePlanned := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return diag.FromErr(errors.Join(zeroUnknownValues(d), fillIdentity(&r, d)))
	}
	if r.Create == nil && r.CreateContext == nil && r.CreateWithoutTimeout == nil {
		r.CreateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			d.SetId(fmt.Sprint("id-", created.Add(1)))
			return storePlanned(ctx, d, meta)
		}
	}
	if r.Read == nil && r.ReadContext == nil && r.ReadWithoutTimeout == nil {
		r.ReadContext = storePlanned
		if r.Importer == nil {
			r.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
		}
	}
	// The SDK rejects an Update that nothing could call.
	updatable := slices.ContainsFunc(slices.Collect(maps.Values(r.SchemaMap())), func(s *schema.Schema) bool {
		configurable := s.Optional || s.Required
		return configurable && !s.ForceNew
	})
	if r.Update == nil && r.UpdateContext == nil && r.UpdateWithoutTimeout == nil && updatable {
		r.UpdateContext = storePlanned
	}
	if r.Delete == nil && r.DeleteContext == nil && r.DeleteWithoutTimeout == nil {
		r.DeleteContext = schema.NoopContext
	}
	return &r
}

// zeroUnknownValues sets each unknown value to its zero value. The SDK plans a computed
// collection that was never set as unknown again, for ever.
func zeroUnknownValues(d *schema.ResourceData) error {
	plan := d.GetRawPlan()
	if plan.IsNull() {
		return nil
	}
	for name, value := range plan.AsValueMap() {
		if name != "id" && !value.IsWhollyKnown() {
			if err := d.Set(name, d.Get(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// fillIdentity sets the string attributes of an identity, which must not be empty.
func fillIdentity(r *schema.Resource, d *schema.ResourceData) error {
	if r.Identity == nil {
		return nil
	}
	identity, err := d.Identity()
	if err != nil {
		return err
	}
	for name, s := range r.Identity.SchemaMap() {
		if _, set := identity.GetOk(name); !set && s.Type == schema.TypeString {
			err = errors.Join(err, identity.Set(name, d.Id()))
		}
	}
	return err
}
