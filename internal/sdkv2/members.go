package sdkv2

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/ctyvalue"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Members is a list or set before and after a Create or Update.
type Members struct {
	// Before is the prior state, and After is what the provider is to send to the API.
	Before, After []any

	d    *schema.ResourceData
	call *crudCall // nil without Attach
	key  string
	path attrpath.Path
	// declared is the node that Attach has for the collection. If it is nil, only the hash or the exact value counts.
	declared *model.Node
	// hash is nil for a list.
	hash schema.SchemaSetFunc
	// planned is After as state will have it.
	planned []any
	// plannedValues is planned with null for each omitted field. It is nil if that makes no difference.
	plannedValues []model.Value
	// ambiguousGroups contains the elements of After whose configured strings may be each other's.
	ambiguousGroups [][]int
}

// ReadMembers reads the list or set at the flatmap key.
func ReadMembers(d *schema.ResourceData, key string) Members {
	before, after := d.GetChange(key)
	m := Members{d: d, call: getCRUDCall(d), key: key, Before: ToSlice(before), After: ToSlice(after)}
	m.planned = m.After
	switch {
	case !d.GetRawConfig().IsNull():
		m.path = parseKey(d.GetRawConfig().Type(), key)
	case m.call != nil:
		m.path = parseKey(getResourceType(m.call.fields), key)
	}
	if m.call != nil && m.path != nil {
		m.declared = m.findNode(m.call.resource)
	}
	if set, isSet := after.(*schema.Set); isSet {
		m.hash = set.F
		m.readSet()
	} else {
		m.readList()
	}
	return m
}

func (m *Members) findNode(resource *model.Resource) *model.Node {
	attribute := resource.Attribute(m.path[0].Name)
	if attribute == nil {
		return nil
	}
	return getNodeAt(attribute, m.path[1:])
}

// getNode returns the node of the collection, also if Attach has none.
func (m *Members) getNode() *model.Node {
	if m.declared != nil {
		return m.declared
	}
	resource := reflectResource(m.d, m.d.GetRawConfig().Type(), nil)
	if m.call != nil {
		resource = newResourceOf(m.call.fields, declare.IgnoreError)
	}
	n := m.findNode(resource)
	resource.Finish()
	return n
}

func (m *Members) newView() *model.View {
	return &model.View{
		Config: func(n *model.Node) model.Value { return readPlan(m.d, n) },
		State:  func(n *model.Node) model.Value { return readState(m.d, n) },
	}
}

func (m *Members) newRestorer() restorer {
	return restorer{view: m.newView(), isReflected: m.call == nil}
}

// readList corrects the lists where d.GetChange has the output of a StateFunc, or another block's computed values.
func (m *Members) readList() {
	config, hasConfig := getRawAt(m.d.GetRawConfig(), m.path)
	planned, hasPlan := getRawAt(m.d.GetRawPlan(), m.path)
	if !hasConfig || !hasPlan || config.IsNull() || planned.IsNull() {
		return
	}
	var corrected model.Value
	n := m.getNode()
	switch input, hasInput := m.getInput(); {
	case hasInput:
		corrected = input
	case n != nil && n.Contains(hasStateFunc):
		corrected = m.newRestorer().restore(n, nullifyUnknowns(ctyvalue.From(n, planned)), applySchemaFuncs(n, ctyvalue.From(n, config)))
	default:
		return
	}
	if len(corrected.Items) == len(m.After) {
		m.After = ToSlice(toSDK(n, corrected, m.newSetFactory(n)))
	}
	// Under Attach state has the output, which would not match the input of an element that has moved.
	if m.call != nil && n != nil && n.Contains(hasStateFunc) {
		before := m.newRestorer().restore(n, fromSDK(n, m.Before), applySchemaFuncs(n, ctyvalue.From(n, config)))
		m.Before, m.planned = ToSlice(toSDK(n, before, m.newSetFactory(n))), m.After
	}
}

// getInput returns the value that Attach has set for the provider's function.
func (m *Members) getInput() (model.Value, bool) {
	if m.call == nil {
		return model.Value{}, false
	}
	name := m.path[0].Name
	input, ok := m.call.inputs[name]
	if !ok {
		return input, false
	}
	return m.call.resource.Attribute(name).GetAt(input, m.path[1:]), true
}

// readSet corrects After from the raw plan. The SDK rebuilds a set from the keys of a flat
// diff, which can add a block, and gives the output of a StateFunc.
func (m *Members) readSet() {
	planned, ok := getRawAt(m.d.GetRawPlan(), m.path)
	switch {
	case !ok:
		return
	case planned.IsNull():
		m.After, m.planned = nil, nil
		return
	}
	switch n := m.getNode(); {
	case n.Contains(hasStateFunc):
		m.readSetFromPlan(n, planned)
	case !n.IsObjectCollection():
	case planned.LengthInt() != len(m.After), m.declared != nil, n.Elem.Contains(isSetOfBlocks):
		m.readSetFromPlan(n, planned)
	}
}

func (m *Members) readSetFromPlan(n *model.Node, planned cty.Value) {
	newSet := m.newSetFactory(n)
	m.plannedValues = nullifyUnknowns(ctyvalue.From(n, planned)).Items
	m.planned = toSDK(&model.Node{Kind: model.List, Elem: n.Elem}, model.NewComposite(m.plannedValues), newSet).([]any)

	elements, needsRestore := m.plannedValues, n.Contains(hasStateFunc)
	if config, ok := getRawAt(m.d.GetRawConfig(), m.path); ok && !config.IsNull() && needsRestore {
		r := m.newRestorer()
		r.hash = func(element model.Value) int { return m.hash(toSDK(n.Elem, element, newSet)) }
		elements, m.ambiguousGroups = r.restoreElements(n, elements, applySchemaFuncs(n, ctyvalue.From(n, config)).Items)
	}
	// The SDK's own block is preferred, because it has the computed fields from state.
	blocksByCode := make(map[int]any, len(m.After))
	for _, block := range slices.Concat(m.Before, m.After) {
		blocksByCode[m.hash(block)] = block
	}
	m.After = make([]any, len(elements))
	for i, element := range elements {
		m.After[i] = blocksByCode[m.hash(m.planned[i])]
		if m.After[i] == nil || needsRestore {
			m.After[i] = toSDK(n.Elem, element, newSet)
		}
	}
}

// newSetFactory finds the hash of each set in n. d does not expose its schema, but
// returns a value of the right type for any key.
func (m *Members) newSetFactory(n *model.Node) setFactory {
	hashes := make(map[*model.Node]schema.SchemaSetFunc)
	var collect func(node *model.Node, key string)
	collect = func(node *model.Node, key string) {
		for _, field := range node.Fields {
			collect(field, key+"."+field.Name)
		}
		switch {
		case node.Kind == model.Number && m.declared == nil:
			// Reflection cannot tell an int from a float inside a SchemaFunc.
			_, node.Integer = m.d.Get(key).(int)
		case node == n && m.hash != nil:
			hashes[node] = m.hash
		case node.Kind == model.Set:
			hashes[node] = m.d.Get(key).(*schema.Set).F
		}
		if node.IsCollection() {
			collect(node.Elem, key+".0")
		}
	}
	collect(n, m.key)
	return func(n *model.Node) *schema.Set { return &schema.Set{F: hashes[n]} }
}
