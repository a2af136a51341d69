package sdkv2

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// GetPlannedMap returns the map of strings at key as the plan has it, or in Read the state.
// It ignores what has been set since, as the block around the map may have been.
func GetPlannedMap(d *schema.ResourceData, key string) map[string]string {
	_, planned := d.GetChange(key)
	return toStringMap(planned)
}

func toStringMap(value any) map[string]string {
	values, _ := value.(map[string]any)
	entries := make(map[string]string, len(values))
	for key, value := range values {
		entries[key], _ = value.(string)
	}
	return entries
}

// SetMap is d.Set for a map that may be inside a list of blocks, which the SDK can set only as a whole.
func SetMap(d *schema.ResourceData, mapPath string, entries map[string]string) error {
	path, err := attrpath.Parse(mapPath)
	if err != nil {
		return err
	}
	return d.Set(path[0].Name, replaceMap(d.Get(path[0].Name), path[1:], entries))
}

// replaceMap returns value with entries at steps, which alternate between an index and a field.
func replaceMap(value any, steps attrpath.Path, entries map[string]string) any {
	if len(steps) < 2 {
		return entries
	}
	blocks, _ := value.([]any)
	index, name := steps[0].Index, steps[1].Name
	// A block is added only if there are entries to put in it.
	if index >= len(blocks) && len(entries) == 0 {
		return blocks
	}
	blocks = append(blocks, make([]any, max(index+1-len(blocks), 0))...)
	block, _ := blocks[index].(map[string]any)
	if block == nil {
		block = make(map[string]any)
	}
	block[name], blocks[index] = replaceMap(block[name], steps[2:], entries), block
	return blocks
}
