package fw

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// HasOnlyComputedChanges reports whether planned differs from the prior state
// only in computed values that are unknown. It is false for an attached
// resource that has declarations, where such a value is unknown on purpose.
func HasOnlyComputedChanges(ctx context.Context, req resource.ModifyPlanRequest, planned tftypes.Value) bool {
	if planned.IsNull() || req.State.Raw.IsNull() {
		return false
	}
	if s, ok := req.State.Schema.(schema.Schema); ok {
		if entry, ok := bindings.Load(newBindingKey(s, true)); ok && entry.(cachedBinding).get().hasDeclarations {
			return false
		}
	}
	b := loadStandaloneBinding(ctx, req.State.Schema)
	if b == nil {
		b = &binding{root: inferRootNode(planned)}
	}
	if containsUnknownArgument(b.root, decode(b.root, req.Config.Raw)) {
		return false
	}
	return b.plansPriorState(b.root.NullifyComputedUnknowns(decode(b.root, planned)), decode(b.root, req.State.Raw))
}

// containsUnknownArgument skips write-only values, which are never a change.
func containsUnknownArgument(n *model.Node, config model.Value) bool {
	if n.WriteOnly {
		return false
	}
	for i, item := range config.Items {
		if containsUnknownArgument(n.ChildAt(i), item) {
			return true
		}
	}
	return config.IsUnknown()
}

// inferRootNode replaces the schema that a unit test's request lacks.
func inferRootNode(planned tftypes.Value) *model.Node {
	root, attributes := &model.Node{Kind: model.Object}, getContents[map[string]tftypes.Value](planned)
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		n := &model.Node{Kind: model.Dynamic, Name: name, Origin: new(origin)}
		n.Optional, n.Computed = true, !attributes[name].IsKnown()
		root.Fields = append(root.Fields, n)
	}
	root.Finish()
	return root
}
