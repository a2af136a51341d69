package sdkv2

import (
	"context"
	"errors"
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// customEffects is what a custom CustomizeDiff has done to a diff of its own, so that it can be applied to the real one.
type customEffects struct {
	err error
	// updatedNames contains the attributes of its calls of SetNew, SetNewComputed and ForceNew.
	updatedNames []string
	// newValues contains the values of SetNew by attribute, and nil for SetNewComputed.
	newValues map[string]any
	// clearedKeys and forcedKeys are flatmap keys.
	clearedKeys, forcedKeys []string
	identity                map[string]any
}

// recordEffects calls the custom function on a diff from state to proposed. It does not modify d, the real diff.
func (h customizeHook) recordEffects(ctx context.Context, d *schema.ResourceDiff, meta any, state *terraform.InstanceState, proposed cty.Value) (e customEffects) {
	resource := *h.resource
	resource.CustomizeDiff = func(ctx context.Context, second *schema.ResourceDiff, meta any) error {
		if err := writeIdentity(second, readIdentity(d, resource.Identity)); err != nil {
			return err
		}
		initialKeys := second.GetChangedKeysPrefix("")
		if err := h.custom(ctx, second, meta); err != nil {
			return err
		}
		remainingKeys := slices.Sorted(slices.Values(second.GetChangedKeysPrefix("")))
		e.clearedKeys = slices.DeleteFunc(initialKeys, func(key string) bool {
			_, isRemaining := slices.BinarySearch(remainingKeys, key)
			return isRemaining
		})
		e.updatedNames = slices.Compact(slices.Sorted(slices.Values(second.UpdatedKeys())))
		e.newValues, e.identity = h.getBinding().readNewValues(second, d), readIdentity(second, resource.Identity)
		return nil
	}
	result, err := resource.SimpleDiff(ctx, state, terraform.NewResourceConfigShimmed(proposed, resource.CoreConfigSchema()), meta)
	if err != nil {
		return customEffects{err: err}
	}
	for key, diff := range result.Attributes {
		if diff != nil && diff.RequiresNew && slices.Contains(e.updatedNames, getAttributeName(key)) {
			e.forcedKeys = append(e.forcedKeys, key)
		}
	}
	return e
}

// readNewValues returns the values that were set on second, which started like unmodified.
func (b *binding) readNewValues(second, unmodified *schema.ResourceDiff) map[string]any {
	values := make(map[string]any)
	for _, name := range second.UpdatedKeys() {
		switch s := b.fields[name]; {
		case !s.Computed, len(second.GetChangedKeysPrefix(name)) > 0:
			// Only ForceNew was called, since the others remove the attribute's keys.
		case !isNewValueKnown(second, name, kindsByType[s.Type]):
			values[name] = nil
		case len(unmodified.GetChangedKeysPrefix(name)) == 0 && cmp.Equal(second.Get(name), unmodified.Get(name)):
			// Only ForceNew was called, for a change that has no key in the diff.
		default:
			values[name] = second.Get(name)
		}
	}
	return values
}

func (e customEffects) isEmpty() bool { return e.err == nil && len(e.updatedNames) == 0 }

// isSmallerThan reports whether e avoids an error or an update that other has, and adds none.
func (e customEffects) isSmallerThan(other customEffects) bool {
	if e.err != nil || other.err != nil {
		return e.err == nil
	}
	addsName := slices.ContainsFunc(e.updatedNames, func(name string) bool { return !slices.Contains(other.updatedNames, name) })
	return !addsName && len(e.updatedNames) < len(other.updatedNames)
}

func (e customEffects) apply(d *schema.ResourceDiff) error {
	if e.err != nil {
		return e.err
	}
	errs := []error{writeIdentity(d, e.identity)}
	for name, value := range e.newValues {
		if value == nil {
			errs = append(errs, d.SetNewComputed(name))
		} else {
			errs = append(errs, d.SetNew(name, value))
		}
	}
	for _, key := range e.clearedKeys {
		// Clear accepts only a Computed attribute, which may enclose the key.
		for key != "" && d.Clear(key) != nil {
			key = getParentKey(key)
		}
	}
	for _, key := range e.forcedKeys {
		path := parseKey(d.GetRawState().Type(), key)
		// A primitive element or a map entry has the flag of its attribute.
		for path[len(path)-1].Kind != attrpath.Attr {
			path = path[:len(path)-1]
		}
		ownerKey, _ := cutKey(key, path)
		// It fails only where HasChange is false. The flag is then the schema's own, which d has too.
		_ = d.ForceNew(ownerKey)
	}
	return errors.Join(errs...)
}

// readIdentity returns the attributes that are set. It is empty if the resource has no identity.
func readIdentity(d *schema.ResourceDiff, identity *schema.ResourceIdentity) map[string]any {
	values := make(map[string]any)
	data, err := d.Identity()
	if err != nil {
		return values
	}
	for name := range identity.SchemaMap() {
		if value, isSet := data.GetOk(name); isSet {
			values[name] = value
		}
	}
	return values
}

func writeIdentity(d *schema.ResourceDiff, values map[string]any) error {
	for name, value := range values {
		data, err := d.Identity()
		if err != nil {
			return err
		}
		if err := data.Set(name, value); err != nil {
			return err
		}
	}
	return nil
}
