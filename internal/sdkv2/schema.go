package sdkv2

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// origin is the SDK's side of a node. The object node of a block has none.
type origin struct {
	// schema is the author's, and boundSchema the one that the resource has after Attach.
	schema, boundSchema *schema.Schema
	helper              *Helper
	hasher              *Hasher
	guardedSuppressors  []guardedSuppressor
	// dropsEmptyBlocks marks a collection of which the SDK stores only the blocks that have a value.
	dropsEmptyBlocks bool
}

var noOrigin = &origin{schema: &schema.Schema{}}

func getOrigin(n *model.Node) *origin {
	if o, ok := n.Origin.(*origin); ok {
		return o
	}
	return noOrigin
}

// isBound reports whether Attach has replaced the schema of n with a copy.
func isBound(n *model.Node) bool {
	o := getOrigin(n)
	return o != noOrigin && o.boundSchema != o.schema
}

func newDialect(noSchemaFuncs bool) engine.Dialect {
	return engine.Dialect{Replace: "ForceNew", StaticReplace: "ForceNew: true", IsSDKv2: true, NoSchemaFuncs: noSchemaFuncs}
}

// implicitID is the attribute that the SDK adds to a resource which does not declare it.
var implicitID = &schema.Schema{Type: schema.TypeString, Computed: true}

// newResource returns a model that calls getSchema for each attribute on first use.
func newResource(getSchema func(name string) *schema.Schema, listNames func() []string, dialect engine.Dialect, reportError func(attrpath.Path, string)) *model.Resource {
	r := &model.Resource{Names: listNames}
	r.Load = func(name string) {
		s := getSchema(name)
		if s == nil && name == "id" {
			s = implicitID
		}
		if s == nil {
			return
		}
		n := newNode(name, s, ancestors{})
		r.Add(n)
		declareHelpers(declare.Context{Node: n, Path: attrpath.Path{n.Step()}, Resource: r, Dialect: dialect, ReportError: reportError})
	}
	return r
}

// newResourceOf is newResource for a schema map.
func newResourceOf(fields map[string]*schema.Schema, reportError func(attrpath.Path, string)) *model.Resource {
	getSchema := func(name string) *schema.Schema { return fields[name] }
	return newResource(getSchema, func() []string { return slices.Collect(maps.Keys(fields)) }, newDialect(false), reportError)
}

func getResourceType(fields map[string]*schema.Schema) cty.Type {
	return (&schema.Resource{Schema: fields}).CoreConfigSchema().ImpliedType()
}

// NewBlockNode reads a block by itself, with the helpers on its fields. Attach reports their errors.
func NewBlockNode(block *schema.Resource) *model.Node {
	n := newObjectNode(block, ancestors{hasBlock: true})
	declareHelpers(declare.Context{Node: n, ReportError: declare.IgnoreError})
	return n
}

// ancestors describes the schemas around a schema.
type ancestors struct {
	hasBlock, hasSet bool
	// hasAttributeMode is for blocks that the configuration writes as an attribute.
	hasAttributeMode bool
}

var kindsByType = map[schema.ValueType]model.Kind{
	schema.TypeString: model.String, schema.TypeInt: model.Number, schema.TypeFloat: model.Number, schema.TypeBool: model.Bool,
	schema.TypeList: model.List, schema.TypeSet: model.Set, schema.TypeMap: model.Map,
}

func newNode(name string, s *schema.Schema, outer ancestors) *model.Node {
	o := &origin{schema: s, boundSchema: s, helper: getHelper(s.DiffSuppressFunc), hasher: getHasher(s.Set)}
	n := &model.Node{Kind: kindsByType[s.Type], Name: name, Origin: o, Flags: model.Flags{
		Required: s.Required, Optional: s.Optional, Computed: s.Computed, WriteOnly: s.WriteOnly, Sensitive: s.Sensitive,
		ForceNew: s.ForceNew && name != "", Integer: s.Type == schema.TypeInt, MaxItems: s.MaxItems, MaxItemsOne: s.MaxItems == 1,
		NullEquality: model.NullEqualsZero, StoresZeroValue: outer.hasBlock, HasStateFunc: s.StateFunc != nil && s.Type == schema.TypeString,
	}}
	n.ForceNew = n.ForceNew || hadForceNew(n)
	hasDefault := s.Default != nil || s.DefaultFunc != nil
	switch {
	case !n.IsPrimitive():
		addElementNode(n, s, outer)
	case hasDefault && !n.IsElement() && !s.Computed:
		n.Default = func() model.Value { return readDefault(s, n.Kind) }
	}
	return n
}

func addElementNode(n *model.Node, s *schema.Schema, outer ancestors) {
	inner := outer
	inner.hasSet = outer.hasSet || n.Kind == model.Set
	block := GetBlock(s)
	if block == nil {
		n.Elem = newNode("", GetElem(s), inner)
		// The SDK never calls the StateFunc of a map's element.
		n.Elem.HasStateFunc = n.Elem.HasStateFunc && n.Kind != model.Map
		return
	}
	inner.hasBlock = true
	inner.hasAttributeMode = outer.hasAttributeMode || s.ConfigMode == schema.SchemaConfigModeAttr || !n.IsConfigurable()
	n.Block, n.Elem = !inner.hasAttributeMode, newObjectNode(block, inner)
	if !inner.hasAttributeMode || !n.IsConfigurable() {
		return
	}
	getOrigin(n).dropsEmptyBlocks = outer.hasSet
	if n.Kind == model.Set && outer.hasBlock {
		n.UnsupportedReason = "the SDK never stores a set of blocks that has ConfigModeAttr inside another block; make it a list, or drop ConfigModeAttr"
	}
}

func newObjectNode(block *schema.Resource, outer ancestors) *model.Node {
	fields := block.SchemaMap()
	n := &model.Node{Kind: model.Object, Flags: model.Flags{NullEquality: model.NullEqualsZero}, Fields: make([]*model.Node, 0, len(fields))}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		n.Fields = append(n.Fields, newNode(name, fields[name], outer))
	}
	return n
}

// readDefault returns an unknown value if the default cannot be read.
func readDefault(s *schema.Schema, kind model.Kind) model.Value {
	declared, err := s.DefaultValue()
	value, declaredKind := model.NewLiteral(declared)
	switch {
	case err != nil:
	case declared == nil, declaredKind == model.String && value.Primitive == "":
		return model.Value{}
	case declaredKind == kind, declaredKind != model.Invalid && kind == model.String:
		return value
	case kind == model.Bool:
		// A DefaultFunc that reads the environment returns a string for every type.
		if isTrue, err := strconv.ParseBool(value.Primitive); err == nil {
			return model.NewPrimitive(strconv.FormatBool(isTrue))
		}
	case kind == model.Number:
		if number, err := strconv.ParseFloat(value.Primitive, 64); err == nil {
			return model.NewFloat(number)
		}
	}
	return model.UnknownValue
}

func hasCustomSuppressor(n *model.Node) bool { return n.HasCustomSuppressor }

func hasStateFunc(n *model.Node) bool { return n.HasStateFunc }

func isSetOfBlocks(n *model.Node) bool { return n.Kind == model.Set && n.IsObjectCollection() }
