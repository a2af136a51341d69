package terraform

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// applyIgnoreChanges returns value with the prior value at each path in ignore_changes.
func applyIgnoreChanges(lifecycle Lifecycle, prior, value cty.Value) cty.Value {
	if prior.IsNull() {
		return value
	}
	if lifecycle.IgnoreAll {
		return prior
	}
	for _, path := range lifecycle.IgnoreChanges {
		value = restorePath(prior, value, path)
	}
	return value
}

// restorePath copies the value at path from prior to value. A map key is added
// or removed as necessary; any other path must exist in both.
func restorePath(prior, value cty.Value, path attrpath.Path) cty.Value {
	ty := value.Type()
	switch {
	case ty.IsMapType() && !value.IsKnown():
		return value // Terraform ignores no change to an unknown map
	case len(path) == 0:
		return prior
	case len(path) == 1 && path[0].Kind == attrpath.Key && !ty.IsMapType():
		return prior // net["name"] ignores the whole object net
	}
	step := path[0]
	// Terraform accepts tags.name for tags["name"], and then ignores nothing.
	if !value.IsKnown() || ty.IsObjectType() != (step.Kind == attrpath.Attr) {
		return value
	}
	if ty.IsMapType() && len(path) == 1 {
		return restoreMapKey(prior, value, step)
	}
	priorElement, inPrior := GetPath(prior, step)
	element, inValue := GetPath(value, step)
	if !inPrior || !inValue {
		return value
	}
	restored := restorePath(priorElement, element, path[1:])
	if step.Kind == attrpath.Index {
		elements := value.AsValueSlice()
		elements[step.Index] = restored
		if ty.IsTupleType() {
			return cty.TupleVal(elements)
		}
		return cty.ListVal(elements)
	}
	fields := value.AsValueMap()
	fields[step.Name] = restored
	if ty.IsMapType() {
		return cty.MapVal(fields)
	}
	return cty.ObjectVal(fields)
}

func restoreMapKey(prior, value cty.Value, key attrpath.Step) cty.Value {
	priorElement, inPrior := GetPath(prior, key)
	_, inValue := GetPath(value, key)
	if !inPrior && !inValue {
		return value
	}
	entries := map[string]cty.Value{}
	for _, element := range ListElements(value) {
		entries[element.Step.Name] = element.Value
	}
	if inPrior {
		entries[key.Name] = priorElement
	} else {
		delete(entries, key.Name)
	}
	if len(entries) == 0 {
		return cty.MapValEmpty(value.Type().ElementType())
	}
	return cty.MapVal(entries)
}

// removeComputedOnly converts a state to a config, for ignore_changes = all.
func removeComputedOnly(schema *Block, state cty.Value) cty.Value {
	return schema.TransformAttributes(state, func(a Attribute, v cty.Value) cty.Value {
		if a.Computed && !a.Optional {
			return cty.NullVal(v.Type())
		}
		return v
	})
}
