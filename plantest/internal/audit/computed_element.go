package audit

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkNewElement reports a computed field that is planned as known in the element
// that t adds to n. Terraform requires the apply to match, but the API has not
// chosen that value yet. Terraform exempts SDKv2, which plans every list by index.
func (a *auditor) checkNewElement(n *generate.Node, t testCase, o generate.Outcome) {
	if a.isLegacy() {
		return
	}
	// One field is enough. An id certainly differs between elements, so it is first.
	fields := slices.DeleteFunc(slices.Clone(n.Children), func(field *generate.Node) bool { return !field.Computed })
	if i := slices.IndexFunc(fields, func(field *generate.Node) bool { return field.Name == "id" }); i > 0 {
		fields[0], fields[i] = fields[i], fields[0]
	}
	for _, field := range fields {
		check := a.classifyNewField(field, t, o)
		if check == "" {
			continue
		}
		c := a.newCandidate(n, check, t, func(t testCase, o generate.Outcome) bool { return a.classifyNewField(field, t, o) == check })
		c.Path, c.Cause, c.Fix = field.Path.String(), "UseStateForUnknown, or a modifier like it, in an element that may be new", fixNewElement
		c.dedupeKey = n.Key + string(check)
		planned := "null"
		if check == ComputedMoves {
			planned = "the value of another element"
		}
		c.Detail = fmt.Sprintf("When an element is added to %s, its %s is planned as %s. On create it is unknown. If the API returns another value, the apply fails.", n.Path, field.Name, planned)
		a.confirm(c)
	}
}

// classifyNewField returns the check that fails if o has a known value for field in the new element.
func (a *auditor) classifyNewField(field *generate.Node, t testCase, o generate.Outcome) Check {
	priorBlocks, blocks := generate.GetElements(field.Parent.Get(t.before)), generate.GetElements(field.Parent.Get(t.after))
	index := slices.IndexFunc(blocks, func(block cty.Value) bool { return !slices.ContainsFunc(priorBlocks, block.RawEquals) })
	if o.Action != terraform.Update || index < 0 {
		return ""
	}
	created := a.PlanCreate(t.after)
	if !created.OK {
		return ""
	}
	planned, isPlanned := findFieldInElement(field, o.After, index, blocks[index])
	onCreate, isCreated := findFieldInElement(field, created.After, index, blocks[index])
	switch {
	case !isPlanned || !isCreated || onCreate.IsKnown() || !planned.IsKnown():
		return ""
	case planned.IsNull():
		return ComputedIsNull
	case field.Parent.Kind == generate.Single: // has no other element, so the prior value is its own
		return ""
	case slices.ContainsFunc(field.CollectValues(o.Before), planned.RawEquals):
		return ComputedMoves
	}
	return ""
}

// findFieldInElement returns the value of field in one enclosing block of resource. That
// is the block at index or, in a set, the only one that has the primitives of configured.
func findFieldInElement(field *generate.Node, resource cty.Value, index int, configured cty.Value) (cty.Value, bool) {
	objects := field.Parent.CollectObjects(resource)
	if field.Parent.Kind == generate.Set {
		index, objects = 0, slices.DeleteFunc(objects, func(object cty.Value) bool {
			return slices.ContainsFunc(field.Parent.Children, func(sibling *generate.Node) bool {
				value := generate.GetAttribute(configured, sibling.Name)
				return !value.IsNull() && sibling.IsPrimitive() && !terraform.IsKnownEqual(object.GetAttr(sibling.Name), value)
			})
		})
		if len(objects) > 1 {
			return generate.Null, false
		}
	}
	if index >= len(objects) {
		return generate.Null, false
	}
	return objects[index].GetAttr(field.Name), true
}
