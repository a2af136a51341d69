package rule

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

var (
	// ElementRemoved is a list or set losing an element, or a map losing a key.
	// Adding and reordering do not count. An edited element counts, unless it has a key.
	//
	// With no key from [PairBy], a block is identified by its fields that are not
	// Computed. The transition is unknown while an unknown element may be the missing one.
	ElementRemoved Transition = newCollectionTransition("ElementRemoved", engine.Collection, (*model.Change).RemovesElement)

	// NotAppended is any change to a list except adding to its end. A block that
	// keeps its key and its index may change in its other fields.
	NotAppended Transition = newCollectionTransition("NotAppended", engine.List, (*model.Change).ChangesPrefix)

	// CountChanged is a block, object or element being added or removed, so that
	// their number changes. It is all that static ForceNew means on a block.
	CountChanged Transition = newCountChanged()
)

func newCountChanged() Transition {
	countable := engine.OfKinds("a collection or an object", model.List, model.Set, model.Map, model.Object)
	t := newCollectionTransition("CountChanged", countable, (*model.Change).ChangesCount)
	t.countsOnly = true
	return t
}

// ElementRemovedBy is [ElementRemoved] for strings that are compared under form. It
// is needed only where no helper of this library declares that form on the attribute.
func ElementRemovedBy(form equiv.Form) Transition {
	if form == nil {
		return Transition{invalidReason: "ElementRemovedBy has a nil form"}
	}
	return newCollectionTransition("ElementRemovedBy", engine.StringList, func(change *model.Change) model.Tribool {
		list, elem := *change.Node, *change.Node.Elem
		list.Elem, elem.Forms = &elem, append(slices.Clip(elem.Forms), model.Form{Normalize: form})
		return change.WithNode(&list).RemovesElement()
	})
}

func newCollectionTransition(name string, constraint engine.Constraint, test func(*model.Change) model.Tribool) Transition {
	return Transition{
		source: decision.NewSource(name), constraint: constraint,
		test: func(_ *engine.Run, change *model.Change) model.Tribool { return test(change) },
	}
}
