package diffsuppress

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// IgnoreKeyPrefixes suppresses the removal of the map keys that start with one
// of prefixes, as [IgnoreKeysFunc] describes. With "sys/", a prior
// {team = "a", "sys/owner" = "x"} equals {team = "a"}, but not {} or
// {team = "a", "sys/owner" = "y"}.
func IgnoreKeyPrefixes(prefixes ...string) schema.SchemaDiffSuppressFunc {
	if slices.Contains(prefixes, "") {
		panic("diffsuppress.IgnoreKeyPrefixes: an empty prefix would suppress the removal of every key")
	}
	prefixes = slices.Clone(prefixes)
	return IgnoreKeysFunc(func(key string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	})
}

// IgnoreKeys is [IgnoreKeyPrefixes] for whole keys: "owner" is not "owner2".
func IgnoreKeys(keys ...string) schema.SchemaDiffSuppressFunc {
	keys = slices.Clone(keys)
	return IgnoreKeysFunc(func(key string) bool { return slices.Contains(keys, key) })
}

// IgnoreKeysFunc suppresses the removal of server-managed map keys.
// They stay in the plan and reach Update beside the user's keys. Such a key
// that the configuration sets is compared like any other, and nothing is suppressed
// while any of the map is unknown.
//
// Assign it to the map. To compare the values under a form too, join it to [By] with [Any].
func IgnoreKeysFunc(isServerManaged func(key string) bool) schema.SchemaDiffSuppressFunc {
	if isServerManaged == nil {
		panic("diffsuppress.IgnoreKeysFunc: the function is nil")
	}
	return newSuppressor(sdkv2.Part{Source: decision.NewSource("diffsuppress.IgnoreKeys"), Declare: declare.ServerKeys(isServerManaged)})
}
