package generate

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// PlaceholderID is the id in a generated state.
const PlaceholderID = "id-1"

// Placeholders are the values that a generated state can have for a computed string.
var Placeholders = []string{PlaceholderID, "1", "17a1fa00-0000-4000-8000-000000000017", "2131-03-17T04:05:06Z", "{}", "192.0.2.17", "192.0.2.0/24"}

// StateOptions selects the values for what a create plan leaves unknown.
type StateOptions struct {
	// Placeholder is the value of strings. If it is empty, each primitive but the id is its zero value.
	Placeholder string
	// NullOptional makes the unknown arguments null.
	NullOptional bool
	// NullCollections makes collections and objects null. They are otherwise empty and filled, respectively.
	NullCollections bool
	// FillCollections gives one element to each collection, except to blocks that a config can set.
	FillCollections bool

	// Overridden is an attribute that is stored as Override, whatever was planned.
	Overridden *Node
	Override   cty.Value
}

// StateVariants lists the options to try, in order. A hook may rightly object to a placeholder.
var StateVariants = []StateOptions{
	{Placeholder: Placeholders[0]},
	{Placeholder: Placeholders[0], NullCollections: true},
	{Placeholder: Placeholders[1]},
	{Placeholder: Placeholders[2]},
	{Placeholder: Placeholders[3]},
	{},
	{NullCollections: true},
	{NullOptional: true, NullCollections: true},
}

// BuildState returns the state that applying created, a create plan, would leave.
func (g *Generator) BuildState(created Outcome, options StateOptions) cty.Value {
	b := stateBuilder{options, created.Session.IsLegacy}
	state := b.buildObject(g.Root, created.After)
	if b.isLegacy && GetAttribute(state, "id").IsNull() { // SDKv2 has an id without declaring it
		return SetAttribute(state, "id", cty.StringVal(cmp.Or(b.Placeholder, PlaceholderID)))
	}
	return state
}

// ApproximateCreatePlan stands in for the create plan of config, a value of the
// schema's type, where no plan can be made. It lacks the defaults.
func ApproximateCreatePlan(config cty.Value, schema *terraform.Block) cty.Value {
	return schema.TransformAttributes(config, func(a terraform.Attribute, value cty.Value) cty.Value {
		switch {
		case a.WriteOnly:
			return cty.NullVal(a.Type)
		case a.Computed && value.IsNull():
			return cty.UnknownVal(a.Type)
		}
		return value
	})
}

// AdvancePlaceholders selects the next placeholder for each computed attribute that
// has one of errs, as a custom type does. It reports whether any changed.
func AdvancePlaceholders(errs []Diagnostic) (advanced bool) {
	for _, d := range errs {
		if d.Node.Computed && d.Node.placeholderIndex < len(Placeholders)-1 {
			d.Node.placeholderIndex++
			advanced = true
		}
	}
	return advanced
}

// SimulatedApply is the state generated from a create plan, and the next plan against it.
type SimulatedApply struct {
	Created Outcome
	Options StateOptions
	State   cty.Value // null if the create plan failed
	Replan  Outcome   // of the same config
}

// IsIdempotent reports whether the plan after the apply is empty.
func (s SimulatedApply) IsIdempotent() bool { return s.Replan.Action == terraform.NoChange }

// SimulateApply tries each of StateVariants until the next plan of config is
// empty. If none is, it returns the one with the least disruptive plan.
func (g *Generator) SimulateApply(config cty.Value) SimulatedApply {
	key := string(EncodeJSON(config))
	if cached, ok := g.applies[key]; ok {
		return cached
	}
	getSeverity := func(o Outcome) int {
		return slices.Index([]terraform.Action{terraform.NoChange, terraform.Update, terraform.Replace, ""}, o.Action)
	}
	best := SimulatedApply{Created: g.PlanCreate(config)}
	isUsable := best.Created.OK && !g.ValidateOnly && len(g.FindSecrets(config, best.Created)) == 0
	for i := 0; i < len(StateVariants) && isUsable && !best.IsIdempotent(); i++ {
		state := g.BuildState(best.Created, StateVariants[i])
		replan := g.Plan(Request{Config: config, State: state, SkipValidation: true})
		if best.State.IsNull() || getSeverity(replan) < getSeverity(best.Replan) {
			best.Options, best.State, best.Replan = StateVariants[i], state, replan
		}
		if replan.NeedsClient() {
			break
		}
		if AdvancePlaceholders(replan.Errors) {
			i = -1
		}
	}
	g.applies[key] = best
	return best
}

type stateBuilder struct {
	StateOptions
	isLegacy bool
}

func (b stateBuilder) buildObject(n *Node, planned cty.Value) cty.Value {
	attributes := map[string]cty.Value{}
	for _, child := range n.Children {
		plannedChild, ok := terraform.GetPath(planned, terraform.AttributeStep(child.Name))
		if !ok && child.Computed { // it was pruned from a large schema
			plannedChild = cty.DynamicVal
		}
		value := b.buildValue(child, plannedChild)
		// SDKv2 stores the zero value for an omitted primitive in a block.
		if value.IsNull() && b.isLegacy && !n.IsRoot() && child.IsPrimitive() && !child.WriteOnly {
			value = child.Primitive.Zero()
		}
		if !value.IsNull() {
			attributes[child.Name] = value
		}
	}
	return cty.ObjectVal(attributes)
}

func (b stateBuilder) buildValue(n *Node, planned cty.Value) cty.Value {
	switch {
	case n == b.Overridden:
		return b.Override
	case !planned.IsKnown():
		return b.buildUnknown(n)
	case planned.IsNull():
		return Null
	case n.Kind == Single:
		return b.buildObject(n, planned)
	case !planned.CanIterateElements():
		return planned
	}
	var elements []cty.Value
	entries := map[string]cty.Value{}
	for _, element := range terraform.ListElements(planned) {
		value := cty.UnknownAsNull(element.Value)
		if n.IsBlock() {
			value = b.buildObject(n, element.Value)
		}
		elements, entries[element.Step.Name] = append(elements, value), value
	}
	if planned.Type().IsMapType() || planned.Type().IsObjectType() {
		return cty.ObjectVal(entries)
	}
	return NewTuple(elements...)
}

func (b stateBuilder) buildUnknown(n *Node) cty.Value {
	switch {
	case b.NullOptional && n.Optional && !n.IsID(), b.NullCollections && !n.IsPrimitive():
		return Null
	case n.Kind == Single:
		return b.buildObject(n, cty.DynamicVal)
	case n.IsPrimitive():
		return b.buildPrimitive(n)
	case b.FillCollections && !n.IsBlock():
		return n.WrapPrimitive(b.buildPrimitive(n))
	}
	blocks := cty.EmptyTupleVal
	if b.FillCollections && !n.Optional {
		blocks = NewTuple(b.buildObject(n, cty.DynamicVal))
	}
	if n.Kind == Map {
		return assignKeys(blocks)
	}
	return blocks
}

func (b stateBuilder) buildPrimitive(n *Node) cty.Value {
	isID := n.Key == "id"
	switch {
	case b.Placeholder == "" && n.placeholderIndex == 0 && !isID:
		return n.Primitive.Zero()
	case n.Optional && !isID && n.HasValidValue():
		return n.ListPairs()[0].A
	case n.Primitive == String && n.placeholderIndex > 0:
		return cty.StringVal(Placeholders[n.placeholderIndex])
	case n.Primitive == String:
		return cty.StringVal(cmp.Or(b.Placeholder, PlaceholderID))
	case n.Primitive == Bool:
		return cty.True
	}
	return cty.NumberIntVal(1)
}
