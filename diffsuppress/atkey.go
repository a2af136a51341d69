package diffsuppress

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// AtKey applies f to one key of a map, as if that key were an optional attribute.
// Assign it to the map. For several keys, join them with [Any]:
//
//	diffsuppress.Any(
//		diffsuppress.AtKey("policy", diffsuppress.JSON),
//		diffsuppress.AtKey("type", diffsuppress.OmittedIs("HTTP")),
//	)
//
// Adding or removing the key is a change, even if its value is "". Only
// [OmittedIs], [OmittedKeeps] and the helpers named Ignore… can suppress that.
// An ignored value reaches Create, but not Update.
//
// The paths of siblings start in the block around the map. AtKey panics unless f
// is from this library. A custom suppressor can test its k argument.
func AtKey(key string, f schema.SchemaDiffSuppressFunc) schema.SchemaDiffSuppressFunc {
	if f == nil {
		panic("diffsuppress.AtKey: the suppressor is nil")
	}
	parts := sdkv2.GetParts(f)
	for i := range parts {
		var isLibraryHelper bool
		if parts[i], isLibraryHelper = parts[i].AtKey(key); !isLibraryHelper {
			panic("diffsuppress.AtKey: the suppressor is not from this library; assign it to the map, and let it test k")
		}
	}
	return sdkv2.NewHelper(parts...).Func()
}
