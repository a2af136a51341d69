package sdkv2

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// reorderMovesWriteOnly reports whether planning the prior value at change would separate
// a write-only value from its block. Update reads that value from the configuration by index.
func (s *boundSuppressor) reorderMovesWriteOnly(change *model.Change) bool {
	if !s.node.Contains(model.IsWriteOnly) || !movesWriteOnly(change) {
		return false
	}
	// If nothing else changes, Update does not run.
	return s.scope.hasHiddenChanges || slices.ContainsFunc(s.scope.resource.Attributes(), func(n *model.Node) bool {
		return plansUpdate(change.View.Attribute(n, model.FromPlan))
	})
}

func plansUpdate(attribute *model.Change) bool {
	return attribute.Differs() != model.False || attribute.SetsUnsetValue()
}

// movesWriteOnly reports whether a block that sets a write-only value is not known to have the same index in the prior value.
func movesWriteOnly(change *model.Change) bool {
	if !change.Node.IsObjectCollection() {
		return slices.ContainsFunc(change.Node.Fields, func(field *model.Node) bool { return movesWriteOnly(change.Child(field.Step())) })
	}
	for i, j := range change.GetMatchedIndexes() {
		switch block := change.Child(attrpath.Step{Kind: attrpath.Index, Index: i}); {
		case i != j && block.Node.SetsWriteOnly(block.Config):
			return true
		case i == j && movesWriteOnly(block):
			return true
		}
	}
	return false
}
