package fw

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// origin is the framework's side of a node. Clones of the node share it.
type origin struct {
	binding   *binding
	valueType attr.Type
	rawType   tftypes.Type
	// isNested marks a node that contains attributes. Terraform checks any other value atomically.
	isNested bool
	// isBlock marks a block, or a collection of blocks.
	isBlock bool

	// withAllConditions is the node with every conditional declaration applied, or nil if it has none.
	withAllConditions *model.Node

	defaultHook *hook // nil if the schema has no Default
	helpers     []*Helper
	modifiers   []hook // the custom plan modifiers, in order
	// hasStockRequiresReplace is true if one of modifiers is the framework's RequiresReplace.
	hasStockRequiresReplace bool

	// preservesComputed marks a computed value that stays known in an update, unless a rule plans it.
	preservesComputed bool
	// resetsOnRemoval marks an attribute that has ResetOnRemoval.
	resetsOnRemoval bool

	// The remaining fields are for a top-level attribute.
	isDeclared       bool // it contains a declaration, or is a rule target
	isRuleTarget     bool // a rule plans a value in it
	isAlwaysDeferred bool // see isDeferred
}

func getOrigin(n *model.Node) *origin { return n.Origin.(*origin) }

// applyAllConditions is model.Node.WithAllConditions, without its cost.
func applyAllConditions(n *model.Node) *model.Node { return cmp.Or(getOrigin(n).withAllConditions, n) }

func getKind(t tftypes.Type) model.Kind {
	switch t.(type) {
	case tftypes.List:
		return model.List
	case tftypes.Set:
		return model.Set
	case tftypes.Map:
		return model.Map
	case tftypes.Object:
		return model.Object
	}
	switch {
	case t.Is(tftypes.String):
		return model.String
	case t.Is(tftypes.Number):
		return model.Number
	case t.Is(tftypes.Bool):
		return model.Bool
	}
	return model.Dynamic
}

// newTypeNode returns the node of a value that has a type and no schema. Its fields are Optional.
func newTypeNode(ctx context.Context, name string, t attr.Type) *model.Node {
	o := &origin{valueType: t, rawType: t.TerraformType(ctx)}
	n := &model.Node{Kind: getKind(o.rawType), Name: name, Origin: o}
	n.Optional = name != ""
	if helper := getHelper(t); helper != nil {
		o.helpers = append(o.helpers, helper)
	}
	switch t := t.(type) {
	case basetypes.Int64Typable, basetypes.Int32Typable:
		n.Integer = true
	case attr.TypeWithElementType:
		n.Elem = newTypeNode(ctx, "", t.ElementType())
	case attr.TypeWithAttributeTypes:
		fields := t.AttributeTypes()
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			n.Fields = append(n.Fields, newTypeNode(ctx, name, fields[name]))
		}
	}
	return n
}

// loadFields adds the schema's definitions to the fields of object.
func loadFields(ctx context.Context, object *model.Node, definitions tftypes.AttributePathStepper) {
	getOrigin(object).isNested = true
	for _, field := range object.Fields {
		definition, _ := definitions.ApplyTerraform5AttributePathStep(tftypes.AttributeName(field.Name))
		loadDefinition(ctx, field, definition)
	}
}

func loadDefinition(ctx context.Context, n *model.Node, definition any) {
	o := getOrigin(n)
	o.loadModifiers(definition)
	attribute, isAttribute := definition.(schema.Attribute)
	if isAttribute {
		n.Required, n.Optional, n.Computed = attribute.IsRequired(), attribute.IsOptional(), attribute.IsComputed()
		n.WriteOnly, n.Sensitive = attribute.IsWriteOnly(), attribute.IsSensitive()
	}
	if value := getField(definition, "Default"); value.IsValid() && !value.IsNil() {
		o.defaultHook = new(newHook(value, "Default"))
		n.Default = func() model.Value {
			return callDefault(context.Background(), n, path.Root(n.Name), new(diag.Diagnostics))
		}
	}
	object := getNestedObject(definition)
	if object == nil {
		return
	}
	o.isNested, o.isBlock = true, !isAttribute
	n.Block, n.Removable = o.isBlock && n.IsCollection(), n.Optional && n.Computed
	if n.IsCollection() {
		n = n.Elem
		getOrigin(n).loadModifiers(object)
	}
	loadFields(ctx, n, object)
}

// getNestedObject returns nil unless definition is a nested attribute or a block.
func getNestedObject(definition any) tftypes.AttributePathStepper {
	switch definition := definition.(type) {
	case schema.NestedAttribute:
		return definition.GetNestedObject()
	case schema.Block:
		return definition.GetNestedObject()
	}
	return nil
}

func (o *origin) loadModifiers(definition any) {
	modifiers := getField(definition, "PlanModifiers")
	for i := 0; modifiers.IsValid() && i < modifiers.Len(); i++ {
		modifier := modifiers.Index(i)
		if helper := getHelper(modifier.Interface()); helper != nil {
			o.helpers = append(o.helpers, helper)
			continue
		}
		o.modifiers = append(o.modifiers, newHook(modifier, "PlanModify"))
		o.hasStockRequiresReplace = o.hasStockRequiresReplace || isStockRequiresReplace(modifier.Interface())
	}
}

func isComputed(n *model.Node) bool        { return n.Computed }
func isObject(n *model.Node) bool          { return n.Kind == model.Object }
func isDynamic(n *model.Node) bool         { return n.Kind == model.Dynamic }
func hasDefault(n *model.Node) bool        { return n.Default != nil }
func hasModifiers(n *model.Node) bool      { return len(getOrigin(n).modifiers) > 0 }
func isSetWithDefaults(n *model.Node) bool { return n.Kind == model.Set && n.Elem.Contains(hasDefault) }

// walkNodes visits each node inside n, children before their parent.
func walkNodes(n *model.Node, at attrpath.Path, visit func(*model.Node, attrpath.Path)) {
	for _, child := range n.Children() {
		childPath := at.With(child.Step())
		walkNodes(child, childPath, visit)
		visit(child, childPath)
	}
}
