package declare

import (
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
)

// AtKey applies declaration to one key of a map, as if that key were an optional attribute.
func AtKey(key string, declaration Declaration) Declaration {
	step := attrpath.Step{Kind: attrpath.Key, Name: key}
	return func(c Context) {
		if !c.CheckType(engine.Map) {
			return
		}
		entry := c.Node.Select(attrpath.Path{step})[0]
		// State has no value at all for an absent key, also inside a block.
		entry.IsMapEntry, entry.StoresZeroValue = true, false
		declaration(c.At(entry, step))
	}
}
