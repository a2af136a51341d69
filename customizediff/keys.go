package customizediff

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/rule"
)

// KeyCheck checks the keys of one map. Make it a rule with
// [KeyCheck.In], or assign [KeyCheck.Validate] to the map's ValidateDiagFunc.
// See [rule.KeyCheck].
type KeyCheck rule.KeyCheck

// ReservedKeys rejects each of keys.
func ReservedKeys(keys ...string) KeyCheck { return KeyCheck(rule.ReservedKeys(keys...)) }

// ReservedPrefixes rejects each key that starts with one of prefixes.
func ReservedPrefixes(prefixes ...string) KeyCheck {
	return KeyCheck(rule.ReservedPrefixes(prefixes...))
}

// DistinctKeys rejects keys that are equal under f, as Env and env are under equiv.FoldCase.
func DistinctKeys(f equiv.Form) KeyCheck { return KeyCheck(rule.DistinctKeys(f)) }

// In returns the rule that checks the maps at paths.
func (k KeyCheck) In(paths ...string) Rule { return rule.KeyCheck(k).In(paths...) }

// Validate is the check as a schema.SchemaValidateDiagFunc. The SDK calls it
// only once the whole map is known. It cannot tell whether the map is Sensitive,
// so its message points at the key's line and does not name the key.
func (k KeyCheck) Validate(value any, path cty.Path) diag.Diagnostics {
	entries, ok := value.(map[string]any)
	if !ok {
		return diag.Diagnostics{{Severity: diag.Error, Summary: "A check of keys needs a map", AttributePath: path}}
	}
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(entries)), func(key string) bool { return entries[key] == nil })
	var diags diag.Diagnostics
	engine.KeyCheck(k).Run(keys, func(summary string, fault engine.KeyError) {
		diags = append(diags, diag.Diagnostic{
			Severity:      diag.Error,
			Summary:       summary,
			Detail:        fmt.Sprintf("This key cannot be set: %s.", fault.RedactedDetail),
			AttributePath: path.IndexString(fault.Key),
		})
	})
	return diags
}
