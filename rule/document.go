package rule

import (
	"encoding/json"
	"slices"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// At returns t as a transition of one value inside a JSON or YAML string. selector
// is equiv.JSONAt or yamlform.At:
//
//	rule.ReplaceOn(rule.AnyChange.At(equiv.JSONAt("spec.type")), "manifest")
//
// The value is null if the document lacks the path, or if the attribute is null or "".
// t must be a transition of a string, number or bool. It is not made if either
// document does not parse, or if the value has a type that t does not accept.
func (t Transition) At(selector equiv.Form) Transition {
	var node *model.Node
	for _, kind := range []model.Kind{model.String, model.Number, model.Bool} {
		candidate := &model.Node{Kind: kind, Name: "value", Flags: model.Flags{Optional: true, Integer: kind == model.Number}}
		if node == nil && t.test != nil && t.constraint.Accepts(candidate) {
			node = candidate
		}
	}
	if selector == nil || node == nil {
		return Transition{invalidReason: "At needs a selector, and a transition of a string, number or bool"}
	}
	node.Finish()
	selected := documentValue{selector: selector, node: node, acceptsAnyType: t.constraint.Name == engine.Anything.Name}
	inner := t.test
	t.test = func(r *engine.Run, change *model.Change) model.Tribool { return selected.evaluate(r, change, inner) }
	// An unknown document may leave the selected value unchanged.
	t.source, t.constraint, t.acceptsAnyNewValue = t.source.WithMethod("At", selector), engine.String, false
	return t
}

// documentValue is one value inside the documents of a string attribute.
type documentValue struct {
	selector equiv.Form
	node     *model.Node
	// acceptsAnyType means that values are compared as canonical JSON, so that "1" differs from 1.
	acceptsAnyType bool
}

func (d documentValue) evaluate(r *engine.Run, change *model.Change, test changeTest) model.Tribool {
	planned := change.GetPlannedValue()
	if planned.IsUnknown() {
		return model.Unknown
	}
	before, okBefore := d.selectValue(change.Node, change.GetPriorValue())
	after, okAfter := d.selectValue(change.Node, planned)
	if !okBefore || !okAfter || model.Identical(before, after) {
		return model.False
	}
	return test(r, r.NewChange(d.node, before, after))
}

// selectValue returns false if the document does not parse, or the value has the wrong type.
func (d documentValue) selectValue(attribute *model.Node, document model.Value) (model.Value, bool) {
	if document.Primitive == "" {
		return model.Value{}, true
	}
	// The attribute's form goes first, so that a difference which it ignores is no transition.
	selected, err := d.selector(attribute.Normalize(document.Primitive))
	if err != nil {
		selected, err = d.selector(document.Primitive)
	}
	switch {
	case err != nil:
		return model.Value{}, false
	case slices.Contains([]string{"", "null"}, selected):
		return model.Value{}, true
	case d.acceptsAnyType && selected == `""`:
		return model.NewPrimitive(""), true
	case d.acceptsAnyType:
		return model.NewPrimitive(selected), true
	}
	return d.decodeJSON(selected)
}

func (d documentValue) decodeJSON(selected string) (model.Value, bool) {
	switch d.node.Kind {
	case model.String:
		var s string
		err := json.Unmarshal([]byte(selected), &s)
		return model.NewPrimitive(s), err == nil
	case model.Number:
		number, err := parseNumber(selected)
		if err != nil {
			return model.Value{}, false
		}
		return model.NewBigFloat(number), true
	}
	return model.NewPrimitive(selected), selected == "true" || selected == "false"
}
