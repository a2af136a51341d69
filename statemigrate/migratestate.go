package statemigrate

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// The SDK calls MigrateState for flatmap state only. JSON state of the versions that
// MigrateState covers matches no upgrader, and so skips all of them. This file adds
// an upgrader for each of those versions.
//
// For flatmap state, the SDK calls MigrateState only below the version of the first
// upgrader in the list. So that upgrader stays first, and is repeated after the new
// ones: with a MigrateState for versions 0 and 1, the list is 2, 0, 1, 2, 3.

// migratedMark is in the state between the first of the new upgraders that runs,
// which migrates all the way, and the last.
const migratedMark = "(migrated)"

var errNeedsSchema = errors.New("the resource's MigrateState changes this state, and its result cannot be read without the old schema; " +
	"the provider must set Schema in its first statemigrate.Version")

// coverMigrateState puts the new upgraders before the others.
func coverMigrateState(r *schema.Resource) {
	migrate := r.MigrateState //nolint:staticcheck // deprecated, but old resources have one
	if migrate == nil || len(r.StateUpgraders) == 0 || r.StateUpgraders[0].Version == 0 || isCovered(r) {
		return
	}
	next := r.StateUpgraders[0]
	covering := []schema.StateUpgrader{next}
	for version := range next.Version {
		upgrade := func(_ context.Context, state map[string]any, meta any) (map[string]any, error) {
			if _, done := state[migratedMark]; !done {
				var err error
				if state, err = migrateJSON(migrate, version, next, state, meta); err != nil {
					return nil, upgrader{subject: versionSubject(version)}.failed(err)
				}
			}
			state = copyOf(state)
			if state[migratedMark] = true; version+1 == next.Version {
				delete(state, migratedMark)
			}
			return state, nil
		}
		covering = append(covering, schema.StateUpgrader{Version: version, Type: next.Type, Upgrade: upgrade})
	}
	r.StateUpgraders = slices.Concat(covering, r.StateUpgraders)
}

// isCovered reports whether an earlier Attach has called coverMigrateState.
func isCovered(r *schema.Resource) bool {
	list := r.StateUpgraders
	return len(list) > 2 && list[0].Version > 0 && list[1].Version == 0
}

// migrateJSON takes state from version to that of next, as the SDK does for a flatmap.
func migrateJSON(migrate schema.StateMigrateFunc, version int, next schema.StateUpgrader, state map[string]any, meta any) (map[string]any, error) {
	flat := map[string]string{}
	flattenBlock(flat, "", state)
	migrated, err := migrate(version, &terraform.InstanceState{
		ID: flat["id"], Attributes: maps.Clone(flat), Meta: map[string]any{"schema_version": strconv.Itoa(version)},
	}, meta)
	switch {
	case err != nil:
		return nil, err
	case migrated == nil || migrated.ID == "" && flat["id"] != "":
		return nil, errors.New("the resource's MigrateState leaves no id, so Terraform would forget the resource")
	case migrated.ID == flat["id"] && maps.Equal(migrated.Attributes, flat):
		return state, nil
	case next.Type.HasAttribute(flatmapMark):
		return nil, errNeedsSchema
	}
	countMaps(migrated.Attributes, next.Type)
	value, err := migrated.AttrsAsObjectValue(next.Type)
	if err != nil { // its text may quote a value
		return nil, providerBugError(errors.New("the result of the resource's MigrateState does not fit the old schema"))
	}
	text, err := ctyjson.Marshal(value, next.Type)
	if err != nil {
		return nil, err
	}
	decoded, err := decode(text)
	state, _ = decoded.(map[string]any)
	return state, err
}

// countMaps gives a count to each map that lacks one, or the SDK would read it as null.
// flatten cannot count a map in a list, since JSON spells it like a block.
func countMaps(flat map[string]string, state cty.Type) {
	for _, key := range slices.Collect(maps.Keys(flat)) {
		t, prefix := state, ""
		for step := range strings.SplitSeq(key, ".") {
			if t.IsMapType() && flat[prefix+"%"] == "" {
				flat[prefix+"%"] = "1" // the SDK does not check the number
			}
			switch prefix += step + "."; {
			case t.IsListType() || t.IsSetType():
				t = t.ElementType()
			case t.IsObjectType() && t.HasAttribute(step):
				t = t.AttributeType(step)
			default:
				t = cty.DynamicPseudoType
			}
		}
	}
}

func flattenBlock(flat map[string]string, prefix string, fields map[string]any) {
	for name, field := range fields {
		if entries, isMap := field.(map[string]any); isMap && prefix+name != schema.TimeoutsConfigKey {
			flat[prefix+name+".%"] = strconv.Itoa(len(entries))
		}
		flatten(flat, prefix+name, field)
	}
}

// flatten numbers the elements of a set like those of a list, as the SDK does.
func flatten(flat map[string]string, key string, v any) {
	switch v := v.(type) {
	case nil:
	case map[string]any:
		if len(v) == 0 { // a block has all its fields, so this is a map
			flat[key+".%"] = "0"
		}
		flattenBlock(flat, key+".", v)
	case []any:
		flat[key+".#"] = strconv.Itoa(len(v))
		for i, item := range v {
			flatten(flat, key+"."+strconv.Itoa(i), item)
		}
	default:
		flat[key], _ = text(v) // the other JSON values all have a text
	}
}
