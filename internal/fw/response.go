package fw

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// joinSplitValues returns a plan or a state as Create, Read and Update receive it.
func (b *binding) joinSplitValues(raw tftypes.Value) tftypes.Value {
	if len(b.program.SplitValues) == 0 || raw.IsNull() {
		return raw
	}
	value := decode(b.root, raw)
	return replaceAttributes(b.root, raw, value, b.program.JoinValues(b.root, value))
}

// preserveValues returns the state for a response of Create, Read or Update.
// configRaw is null for Read. expectedRaw is the plan or the prior state.
// After a failure it only reverses joinSplitValues.
func (b *binding) preserveValues(ctx context.Context, configRaw, expectedRaw, responseRaw tftypes.Value, getOperation func(name string) model.Operation, hasFailed bool) tftypes.Value {
	hasSplitValues := len(b.program.SplitValues) > 0
	if !b.hasDeclarations || responseRaw.IsNull() || hasFailed && !hasSplitValues {
		return responseRaw
	}
	expected, response := decode(b.root, expectedRaw), decode(b.root, responseRaw)
	state := response
	if hasSplitValues {
		joined := b.program.JoinValues(b.root, expected)
		if hasFailed && model.Identical(response, joined) {
			return expectedRaw
		}
		state = b.preserveAttributes(ctx, joined, state, getOperation)
		state = b.program.SplitResponse(b.root, b.getMeta(), decode(b.root, configRaw), expected, state)
	}
	return replaceAttributes(b.root, responseRaw, response, b.preserveAttributes(ctx, expected, state, getOperation))
}

func (b *binding) preserveAttributes(ctx context.Context, expected, response model.Value, getOperation func(name string) model.Operation) model.Value {
	view, state := b.newView(b.root.NullifyComputedUnknowns(expected), response), cloneItems(response)
	for _, i := range b.tracked {
		n := b.root.Fields[i]
		if !getOrigin(n).isDeclared || model.Identical(expected.At(i), response.Items[i]) {
			continue
		}
		state.Items[i] = view.NewChange(n, response.Items[i], expected.At(i)).PreservePlannedValue(getOperation(n.Name))
		if decision.IsEnabled(ctx) && !model.Identical(state.Items[i], response.Items[i]) {
			logDecisions(ctx, view.Attribute(n, model.FromConfig), decision.Preserved)
		}
	}
	return state
}

func logDecisions(ctx context.Context, change *model.Change, effect string) {
	change.Explain(effect, func(record decision.Record) { decision.Report(ctx, record) })
}
