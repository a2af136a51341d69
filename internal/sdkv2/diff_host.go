package sdkv2

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// diffHost is the [engine.Host] for one call of CustomizeDiff.
type diffHost struct {
	diff      *schema.ResourceDiff
	config    cty.Value
	view      *model.View
	getSchema func(name string) *schema.Schema
	// noSchemaFuncs means that the schema was read by reflection.
	noSchemaFuncs bool
	// mayBeCleared means that other functions have run before the rules, and may have cleared a Computed field.
	mayBeCleared bool

	// changedKeys contains the flatmap keys that were not suppressed.
	changedKeys []string
	// isChangedByKey is true for each of changedKeys, and false for each of their prefixes.
	isChangedByKey map[string]bool
	// customizedNames contains the attributes that earlier functions have set or forced.
	customizedNames []string
}

func newDiffHost(diff *schema.ResourceDiff, config cty.Value, getSchema func(string) *schema.Schema) *diffHost {
	h := &diffHost{
		diff: diff, config: config, view: newView(diff, config), getSchema: getSchema,
		changedKeys: diff.GetChangedKeysPrefix(""), customizedNames: diff.UpdatedKeys(),
	}
	h.isChangedByKey = make(map[string]bool, len(h.changedKeys))
	for _, key := range h.changedKeys {
		h.isChangedByKey[key] = true
		for prefix := getParentKey(key); prefix != "" && !h.hasChangeAt(prefix); prefix = getParentKey(prefix) {
			h.isChangedByKey[prefix] = false
		}
	}
	h.view.IsUnchanged, h.view.Plan = h.isUnchanged, h.readPlanned
	return h
}

// GetResourceDiff returns the argument of the CustomizeDiff that r runs in, or nil.
func GetResourceDiff(r *engine.Run) *schema.ResourceDiff {
	if h, ok := r.Host.(*diffHost); ok {
		return h.diff
	}
	return nil
}

func (h *diffHost) run(ctx context.Context, program *engine.Program, meta any) error {
	r := &engine.Run{View: h.view, Ctx: ctx, Host: h, Meta: meta}
	// Only Attach has a validation hook, and a caller with no raw state is outside the plugin protocol.
	wasValidated := !h.noSchemaFuncs && h.diff.GetRawState().Type() != cty.NilType
	program.Plan(r, wasValidated)
	if r.Err != nil {
		return r.Err
	}
	var lines []string
	var firstPath attrpath.Path
	for _, d := range r.Diagnostics {
		line := d.Summary + ": " + d.Detail
		// CustomizeDiff cannot return a warning.
		if d.IsWarning {
			tflog.Warn(ctx, line)
			continue
		}
		if lines == nil {
			firstPath = d.Path
		}
		lines = append(lines, line)
	}
	if lines == nil {
		return nil
	}
	// Terraform points at the attribute only for a cty.PathError that is not wrapped.
	return toCtyPath(firstPath).NewError(errors.New(strings.Join(lines, "\n")))
}

// hasChangeAt reports whether the diff has a change at or below key.
func (h *diffHost) hasChangeAt(key string) bool {
	_, ok := h.isChangedByKey[key]
	return ok
}

// wasSetByCustomFunc reports whether an earlier function has called SetNew or SetNewComputed for n.
func (h *diffHost) wasSetByCustomFunc(n *model.Node) bool {
	return n.Computed && !h.hasChangeAt(n.Name) && slices.Contains(h.customizedNames, n.Name)
}

func (h *diffHost) isUnchanged(n *model.Node) bool {
	switch {
	case h.view.Creating, h.hasChangeAt(n.Name), h.wasSetByCustomFunc(n):
		return false
	case n.Kind == model.List && n.IsObjectCollection():
		// The SDK reads an unknown value in a block as zero, and so may find the blocks unchanged.
		return h.config.GetAttr(n.Name).IsWhollyKnown()
	}
	return true
}

func (h *diffHost) readPlanned(n *model.Node, config, state model.Value) model.Value {
	isAffected := func(n *model.Node) bool { return n.HasCustomSuppressor || hasCustomHash(n) || h.mayHaveBeenCleared(n) }
	switch {
	case h.wasSetByCustomFunc(n) && isNewValueKnown(h.diff, n.Name, n.Kind):
		return fromSDK(n, h.diff.Get(n.Name))
	case h.wasSetByCustomFunc(n):
		return model.UnknownValue
	case h.noSchemaFuncs, n.Contains(isAffected):
		return h.applySuppressedValues(n, n.Name, config, state, false)
	}
	return config
}

// isNewValueKnown also tests the count, because NewValueKnown is true for an unknown map or set.
func isNewValueKnown(d *schema.ResourceDiff, name string, kind model.Kind) bool {
	switch {
	case !d.NewValueKnown(name):
		return false
	case kind == model.Map:
		return d.NewValueKnown(name + ".%")
	case kind == model.List, kind == model.Set:
		return d.NewValueKnown(name + ".#")
	}
	return true
}

func (h *diffHost) mayHaveBeenCleared(n *model.Node) bool {
	return h.mayBeCleared && n.StoresZeroValue && n.Optional && n.Computed && n.IsPrimitive()
}

// tryGetChange is GetChange, through tryRead.
func (h *diffHost) tryGetChange(key string) (before, after any, ok bool) {
	ok = tryRead(func() { before, after = h.diff.GetChange(key) })
	return before, after, ok
}

// tryHasChange is HasChange, through tryRead.
func (h *diffHost) tryHasChange(key string) (hasChange bool) {
	tryRead(func() { hasChange = h.diff.HasChange(key) })
	return hasChange
}

// tryRead calls read, and returns false if it panics. The SDK does so when it reads a set that has an empty block.
func tryRead(read func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	read()
	return true
}

// HasChanges implements [engine.Host].
func (h *diffHost) HasChanges() bool {
	return len(h.customizedNames) > 0 || slices.ContainsFunc(h.changedKeys, func(key string) bool {
		s := h.getSchema(getAttributeName(key))
		return s != nil && !s.WriteOnly
	})
}

// ShowsChange implements [engine.Host]. It is true if the SDK's diff has a key at change,
// or the count of an enclosing collection. Static ForceNew acts on nothing else.
func (h *diffHost) ShowsChange(change *model.Change) bool {
	path := change.Path()
	key := path[0].Name
	for _, step := range path[1:] {
		switch {
		case h.isChangedByKey[key+".#"], h.isChangedByKey[key+".%"]:
			return true
		case step.Kind == attrpath.Every:
			return h.hasChangeAt(key)
		}
		key += "." + formatStep(step)
	}
	return h.hasChangeAt(key) || slices.Contains(h.diff.UpdatedKeys(), path[0].Name)
}

// Set implements [engine.Host].
func (h *diffHost) Set(change *model.Change, value model.Value) error {
	n := change.Node
	isUnchanged := model.Identical(value, change.Prior)
	if !h.view.Creating && n.IsEmpty(value) && n.IsEmpty(change.Prior) {
		isUnchanged = true
	}
	switch {
	case isUnchanged && !slices.Contains(h.diff.UpdatedKeys(), n.Name):
		// The SDK would recompute a map that is null in state.
		return h.diff.Clear(n.Name)
	case isUnchanged:
		// An earlier function has set another value.
	case !value.IsKnownNonNull(), n.Kind == model.String && value.Primitive == "":
		// The SDK reads a null or empty computed value as no change.
		return h.diff.SetNewComputed(n.Name)
	case slices.ContainsFunc(value.Items, func(entry model.Value) bool { return entry.Primitive == "" }):
		// It would also plan the prior entry in place of an empty one.
		return h.diff.SetNewComputed(n.Name)
	}
	return h.diff.SetNew(n.Name, toSDK(n, value, newBoundSet))
}
