package statemigrate

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// useJSONNumber turns UseJSONNumber on, and hides that from the upgraders that
// r already has. The flag governs the upgraders of its identity too.
func useJSONNumber(r *schema.Resource) {
	if r.UseJSONNumber {
		return
	}
	r.UseJSONNumber = true
	for i, existing := range r.StateUpgraders {
		r.StateUpgraders[i].Upgrade = withFloats(existing.Upgrade)
	}
	if r.Identity != nil {
		identity := *r.Identity // resources may share one
		identity.IdentityUpgraders = slices.Clone(identity.IdentityUpgraders)
		for i, existing := range identity.IdentityUpgraders {
			identity.IdentityUpgraders[i].Upgrade = withFloats(existing.Upgrade)
		}
		r.Identity = &identity
	}
}

// withFloats gives upgrade its numbers as float64, and afterwards gives back
// their exact digits to those that it left alone or only moved.
func withFloats[F ~func(context.Context, map[string]any, any) (map[string]any, error)](upgrade F) F {
	if upgrade == nil {
		return nil // for InternalValidate to report
	}
	return func(ctx context.Context, state map[string]any, meta any) (map[string]any, error) {
		digits := originals{}
		rounded := mapLeaves(state, digits.round).(map[string]any)
		upgraded, err := upgrade(ctx, rounded, meta)
		if err != nil {
			return nil, err
		}
		return digits.restore(upgraded, state).(map[string]any), nil
	}
}

// originals holds the number that each float64 was made from, or "" if several
// round to it.
type originals map[float64]json.Number

func (o originals) round(leaf any) any {
	n, ok := leaf.(json.Number)
	if !ok {
		return leaf
	}
	f, err := n.Float64()
	if err != nil {
		return leaf
	}
	if other, seen := o[f]; seen && other != n {
		n = ""
	}
	o[f] = n
	return f
}

// restore changes v in place. before is what stood in the same place earlier.
func (o originals) restore(v, before any) any {
	switch v := v.(type) {
	case map[string]any:
		earlier, _ := before.(map[string]any)
		for key, entry := range v {
			v[key] = o.restore(entry, earlier[key])
		}
	case []any:
		earlier, _ := before.([]any)
		for i, item := range v {
			var was any
			if i < len(earlier) {
				was = earlier[i]
			}
			v[i] = o.restore(item, was)
		}
	case float64:
		if n, ok := before.(json.Number); ok {
			if f, err := n.Float64(); err == nil && f == v {
				return n
			}
		}
		if n := o[v]; n != "" {
			return n
		}
		return json.Number(fingerprint(v))
	}
	return v
}
