package compare

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// pairFunc returns the two representations to change n between.
type pairFunc func(n *generate.Node) generate.Pair

// probeRepresentations changes the strings in config in ways that a provider may
// suppress: case, whitespace, JSON layout and so on. A test case for each string and
// pair would dominate the run, so each pair is first screened on all strings at once.
func (c *comparer) probeRepresentations(config cty.Value, nodes []*generate.Node) {
	nodes = slices.DeleteFunc(nodes, func(n *generate.Node) bool { return !c.markSeen("representations: " + n.Key) })
	var pairFuncs []pairFunc
	for i := range generate.ListCaseAndWhitespacePairs(cty.StringVal("")) {
		pairFuncs = append(pairFuncs, func(n *generate.Node) generate.Pair {
			return generate.ListCaseAndWhitespacePairs(getFirstPrimitive(n.Get(config), n))[i]
		})
	}
	for _, pair := range generate.EquivalentStrings {
		pairFuncs = append(pairFuncs, func(*generate.Node) generate.Pair { return pair })
	}
	for _, getPair := range pairFuncs {
		for _, n := range c.screenRepresentation(config, nodes, getPair) {
			pair := getPair(n)
			c.runTestCase(testCase{
				before: n.SetPrimitive(config, pair.A), after: n.SetPrimitive(config, pair.B), target: n,
				description: "the value changes from " + generate.FormatPrimitive(pair.A) + " to " + generate.FormatPrimitive(pair.B),
			})
		}
	}
}

// getFirstPrimitive returns value if it is a string, and otherwise the first valid value of n.
func getFirstPrimitive(value cty.Value, n *generate.Node) cty.Value {
	if value.Type() == cty.String {
		return value
	}
	return n.ListValues()[0]
}

// screenRepresentation changes all nodes at once, and returns those that the versions may treat differently.
func (c *comparer) screenRepresentation(config cty.Value, nodes []*generate.Node, getPair pairFunc) []*generate.Node {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *generate.Node) bool { return getPair(n).A.RawEquals(getPair(n).B) })
	var before, after cty.Value
	for previousCount := -1; len(nodes) != previousCount && len(nodes) > 0; {
		previousCount, before, after = len(nodes), config, config
		for _, n := range nodes {
			before, after = n.SetPrimitive(before, getPair(n).A), n.SetPrimitive(after, getPair(n).B)
		}
		errs := c.old.Plan(generate.Request{Config: before, SkipPlan: true}).Errors
		if len(errs) == 0 {
			errs = c.old.Plan(generate.Request{Config: after, SkipPlan: true}).Errors
		}
		nodes = slices.DeleteFunc(nodes, func(n *generate.Node) bool { return c.isRejectedByOld(n, getPair(n), errs) })
	}
	if len(nodes) < 2 {
		return nodes
	}
	o := c.observeScreen(c.getPriorState(config), testCase{before: before, after: after, target: c.root})
	// One argument's failure or replacement hides what happens to the others.
	if !o.old.OK || !o.new.OK || o.old.Action != o.new.Action {
		middle := len(nodes) / 2
		return slices.Concat(c.screenRepresentation(config, nodes[:middle], getPair), c.screenRepresentation(config, nodes[middle:], getPair))
	}
	return slices.DeleteFunc(nodes, func(n *generate.Node) bool {
		return o.old.PreservesPrior(n) == o.new.PreservesPrior(c.counterparts[n]) && c.forcesReplacement(o.old, n) == c.forcesReplacement(o.new, n)
	})
}

// observeScreen is observe with half the requests. It assumes that the state of t
// is as stable as similar, a state that differs only in its strings.
func (c *comparer) observeScreen(similar *priorState, t testCase) observation {
	if similar.newPlan.Action != terraform.NoChange {
		return c.observe(t)
	}
	o := observation{testCase: t}
	created := c.oldGenerator.PlanCreate(t.before)
	if !created.OK {
		return o
	}
	state := c.generator.BuildState(created, similar.options)
	o.old = c.plan(c.old, generate.Request{Config: t.after, State: state})
	if upgraded := c.upgrade(c.new, state); o.old.OK && upgraded.OK {
		o.new = c.plan(c.new, generate.Request{Config: t.after, Prior: &upgraded.Prior, SkipValidation: true})
	}
	return o
}

// isRejectedByOld reports whether one of errs, from the old version's validation, is about the values p of n.
func (c *comparer) isRejectedByOld(n *generate.Node, p generate.Pair, errs []generate.Diagnostic) bool {
	return slices.ContainsFunc(errs, func(d generate.Diagnostic) bool {
		if d.Node == n {
			return true
		}
		// The path may be empty or truncated at a set, so n is validated by itself.
		if d.Node.IsBlock() && d.Node.Contains(n) {
			return c.old.ValidatePrimitive(n, p.A) != nil || c.old.ValidatePrimitive(n, p.B) != nil
		}
		return false
	})
}
