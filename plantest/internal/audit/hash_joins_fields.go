package audit

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// splits contains two ways to split each string.
var splits = [][2][2]string{{{"1", "123"}, {"11", "23"}}, {{"1", "12"}, {"11", "2"}}, {{"alpha", "bravo"}, {"alphab", "ravo"}}}

// joinCase is two fields, or two elements of one, that a hash may concatenate.
type joinCase struct {
	left, right *generate.Node
	// configs[i][j] has the left part of split i and the right part of split j.
	configs [2][2]cty.Value
}

func (j joinCase) getDetail() string {
	return fmt.Sprintf("The hash joins a value of %s and one of %s with no separator", j.left.Name, j.right.Name)
}

// listJoinCases returns a case for each ordered pair of sibling fields in set, and each split that they accept.
func (a *auditor) listJoinCases(set *generate.Node) (cases []joinCase) {
	for _, left := range set.ListLeaves() {
		if left == set || left.WriteOnly {
			continue
		}
		for _, right := range left.Parent.Children {
			if right.IsBlock() || !right.IsConfigurable() {
				continue
			}
			if right == left && !left.AllowsMultiple() {
				continue
			}
			for _, split := range splits {
				if c, ok := buildJoinCase(left, right, a.GetConfig(left), split); ok {
					cases = append(cases, c)
				}
			}
		}
	}
	return cases
}

func buildJoinCase(left, right *generate.Node, config cty.Value, split [2][2]string) (joinCase, bool) {
	c := joinCase{left: left, right: right}
	for i := range 2 {
		for j := range 2 {
			p := generate.Pair{A: parsePrimitive(left, split[i][0]), B: parsePrimitive(right, split[j][1])}
			switch {
			case p.A.IsNull() || p.B.IsNull():
				return c, false
			case left == right:
				c.configs[i][j] = left.Set(config, generate.Builder{Target: left, Pair: p}.BuildValue(left, 0, 0, 1))
			default:
				c.configs[i][j] = right.SetPrimitive(left.SetPrimitive(config, p.A), p.B)
			}
		}
	}
	return c, true
}

// parsePrimitive returns s as a valid string or integer of n, or null.
func parsePrimitive(n *generate.Node, s string) cty.Value {
	if n.Primitive != generate.String && n.Primitive != generate.Int {
		return generate.Null
	}
	value, err := convert.Convert(cty.StringVal(s), n.Primitive.Zero().Type())
	if err != nil || !n.Accepts(value) {
		return generate.Null
	}
	return value
}

// checkHashJoinsFields reports a hash that concatenates two values with no separator.
func (a *auditor) checkHashJoinsFields(set *generate.Node) {
	for _, c := range a.listJoinCases(set) {
		collides := func(config cty.Value) bool {
			return a.sdk.hashFirstElement(set, config) == a.sdk.hashFirstElement(set, c.configs[0][0])
		}
		// If half of the change collides too, the hash ignores or parses that field.
		if collides(c.configs[1][1]) && !collides(c.configs[0][1]) && !collides(c.configs[1][0]) {
			a.confirmHashCollision(set, set, HashJoinsFields, [2]cty.Value{c.configs[0][0], c.configs[1][1]}, c.getDetail())
		}
	}
}

// checkServerHashJoinsFields is checkHashJoinsFields for an SDKv2 resource behind
// a server. There a collision shows as a create plan with one element for two.
func (a *auditor) checkServerHashJoinsFields(arguments []*generate.Node) {
	const maxLeafCount = 12 // the cases are quadratic, and each plan is linear in the set
	if a.sdk != nil || !a.isLegacy() || a.ValidateOnly {
		return
	}
	for _, set := range arguments {
		if set.Kind == generate.Set && set.IsBlock() && set.MaxItems == 0 && a.HasValidConfig(set) && len(set.ListLeaves()) <= maxLeafCount {
			a.checkServerSetJoins(set)
		}
	}
}

func (a *auditor) checkServerSetJoins(set *generate.Node) {
	losesElement := func(t testCase) bool { return a.losesSetElement(set, t) }
	// One plan with the elements of every case clears a correct hash.
	cases, all := a.listJoinCases(set), a.GetConfig(set)
	cases = slices.DeleteFunc(cases, func(c joinCase) bool { return !a.HasValidConfig(c.left) || !a.HasValidConfig(c.right) })
	for _, c := range cases {
		all = set.AppendElement(set.AppendElement(all, c.configs[0][0]), c.configs[1][1])
	}
	if len(cases) == 0 || !losesElement(newCreateCase(all)) {
		return
	}
	for _, c := range cases {
		createWith := func(other cty.Value) testCase { return newCreateCase(set.AppendElement(c.configs[0][0], other)) }
		if losesElement(createWith(c.configs[1][1])) && !losesElement(createWith(c.configs[0][1])) && !losesElement(createWith(c.configs[1][0])) {
			found := a.newHashCandidate(set, set, HashJoinsFields, createWith(c.configs[1][1]), losesElement)
			found.Detail = c.getDetail() + ", so the plan is wrong when both are created."
			a.confirm(found)
			return
		}
	}
}
