package declare

import (
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

var (
	orderedList = engine.Constraint{
		Name:    "a list; assign it to the list itself, and to no set, which has no order",
		Accepts: engine.List.Accepts,
	}
	primitiveCollection = engine.Constraint{
		Name:    "a list or set of strings, numbers or bools; blocks need a key",
		Accepts: func(n *model.Node) bool { return n.IsListOrSet() && n.Elem.IsPrimitive() },
	}
)

// Unordered declares that the order of a list is insignificant.
func Unordered(c Context) {
	if c.CheckType(orderedList) {
		c.Node.Unordered = true
	}
}

// ServerElements selects the elements that the server adds to a list or set of primitives.
func ServerElements(isServerManaged func(element string) bool) Declaration {
	return addServerManaged(isServerManaged, primitiveCollection)
}

// ServerBlocks selects, by their key, the blocks that the server adds.
func ServerBlocks(isServerManaged func(key string) bool) Declaration {
	return func(c Context) {
		addServerManaged(isServerManaged, engine.Blocks)(c)
		if c.Node.Key == nil {
			c.reportArgumentf("IgnoreExtra needs a Key")
		}
	}
}

// ServerKeys selects the keys that the server adds to a map.
func ServerKeys(isServerManaged func(key string) bool) Declaration {
	return addServerManaged(isServerManaged, engine.Map)
}

func addServerManaged(isServerManaged func(string) bool, constraint engine.Constraint) Declaration {
	return func(c Context) {
		if c.CheckType(constraint) {
			c.Node.ServerManaged = append(c.Node.ServerManaged, isServerManaged)
		}
	}
}

// SplitKey returns the field names in a comma-separated key.
func SplitKey(key string) []string {
	names := strings.Split(key, ",")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

// Key declares the comma-separated fields that identify a block of a list or set.
func Key(key string) Declaration {
	return func(c Context) {
		if !c.CheckType(engine.Blocks) {
			return
		}
		var fieldIndexes []int
		for _, name := range SplitKey(key) {
			if !c.checkKeyField(name) {
				return
			}
			fieldIndexes = append(fieldIndexes, c.Node.Elem.FieldIndex(name))
		}
		sorted := func(indexes []int) []int { return slices.Sorted(slices.Values(indexes)) }
		if c.Node.Key != nil && !slices.Equal(sorted(c.Node.Key), sorted(fieldIndexes)) {
			c.reportArgumentf("the blocks already have a key other than %q", key)
		}
		c.Node.Key = fieldIndexes
	}
}

func (c Context) checkKeyField(name string) bool {
	switch target, ok := c.resolve(c.Node.Elem, name); {
	case !ok:
	case len(target.Path) > 1, !target.Node().IsPrimitive():
		c.reportArgumentf("the key %q must be a string, number or bool, and a field of the block itself", name)
	case !target.Node().IsConfigurable(), target.Node().WriteOnly:
		c.reportArgumentf("the key %q must be in both the config and the state, so not write-only or only computed", name)
	default:
		return true
	}
	return false
}
