package fw

import (
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// appendStep skips *, for which the framework has no step.
func appendStep(at path.Path, step attrpath.Step) path.Path {
	switch step.Kind {
	case attrpath.Attr:
		return at.AtName(step.Name)
	case attrpath.Key:
		return at.AtMapKey(step.Name)
	case attrpath.Index:
		return at.AtListIndex(step.Index)
	}
	return at
}

func toFrameworkPath(steps attrpath.Path) path.Path {
	at := path.Empty()
	for _, step := range steps {
		at = appendStep(at, step)
	}
	return at
}

// findNode returns the node at steps and its ancestors below root. The node is nil if there is none.
func findNode(root *model.Node, steps path.PathSteps) (n *model.Node, ancestors []*model.Node) {
	parent := root
	for _, step := range steps {
		if n != nil {
			parent, ancestors = n, append(ancestors, n)
		}
		name, isName := step.(path.PathStepAttributeName)
		switch i := parent.FieldIndex(string(name)); {
		case i >= 0:
			n = parent.Fields[i]
		case isName || parent.Elem == nil:
			return nil, nil
		default:
			n = parent.Elem
		}
	}
	return n, ancestors
}

// findChangedPrefix returns the longest prefix of steps at which prior and planned differ, or nil.
// Terraform drops a replacement whose path has equal values by index, as it can after a move.
func findChangedPrefix(n *model.Node, steps attrpath.Path, prior, planned model.Value) (prefix attrpath.Path) {
	for i, step := range steps {
		if step.Kind == attrpath.Every || planned.IsUnknown() {
			break
		}
		prior, planned = n.GetAt(prior, steps[i:i+1]), n.GetAt(planned, steps[i:i+1])
		n = n.ChildAt(n.FieldIndex(step.Name))
		if n.WriteOnly || !model.Identical(prior, planned) {
			prefix = steps[:i+1]
		}
	}
	return prefix
}
