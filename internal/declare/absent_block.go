package declare

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// getBlock returns the node if it is a single object, or else the element of its
// list or set. It returns nil after reporting an error.
func (c Context) getBlock() *model.Node {
	if c.Node.Kind == model.Object && !c.Node.IsElement() {
		return c.Node
	}
	if !c.CheckType(engine.Blocks) {
		return nil
	}
	return c.Node.Elem
}

// DefaultBlockEqualsAbsent declares that an absent block equals one whose fields are all
// omitted or have their defaults. If zeroIsOmitted is set, an explicit 0 or false counts as omitted.
func DefaultBlockEqualsAbsent(zeroIsOmitted bool) Declaration {
	return func(c Context) {
		if c.getBlock() == nil {
			return
		}
		c.Node.AbsentBlockHasDefaults = c.Node.IsObjectCollection()
		c.Node.AbsentBlockTests = append(c.Node.AbsentBlockTests, func(block *model.Change, isPrior bool) bool {
			return defaultTest{isPrior: isPrior, zeroIsOmitted: zeroIsOmitted}.isDefaultBlock(block)
		})
	}
}

type defaultTest struct{ isPrior, zeroIsOmitted bool }

func (t defaultTest) isDefaultBlock(block *model.Change) bool {
	for i, field := range block.Node.Fields {
		// A write-only value must reach the provider.
		if field.WriteOnly && !block.Config.At(i).IsNull() {
			return false
		}
	}
	return !slices.ContainsFunc(block.Node.ComparedFields(), func(i int) bool {
		return !t.isDefaultField(block.Child(block.Node.Fields[i].Step()))
	})
}

func (t defaultTest) isDefaultField(field *model.Change) bool {
	base := field.Node
	field = field.ResolveConditions()
	switch n, value := field.Node, field.Config; {
	case n.Ignored && !base.Ignored:
		// The other fields make this one irrelevant.
		return true
	case t.isPrior && n.Computed && n.Default == nil && !n.HasServerDefault():
		// The server chose the value.
		return true
	case n.IsPrimitive():
		return t.isDefaultPrimitive(n, value)
	case n.IsObjectCollection() && len(value.Items) == 1 && t.allowsNestedBlock(n):
		return t.isDefaultBlock(field.Child(attrpath.Step{Kind: attrpath.Index}))
	case n.Kind == model.Object && value.IsKnownNonNull() && t.allowsNestedBlock(n):
		return t.isDefaultBlock(field)
	case n.Default != nil && value.IsKnownNonNull():
		// An empty value is not the default, unless the Default is empty.
		return model.Identical(value, n.Default())
	case n.HasDistinctNull:
		return n.EqualsNull(value)
	default:
		return n.IsEmpty(value)
	}
}

// allowsNestedBlock is false by default, because the presence of an empty block can enable a feature.
func (t defaultTest) allowsNestedBlock(n *model.Node) bool {
	return t.zeroIsOmitted || len(n.AbsentBlockTests) > 0 || n.Contains((*model.Node).HasServerDefault)
}

func (t defaultTest) isDefaultPrimitive(n *model.Node, value model.Value) bool {
	// State has the zero value for an omitted field. In a configuration, 0 and false are explicit.
	zeroIsOmitted := t.isPrior || t.zeroIsOmitted
	defaultValue := n.ServerDefault
	if defaultValue.IsNull() && n.Default != nil {
		defaultValue = n.Default()
	}
	switch {
	case value.IsNull():
		return true
	case defaultValue.IsNull() && n.HasDistinctNull:
		return false
	case defaultValue.IsNull() && zeroIsOmitted:
		return n.IsZero(value)
	case defaultValue.IsNull():
		return value.Primitive == ""
	case zeroIsOmitted && n.NullEquality == model.NullEqualsZero && n.Default == nil && value.Primitive == "":
		// SDKv2 stores "" for an omitted string, also if the server has another default.
		return true
	}
	return defaultValue.IsKnownNonNull() && n.EqualStrings(value.Primitive, defaultValue.Primitive)
}

// DisabledBlockEqualsAbsent declares that an absent block equals one whose bool field flag is false.
func DisabledBlockEqualsAbsent(flag string) Declaration {
	isDisabled := func(block *model.Change, _ bool) bool {
		enabled := block.Child(attrpath.Step{Name: flag})
		if enabled.Config.IsNull() {
			return !enabled.Node.Computed && enabled.Node.IsZero(enabled.Node.ServerDefault)
		}
		return enabled.Node.IsZero(enabled.Config)
	}
	return func(c Context) {
		block := c.getBlock()
		if block == nil {
			return
		}
		switch target, ok := c.resolve(block, flag); {
		case !ok:
		case len(target.Path) > 1:
			c.reportArgumentf("%q must be a field of the block itself", flag)
		case target.Node().Kind != model.Bool:
			c.reportArgumentf("path %q does not fit: the flag must be a bool", flag)
		default:
			c.Node.AbsentBlockTests = append(c.Node.AbsentBlockTests, isDisabled)
		}
	}
}
