package engine

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// resetMetadata identifies the result of [NewResetValue] by its address.
var resetMetadata = new(model.Metadata)

// NewResetValue returns the unknown value of a deleted argument that the server resets.
// It is still unknown during apply, so rules cannot wait for it, and take it for a change.
func NewResetValue() model.Value {
	value := model.UnknownValue
	value.Metadata = resetMetadata
	return value
}

// IsReset reports whether the result of [NewResetValue] is planned at, inside or around change.
func IsReset(change *model.Change) bool {
	for parent := change.Parent; parent != nil; parent = parent.Parent {
		if parent.Config.Metadata == resetMetadata {
			// A value that was already null has nothing to lose.
			return !change.Prior.IsNull()
		}
	}
	return containsReset(change.Config)
}

func containsReset(value model.Value) bool {
	return value.Metadata == resetMetadata || slices.ContainsFunc(value.Items, containsReset)
}
