package terraform

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// proposeNewState returns the proposed new state: config, with the prior value
// of each computed attribute that config omits. An unknown element of a nested
// attribute becomes an object of unknown values, as it does in Terraform.
func proposeNewState(schema *Block, prior, config cty.Value) cty.Value {
	if config.IsNull() {
		return config
	}
	if prior.IsNull() && config.IsWhollyKnown() {
		return config
	}
	fields := make(map[string]cty.Value, len(schema.Attributes)+len(schema.Nested))
	for _, a := range schema.Attributes {
		priorValue, value := GetField(prior, a.Name), config.GetAttr(a.Name)
		switch {
		case a.Computed && value.IsNull() && !wasConfigured(a, priorValue):
			value = priorValue
		case a.Object != nil:
			value = proposeNested(*a.Object, priorValue, value)
		}
		fields[a.Name] = value
	}
	for _, n := range schema.Nested {
		fields[n.Name] = proposeNested(n, GetField(prior, n.Name), config.GetAttr(n.Name))
	}
	return cty.ObjectVal(fields)
}

// wasConfigured reports whether the prior value of an optional nested attribute
// has a non-computed field. If so, the attribute was removed from the config.
func wasConfigured(a Attribute, prior cty.Value) (found bool) {
	if !a.Optional || a.Object == nil {
		return false
	}
	for _, element := range a.Object.ListObjects(prior) {
		a.Object.TransformAttributes(element.Value, func(field Attribute, v cty.Value) cty.Value {
			if !field.Computed && !v.IsNull() {
				found = true
			}
			return v
		})
	}
	return found
}

func proposeNested(n NestedBlock, prior, config cty.Value) cty.Value {
	switch {
	case !config.IsKnown():
		return config
	case !n.HasAttribute(func(a Attribute) bool { return a.Computed }) && config.IsWhollyKnown():
		return config
	case n.IsSingle():
		return proposeNewState(n.Block, prior, config)
	}
	unmatched := ListElements(prior)
	return n.TransformObjects(config, func(configElement Element) cty.Value {
		priorValue, inPrior := GetPath(prior, configElement.Step)
		if !inPrior && n.Nesting == NestingList { // OpenTofu 1.11 does this for a map too
			return configElement.Value
		}
		if !inPrior {
			priorValue = cty.NullVal(configElement.Value.Type())
		}
		if n.Nesting == NestingSet {
			// Set elements have no index, so they are matched by value.
			index := slices.IndexFunc(unmatched, func(e Element) bool { return isValidPriorForConfig(n.Block, e.Value, configElement.Value) })
			if index >= 0 {
				priorValue = unmatched[index].Value
				unmatched = slices.Delete(unmatched, index, index+1)
			}
		}
		return proposeNewState(n.Block, priorValue, configElement.Value)
	})
}

// isValidPriorForConfig reports whether each value in prior either equals the
// one in config or is computed. Like Terraform, it does not descend into sets,
// and it ignores nested objects that only config has.
func isValidPriorForConfig(schema *Block, prior, config cty.Value) bool {
	if prior.IsNull() || config.IsNull() {
		return prior.IsNull()
	}
	for _, a := range schema.Attributes {
		priorValue, value := prior.GetAttr(a.Name), GetField(config, a.Name)
		switch {
		case a.Object != nil:
			if !isValidNestedPriorForConfig(*a.Object, priorValue, value) {
				return false
			}
		case a.Computed && value.IsNull() && !a.Type.IsSetType():
		case !value.RawEquals(priorValue):
			return false
		}
	}
	return !slices.ContainsFunc(schema.Nested, func(n NestedBlock) bool {
		return !isValidNestedPriorForConfig(n, prior.GetAttr(n.Name), GetField(config, n.Name))
	})
}

func isValidNestedPriorForConfig(n NestedBlock, prior, config cty.Value) bool {
	switch {
	case n.Nesting == NestingSet:
		return prior.RawEquals(config)
	case n.IsSingle():
		return isValidPriorForConfig(n.Block, prior, config)
	}
	return !slices.ContainsFunc(ListElements(prior), func(priorElement Element) bool {
		configValue, inConfig := GetPath(config, priorElement.Step)
		return !inConfig || !isValidPriorForConfig(n.Block, priorElement.Value, configValue)
	})
}
