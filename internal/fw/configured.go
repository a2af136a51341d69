package fw

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// configuredPaths records whether the last applied config set a value, for
// each path in the state where a plan must tell "deleted" from "never set":
//
//   - an Optional and Computed nested attribute, which Terraform takes for
//     deleted if the API has set one of its non-computed fields;
//   - an attribute that has ResetOnRemoval;
//   - a map key or element that is server-managed unless it is configured.
type configuredPaths map[string]bool

// listsFalsePaths is in each record that has its false entries. Version 0.2.0 wrote only the true ones.
const listsFalsePaths = "lists_false"

func isRemovable(n *model.Node) bool { return n.Removable }

func hasConfiguredPath(n *model.Node) bool {
	return n.Removable || getOrigin(n).resetsOnRemoval || len(applyAllConditions(n).ServerManaged) > 0
}

func containsConfiguredPath(n *model.Node) bool {
	return n.Contains(hasConfiguredPath)
}

// recordConfigured writes the record for the state that Create or Update returned.
func (b *binding) recordConfigured(ctx context.Context, private privateState, config, state tftypes.Value, diags *diag.Diagnostics) {
	if b.hasConfiguredPaths && !state.IsNull() {
		view := b.newView(b.decodeConfig(ctx, config, diags), decode(b.root, state))
		b.writeConfigured(ctx, private, view, func(change *model.Change) bool { return !change.Node.IsOmitted(change.Config) }, diags)
	}
}

// refreshConfigured moves the record's entries to the paths that their elements have after Read.
func (b *binding) refreshConfigured(ctx context.Context, private privateState, priorRaw, state tftypes.Value, diags *diag.Diagnostics) {
	var paths configuredPaths
	if !b.hasConfiguredPaths || !getKey(ctx, private, configuredKey, &paths, diags) {
		return
	}
	prior := decode(b.root, priorRaw)
	paths.mark(b.root, &prior, "")
	b.writeConfigured(ctx, private, b.newView(prior, decode(b.root, state)), func(change *model.Change) bool { return change.Config.WasConfigured }, diags)
}

// writeConfigured takes a view whose State is the new state.
func (b *binding) writeConfigured(ctx context.Context, private privateState, view *model.View, isConfigured func(*model.Change) bool, diags *diag.Diagnostics) {
	paths := configuredPaths{listsFalsePaths: true}
	for i, n := range b.root.Fields {
		paths.add(view.Attribute(n, model.FromConfig), formatItemPath("", b.root, i, model.Value{}), isConfigured)
	}
	setKey(ctx, private, configuredKey, paths, diags)
}

func (paths configuredPaths) add(change *model.Change, at string, isConfigured func(*model.Change) bool) {
	n := applyAllConditions(change.Node)
	if !change.Prior.IsKnownNonNull() || !n.Contains(hasConfiguredPath) {
		return
	}
	if n.Removable || getOrigin(n).resetsOnRemoval {
		paths[at] = isConfigured(change)
	}
	for i, child := range listPriorChildren(change) {
		if child == nil {
			continue
		}
		item := change.Prior.Items[i]
		if !n.StoresOnlyConfigured && n.IsServerManagedItem(item) && isConfigured(child) {
			paths[formatItemPath(at, n, i, item)] = true
		}
		if len(item.Items) > 0 || n.Kind == model.Object {
			paths.add(child, formatItemPath(at, n, i, item), isConfigured)
		}
	}
}

// listPriorChildren returns the change of each item of change.Prior, or nil for an element that has no match.
func listPriorChildren(change *model.Change) []*model.Change {
	n, children := change.Node, make([]*model.Change, len(change.Prior.Items))
	if n.Kind == model.Object || n.Kind == model.Map || change.Config.IsNull() {
		for i, item := range change.Prior.Items {
			step := n.StepAt(i, item)
			children[i] = change.Child(step)
			if n.Kind == model.Map {
				// Child gives an omitted server-managed key its prior value, which would count as configured.
				children[i] = children[i].WithValues(children[i].Node, item, change.Config.Entry(step.Name))
			}
		}
		return children
	}
	for _, match := range change.MatchElements(nil) {
		if match.PriorIndex >= 0 {
			children[match.PriorIndex] = match.Change
		}
	}
	return children
}

// mark sets WasConfigured in prior, in place. On a removable attribute that was not configured it sets Defaulted.
func (paths configuredPaths) mark(n *model.Node, prior *model.Value, at string) {
	isConfigured, isListed := paths[at]
	// Without an entry, a removable attribute counts as configured, as it does for Terraform.
	if n.Removable && prior.IsKnownNonNull() {
		isConfigured = isConfigured || !isListed && paths[listsFalsePaths]
		prior.Defaulted = !isConfigured
	}
	prior.WasConfigured = isConfigured
	if len(prior.Items) > 0 && containsConfiguredPath(n) {
		for i, item := range prior.Items {
			paths.mark(n.ChildAt(i), &prior.Items[i], formatItemPath(at, n, i, item))
			prior.Items[i].WasConfigured = prior.Items[i].WasConfigured || applyAllConditions(n).StoresOnlyConfigured
		}
	}
}

// formatItemPath returns the path of an item of the value at parent. An element of a set is named by a digest.
func formatItemPath(parent string, n *model.Node, i int, item model.Value) string {
	switch n.Kind {
	case model.Object:
		return parent + "." + n.Fields[i].Name
	case model.Map:
		return parent + "." + strconv.Quote(item.Key)
	case model.Set:
		fingerprint, _ := n.Elem.Fingerprint(item)
		return fmt.Sprintf("%s.%x", parent, sha256.Sum256([]byte(fingerprint)))
	}
	return parent + "." + strconv.Itoa(i)
}

// containsServerChosen reports whether mark has set Defaulted at or inside prior.
func containsServerChosen(prior model.Value) bool {
	return prior.Defaulted || slices.ContainsFunc(prior.Items, containsServerChosen)
}

// DeclareResetOnRemoval makes c.Node a target of [resetRule].
func DeclareResetOnRemoval(c declare.Context) {
	if !c.Node.Optional || !c.Node.Computed || c.Node.Default != nil {
		c.Errorf("needs an attribute that is Optional and Computed, with no Default")
	}
	getOrigin(c.Node).resetsOnRemoval, c.Node.Removable = true, false
}

func resetsOnRemoval(n *model.Node) bool { return getOrigin(n).resetsOnRemoval }

// enclosesReset reports whether n would keep its prior value once it is deleted, and with it an attribute that has ResetOnRemoval.
func enclosesReset(n *model.Node) bool {
	return n.Optional && n.Computed && n.Default == nil && n.Contains(resetsOnRemoval)
}

// containsConfiguredReset reports whether the last applied config set an attribute that has ResetOnRemoval, at or inside prior.
func containsConfiguredReset(n *model.Node, prior model.Value) bool {
	if resetsOnRemoval(n) && prior.WasConfigured {
		return true
	}
	for i, item := range prior.Items {
		if containsConfiguredReset(n.ChildAt(i), item) {
			return true
		}
	}
	return false
}

// resetRule plans the attribute at path as its server default, or as unknown, once it is deleted from the config.
// That attribute has ResetOnRemoval, or encloses one that has.
type resetRule struct{ path string }

func (r resetRule) AddTo(c engine.Compiler) {
	target, ok := c.ResolveSettable(r.path, engine.Anything)
	if !ok {
		return
	}
	c.Needs.PlansKnownValue = true
	if resetsOnRemoval(target.Node()) {
		c.Recomputes = append(c.Recomputes, target)
	}
	c.OnUpdate(func(run *engine.Run) {
		run.SetOmitted(decision.NewSource("fwequiv.ResetOnRemoval"), target, func(change *model.Change) model.Value {
			switch {
			case !containsConfiguredReset(change.Node, change.Prior):
				return model.Value{}
			case run.IsPlanned(change):
				// Another rule has chosen the value of the omitted argument.
				return model.Value{}
			case change.Node.ServerDefault.IsNull():
				return engine.NewResetValue()
			}
			return change.Node.ServerDefault
		})
	})
}
