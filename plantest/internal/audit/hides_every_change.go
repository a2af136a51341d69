package audit

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

const everyChangeDetail = "When one value is changed to another, the plan preserves the prior one. That was so for every value tried."

// checkHidesEveryChange reports a suppressor under which no change from one known value to another is planned.
func (a *auditor) checkHidesEveryChange(n *generate.Node, config cty.Value) {
	// preservesPrior reports whether t plans exactly what it would with the prior value in the config.
	preservesPrior := func(t testCase, spy *suppressorSpy, withOtherHooks bool) bool {
		actual := a.planAttribute(n, t, spy, withOtherHooks)
		unchanged := a.planAttribute(n, newEditCase(t.before, n.Set(t.after, n.Get(t.before))), nil, false)
		return actual.OK && unchanged.OK && generate.EqualIgnoringZero(actual.planned, unchanged.planned)
	}
	newSpy := func() *suppressorSpy { return &suppressorSpy{node: n, exemption: sdkv2.ExemptAnyChange} }
	cases := listValueChanges(n, config)
	if len(cases) == 0 || slices.ContainsFunc(cases, func(t testCase) bool { return !preservesPrior(t, newSpy(), false) }) {
		return
	}
	c := a.newSuppressorCandidate(n, HidesEveryChange, cases[0], func(t testCase) bool {
		return preservesPrior(t, newSpy(), true) && !preservesPrior(t, nil, false)
	})
	c.Detail, c.Fix = everyChangeDetail, adviseOnSuppressor(n, HidesEveryChange, false)
	a.confirm(c)
}

// listValueChanges returns changes of n in every format, in both directions, and
// beside different siblings. It returns none if no valid value is known.
func listValueChanges(n *generate.Node, config cty.Value) (cases []testCase) {
	pairs := n.ListDistinctPairs()
	if !n.HasValidValue() || len(pairs) == 0 {
		return nil
	}
	add := func(before, after cty.Value, p generate.Pair) {
		builder := generate.Builder{Target: n, Pair: p}
		first, second := builder.BuildValue(n, 2, 0), builder.BuildValue(n, 2, 1)
		cases = append(cases, newEditCase(n.Set(before, first), n.Set(after, second)), newEditCase(n.Set(before, second), n.Set(after, first)))
	}
	for _, p := range pairs {
		add(config, config, p)
	}
	others := listFullConfigs(n, config, 1)
	for i, full := range listFullConfigs(n, config, 0) {
		add(full, full, pairs[0])
		add(others[i], others[i], pairs[0])
		add(full, others[i], pairs[0])
	}
	return cases
}
