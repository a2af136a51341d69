package sdkv2

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

var (
	errCannotForce = errors.New("this change needs a replacement, which the provider cannot plan here. " +
		"Taint the resource to replace it. Report this to the provider developers, who can use customizediff.Attach")
	errIgnoredID = errors.New("this change needs a replacement, which the provider cannot plan while ignore_changes has id. " +
		"Take id out of ignore_changes")
)

// Replace implements [engine.Host]. It marks the changed attribute that is nearest to change.
//
// ResourceDiff.ForceNew does nothing, or fails, for many keys. If no key
// works, an unknown id makes Terraform replace the resource all the same.
func (h *diffHost) Replace(change *model.Change) error {
	switch {
	case h.forceNewNearest(change):
		return nil
	case h.diff.SetNewComputed("id") != nil:
		return errCannotForce
	case h.isIDIgnored():
		return errIgnoredID
	}
	return nil
}

// isIDIgnored reports whether ignore_changes has copied the prior id to the configuration. Terraform would restore it.
func (h *diffHost) isIDIgnored() bool {
	id, state := h.config.GetAttr("id"), h.diff.GetRawState()
	return !id.IsNull() && !state.IsNull() && id.RawEquals(state.GetAttr("id"))
}

// forceNewNearest calls ForceNew for the owners of the changed keys, nearest to change
// first, and reports whether that is certain to replace the resource.
func (h *diffHost) forceNewNearest(change *model.Change) bool {
	path := change.Path()
	for change.Parent != nil {
		change = change.Parent
	}
	n := change.Node
	if n.Contains(isSetOfBlocks) {
		// ForceNew would panic too.
		if _, _, ok := h.tryGetChange(n.Name); !ok {
			return false
		}
	}
	// SetNew has removed the attribute's keys from the diff.
	if n.Computed && slices.Contains(h.diff.UpdatedKeys(), n.Name) {
		return n.IsPrimitive() && change.Config.IsKnownNonNull() && h.diff.ForceNew(n.Name) == nil
	}
	attribute, isTried := h.view.Attribute(n, model.FromConfig), make(map[string]bool)
	for length := len(path); length > 0; length-- {
		for _, key := range h.listChangedKeys(path[:length]) {
			owner, ok := h.findOwner(attribute, key)
			if !ok || isTried[owner.key] {
				continue
			}
			isTried[owner.key] = true
			switch {
			case h.diff.ForceNew(owner.key) != nil:
			case owner.isInDeepSet:
				return false
			case h.survivesSecondDiff(owner):
				return true
			}
		}
	}
	return false
}

// listChangedKeys returns the changed keys at or below path, sorted.
func (h *diffHost) listChangedKeys(path attrpath.Path) (keys []string) {
	for _, key := range h.changedKeys {
		if _, ok := cutKey(key, path); ok {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// keyOwner is the attribute whose ForceNew flag applies to a flatmap key.
type keyOwner struct {
	key  string
	node *model.Node
	// change is the attribute's own, or that of the outermost set around it.
	change  *model.Change
	isInSet bool
	// isInAttributeMode is for a field of blocks that are written as an attribute.
	isInAttributeMode bool
	// isInDeepSet is for a set of blocks that contain collections. When the SDK diffs one
	// again it adds elements and loses removals, so the flag only marks the attribute in the plan.
	isInDeepSet bool
}

// findOwner returns false inside a nested SchemaFunc, where the flag would be lost or
// would leak into other resources. Attach leaves no such SchemaFunc.
func (h *diffHost) findOwner(attribute *model.Change, key string) (keyOwner, bool) {
	path := parseKey(h.config.Type(), key)
	owner := keyOwner{node: attribute.Node, change: attribute}
	for length := 1; length <= len(path); length += 2 {
		n := owner.node
		owner.key, _ = cutKey(key, path[:length])
		if isSetOfBlocks(n) && !owner.isInSet {
			owner.isInDeepSet = slices.ContainsFunc(n.Elem.Fields, (*model.Node).IsCollection)
		}
		if !n.IsObjectCollection() || length+2 > len(path) {
			return owner, true
		}
		if GetBlock(getOrigin(n).boundSchema).SchemaFunc != nil {
			break
		}
		element, field := path[length], path[length+1]
		owner.node = getNodeAt(n.Elem, attrpath.Path{field})
		owner.isInAttributeMode = owner.isInAttributeMode || !n.Block
		owner.isInSet = owner.isInSet || n.Kind == model.Set
		if !owner.isInSet {
			owner.change = owner.change.Child(element).Child(field)
		}
	}
	return owner, false
}

// survivesSecondDiff reports whether the SDK still finds a change when it diffs the
// attribute again after ForceNew. That diff loses many unknown values.
func (h *diffHost) survivesSecondDiff(owner keyOwner) bool {
	n, config := owner.node, dropUnreadableDefaults(owner.change.Config)
	switch {
	case owner.isInSet && strings.Contains(owner.key, ".~"):
		// An element that contains an unknown value is read under another hash code, as empty.
		return false
	case owner.isInSet && !h.diff.NewValueKnown(owner.key):
		return false
	case !config.ContainsUnknown():
		return true
	case owner.isInSet:
		return owner.change.WithConfigValue(nullifyUnknowns(config)).Differs() != model.False
	case n.IsObjectCollection() && config.IsKnownNonNull() && !slices.ContainsFunc(config.Items, model.Value.IsUnknown):
		// The number of blocks is known.
		return true
	case owner.isInAttributeMode, n.Computed, isSetOfBlocks(n):
		// The unknown value is read as unchanged.
		return false
	}
	// The unknown value is read as zero.
	return !n.IsZero(owner.change.Prior)
}

// IsReplacement implements [engine.Host].
func (h *diffHost) IsReplacement() bool {
	return slices.ContainsFunc(h.diff.UpdatedKeys(), h.isForcedByFunc) || slices.ContainsFunc(h.changedKeys, h.hasStaticForceNew)
}

// isForcedByFunc reports whether a call of SetNew, SetNewComputed or ForceNew for the attribute name replaces the resource.
func (h *diffHost) isForcedByFunc(name string) bool {
	s, isCustomized := h.getSchema(name), slices.Contains(h.customizedNames, name)
	switch {
	case name == "id":
		return true
	case isCustomized && h.hasChangeAt(name):
		// SetNew removes an attribute's keys from the diff, and ForceNew leaves them.
		return true
	case s == nil:
		return false
	case isCustomized && !s.Computed:
		// Only ForceNew is allowed on such an attribute.
		return true
	case !s.ForceNew:
		return false
	}
	return h.diff.HasChange(name) || !h.diff.NewValueKnown(name)
}

func (h *diffHost) hasStaticForceNew(key string) bool {
	path := parseKey(h.config.Type(), key)
	if path == nil {
		return false
	}
	levels := listSchemaLevels(h.getSchema(path[0].Name), path)
	// Primitive elements have the flag of their collection.
	levels = slices.DeleteFunc(levels, func(level schemaLevel) bool { return path[level.pathLength-1].Kind != attrpath.Attr })
	switch {
	case len(levels) == 0, !levels[len(levels)-1].ForceNew:
		return false
	case slices.ContainsFunc(levels, func(level schemaLevel) bool { return level.Type == schema.TypeSet }):
		// The diff of a set also has keys for its unchanged elements.
		return h.diff.HasChange(key) || strings.Contains(key, "~")
	}
	return true
}
