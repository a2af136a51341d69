package fw

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// decodeConfig decodes the config of the whole resource, with its defaults.
func (b *binding) decodeConfig(ctx context.Context, raw tftypes.Value, diags *diag.Diagnostics) model.Value {
	config := decode(b.root, raw)
	fillDefaults(ctx, b.root, path.Empty(), &config, diags)
	return config
}

// fillDefaults sets each omitted attribute at or inside v to its default, in place. The
// framework's plan is no substitute, because in a set it has defaults over configured values.
func fillDefaults(ctx context.Context, n *model.Node, at path.Path, v *model.Value, diags *diag.Diagnostics) {
	switch {
	case v.IsNull() && n.Default != nil:
		*v = callDefault(ctx, n, at, diags)
		v.Defaulted = true
	case len(v.Items) > 0 && n.Contains(hasDefault):
		for i := range v.Items {
			if child, item := n.ChildAt(i), &v.Items[i]; len(item.Items) > 0 || child.Default != nil {
				childPath := at // the path of a set's element would contain its whole value
				if n.Kind != model.Set {
					childPath = appendStep(at, n.StepAt(i, *item))
				}
				fillDefaults(ctx, child, childPath, item, diags)
			}
		}
	}
}

// removeDefaults returns a copy of config as the user wrote it.
func removeDefaults(config model.Value) model.Value {
	if config.Defaulted {
		return model.Value{}
	}
	items := make([]model.Value, len(config.Items))
	for i, item := range config.Items {
		items[i] = removeDefaults(item)
	}
	config.Items = items
	return config
}

// hasOverwrittenValue reports whether the framework planned a default in place
// of a configured value in a set. It cannot find an element that has computed
// values in the config, and so takes all of that element's fields for omitted.
func hasOverwrittenValue(n *model.Node, config, planned model.Value) bool {
	plannedCounts, configCounts := make(map[*model.Node]defaultCounts), make(map[*model.Node]defaultCounts)
	countDefaults(n, planned, false, plannedCounts)
	countDefaults(n, config, false, configCounts)
	for field, configured := range configCounts {
		// More defaults alone may be those of an omitted object that keeps its prior value.
		if plannedCounts[field].atDefault > configured.atDefault && plannedCounts[field].other < configured.other {
			return true
		}
	}
	return false
}

// defaultCounts counts the values of one field that are null or its default, and the others.
type defaultCounts struct{ atDefault, other int }

// countDefaults adds to counts each field in a set that has a default.
func countDefaults(n *model.Node, v model.Value, isInSet bool, counts map[*model.Node]defaultCounts) {
	if isInSet && n.Default != nil {
		count := counts[n]
		if v.IsNull() || model.Identical(v, n.Default()) {
			counts[n] = defaultCounts{count.atDefault + 1, count.other}
			return
		}
		counts[n] = defaultCounts{count.atDefault, count.other + 1}
	}
	if n.Kind == model.Set && !v.Defaulted {
		isInSet = true
	}
	for i, item := range v.Items {
		countDefaults(n.ChildAt(i), item, isInSet, counts)
	}
}
