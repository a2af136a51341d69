package sdkv2

import (
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// declareHelpers reads the helpers at and inside a node into the model, the inner ones first.
func declareHelpers(c declare.Context) {
	n := c.Node
	for _, child := range n.Children() {
		declareHelpers(c.At(child, child.Step()))
	}
	o := getOrigin(n)
	if o.helper != nil {
		for _, part := range o.helper.parts {
			declarePart(c, part)
		}
	}
	if o.hasher != nil && o.hasher.declaration != nil && n.Kind == model.Set {
		c.Declare(o.hasher.source, o.hasher.declaration)
	}
	if n.Kind == model.Map {
		validateMapElement(c)
	}
	if len(n.When) > 0 && n.Kind == model.Bool {
		validateConditionalBool(c)
	}
	if n.Kind == model.Set && n.Elem.WithAllConditions().Contains(losesPreservedValue) {
		c.Helper = "diffsuppress.OmittedKeeps"
		c.Errorf("cannot preserve a value inside a set, which the SDK rebuilds from the configuration on any change; use a list with IgnoreOrder and a key")
	}
}

func losesPreservedValue(n *model.Node) bool { return n.PreservesOmitted && !n.Computed }

func declarePart(c declare.Context, part Part) {
	c.Helper = part.Source.Name()
	switch {
	case part.isCustom():
		declareCustomSuppressor(c, part)
	case c.Node.WriteOnly:
		c.Errorf("can do nothing on a write-only attribute, which is never stored")
	default:
		c.Declare(part.Source, part.getDeclaration())
	}
}

func declareCustomSuppressor(c declare.Context, part Part) {
	c.Node.HasCustomSuppressor = true
	if len(part.Guards) == 0 {
		return
	}
	guarded := guardedSuppressor{suppress: part.custom}
	for _, guard := range part.Guards {
		guarded.conditionals = append(guarded.conditionals, &model.Conditional{Evaluate: c.Compile(guard)})
	}
	o := getOrigin(c.Node)
	o.guardedSuppressors = append(o.guardedSuppressors, guarded)
}

func validateMapElement(c declare.Context) {
	elem := getOrigin(c.Node.Elem)
	// On refresh the SDK does call it.
	if elem.helper != nil && elem.helper.hasLibraryPart() && !elem.schema.DiffSuppressOnRefresh {
		c.ReportError(c.Path, "the SDK never calls a suppressor on the Elem of a map when it plans; assign it to the map")
	}
}

// validateConditionalBool rejects When around OmittedIs(true). The SDK plans the deletion of
// false only if the attribute has a Default, and a Default cannot have a condition.
func validateConditionalBool(c declare.Context) {
	n := c.Node
	if !n.IsMapEntry && !n.HasServerDefault() && n.Default == nil && hasNonzeroServerDefault(n.WithAllConditions()) {
		c.ReportError(c.Path, "the SDK cannot plan the deletion of false under When(c, OmittedIs(true)); "+
			"make the attribute Optional and Computed and use SetIf(c, path, true), or remove the condition")
	}
}
