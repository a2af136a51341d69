package audit

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// hashPanicked is the code that hashFirstElement returns for a hash that panics.
const hashPanicked = -1

// hashFirstElement calls the hash of set for its first element in config, without a plan.
func (schemas sdkSchemas) hashFirstElement(set *generate.Node, config cty.Value) (code int) {
	s := schemas[set]
	if generate.Panics(func() { code = s.Set(schemas.readElement(set, s, generate.GetElements(set.Get(config))[0])) }) {
		return hashPanicked
	}
	return code
}

// readElement returns a new Go value for an element of s, in n, as d.Get would.
func (schemas sdkSchemas) readElement(n *generate.Node, s *schema.Schema, element cty.Value) any {
	if !n.IsBlock() {
		return schemas.readValue(n, sdkv2.GetElem(s), element)
	}
	fields := map[string]any{}
	for _, child := range n.Children {
		value := generate.GetAttribute(element, child.Name)
		if value.IsNull() {
			value = child.Default
		}
		fields[child.Name] = schemas.readValue(child, schemas[child], value)
	}
	return fields
}

func (schemas sdkSchemas) readValue(n *generate.Node, s *schema.Schema, value cty.Value) any {
	withDefaultHash := *s
	withDefaultHash.Set = nil // an inner hash is checked separately
	result := withDefaultHash.ZeroValue()
	switch {
	case value.IsNull():
		return result
	case !value.Type().IsTupleType():
		return toGoValue(applyStateFunc(s, value), n.Primitive)
	}
	for _, element := range generate.GetElements(value) {
		if set, ok := result.(*schema.Set); ok {
			set.Add(schemas.readElement(n, s, element))
		} else {
			result = append(result.([]any), schemas.readElement(n, s, element))
		}
	}
	return result
}

func (a *auditor) newHashCandidate(set, target *generate.Node, check Check, t testCase, reproduces func(testCase) bool) candidate {
	cause := fmt.Sprintf("the hash of %s in %s", set.Path, a.typeName)
	if a.sdk != nil {
		cause = locateFunction(a.sdk.sdkSchemas[set].Set, cause)
	}
	return candidate{Finding: Finding{Path: target.Path.String(), Check: check, Cause: cause, Fix: fixHash}, testCase: t, target: target, reproduces: reproduces}
}

// losesSetElement reports whether the create plan of t has fewer elements in set than its config.
func (a *auditor) losesSetElement(set *generate.Node, t testCase) bool {
	o := a.runAll(t)
	return o.Action == terraform.Create && countElements(set, o.After) < countElements(set, o.Config)
}

// confirmHashCollision searches for a plan in which the hash of set treats the first
// elements of the configs as one, and the SDK's default hash does not.
func (a *auditor) confirmHashCollision(set, target *generate.Node, check Check, configs [2]cty.Value, detail string) {
	collides := func(t testCase, withOtherHooks bool) bool {
		actual := a.planAttribute(set, t, nil, withOtherHooks)
		a.sdk.disabledHashes[set] = true
		control := a.planAttribute(set, t, nil, false)
		a.sdk.disabledHashes[set] = false
		switch {
		case !actual.OK || !control.OK:
			return false
		case t.before.IsNull():
			return countSetElements(actual.planned) < countSetElements(control.planned)
		}
		return generate.EqualIgnoringZero(actual.planned, actual.prior) && !generate.EqualIgnoringZero(control.planned, control.prior)
	}
	try := func(t testCase, description string) {
		if p := a.run(t, hookMode{}).Panic; p != nil && p.HookNode != nil {
			a.confirmPanic(set, "the set has this element", t, p)
		} else if collides(t, false) {
			c := a.newHashCandidate(set, target, check, t, func(t testCase) bool { return collides(t, false) && collides(t, true) })
			c.Detail = fmt.Sprintf("%s, so the plan is wrong when %s.", detail, description)
			a.confirm(c)
		}
	}
	try(newEditCase(configs[0], configs[1]), "one is edited into the other")
	if set.AllowsMultiple() {
		try(newCreateCase(set.AppendElement(configs[0], configs[1])), "both are created")
	}
}
