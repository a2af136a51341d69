package fwdifferential

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seedCount = flag.Uint64("seeds", 75, "the number of seeds")
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // the heap is small, so it would be collected very often
	m.Run()
}

const declaredName = "declared"

// declaration is an attribute with and without its helper.
type declaration struct {
	name            string
	plain, declared schema.Attribute
	rules           []rule.Rule
	// values holds groups of semantically equal expressions. The plain resource gets the first of a group.
	values [][]string
}

func listDeclarations() []declaration {
	foldCase, replace := fwequiv.By(equiv.FoldCase), stringModifiers["replace"]
	newString := func(modifiers ...planmodifier.String) schema.Attribute {
		return schema.StringAttribute{Optional: true, PlanModifiers: modifiers}
	}
	newList := func(modifiers ...planmodifier.List) schema.Attribute {
		return schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: modifiers}
	}
	newObjects := func(modifiers ...planmodifier.List) schema.Attribute {
		return schema.ListNestedAttribute{Optional: true, PlanModifiers: modifiers, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"key": newString(), "id": schema.StringAttribute{Computed: true},
		}}}
	}
	cases, exact := [][]string{{`"x"`, `"X"`}, {`"y"`, `"Y"`}}, [][]string{{`"x"`}, {`"y"`}}
	return []declaration{
		{"By", newString(), newString(foldCase), nil, cases},
		{"By with the framework's RequiresReplace", newString(replace), newString(replace, foldCase), nil, cases},
		{"RequiresReplace", newString(replace), newString(fwequiv.RequiresReplace(foldCase)), nil, cases},
		{"ReplaceIf", newString(replace), newString(foldCase), []rule.Rule{rule.ReplaceIf(rule.Always, declaredName)}, cases},
		{"NullEqualsEmpty", newString(), newString(), []rule.Rule{fwequiv.NullEqualsEmpty(declaredName)}, exact},
		{"IgnoreOrder", newList(), newList(fwequiv.IgnoreOrder(foldCase)), nil, [][]string{{`["x", "y"]`, `["Y", "x"]`}, {`["x"]`}}},
		{"Key", newObjects(), newObjects(fwequiv.IgnoreOrder(fwequiv.Key("key"))), nil, [][]string{
			{`[{key = "x"}, {key = "y"}]`, `[{key = "y"}, {key = "x"}]`}, {`[{key = "z"}]`},
		}},
	}
}

type scenario struct {
	fields      []field
	declaration *declaration // nil if nothing is declared
	steps       []scenarioStep
}

type scenarioStep struct {
	config                     string
	plainValue, declaredValue  string
	isImport                   bool
	driftedField, driftedValue string
}

func generateScenario(seed uint64, hasDeclaration bool) scenario {
	random := rand.New(rand.NewPCG(seed, 0))
	s := scenario{fields: generateFields(random, 0, field{})}
	if hasDeclaration {
		s.declaration = new(choose(random, listDeclarations()...))
	}
	var values []configValue
	var group []string
	for i := range 4 {
		values = editObject(random, s.fields, values, choose(random, 3, 8, 1000))
		step := scenarioStep{config: formatBody(random, s.fields, values, choose(random, 8, 1000, 1000))}
		if hasDeclaration {
			if group == nil || random.IntN(5) == 0 {
				group = choose(random, s.declaration.values...)
			}
			step.plainValue, step.declaredValue = group[0], choose(random, group...)
		}
		if i > 0 {
			step.isImport = random.IntN(8) == 0
			step.driftedField = choose(random, "", "", "", "", "", "", "a0", "z0", "a1", "z1")
			step.driftedValue = choose(random, driftedValue, "")
		}
		s.steps = append(s.steps, step)
	}
	return s
}

// run returns a description of each step that ran, and whether the last one failed.
func (s scenario) run(ctx context.Context, isAttached bool) (descriptions []string, actions []plantest.Action, hasFailed bool) {
	object := buildObject(s.fields)
	object.Attributes["id"] = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringModifiers["useState"]}}
	var rules []rule.Rule
	switch {
	case s.declaration != nil && isAttached:
		object.Attributes[declaredName], rules = s.declaration.declared, s.declaration.rules
	case s.declaration != nil:
		object.Attributes[declaredName] = s.declaration.plain
	}
	fake := &fakeResource{Resource: fwtest.Stub(schema.Schema{Attributes: object.Attributes, Blocks: object.Blocks})}
	requestOffsets := []int{}
	c := plantest.Case{Engine: plantest.Builtin, Server6: fwtest.Server(func() resource.Resource {
		if isAttached {
			return fwequiv.Attach(fake, rules...)
		}
		return fake
	})}
	for _, step := range s.steps {
		c.Steps = append(c.Steps, step.build(isAttached, func() {
			requestOffsets = append(requestOffsets, len(fake.requests))
			if step.driftedField != "" {
				fake.drift(step.driftedField, step.driftedValue)
			}
		}))
	}
	results, err := plantest.Play(ctx, c)
	requestOffsets = append(requestOffsets, len(fake.requests))
	for i, result := range results {
		descriptions = append(descriptions, describeResult(result, fake.requests[requestOffsets[i]:requestOffsets[i+1]]))
		actions = append(actions, result.Action)
	}
	if len(results) == 0 {
		panic(err)
	}
	return descriptions, actions, err != nil
}

func (step scenarioStep) build(isAttached bool, start func()) plantest.Step {
	built := plantest.Step{Config: step.config, Drift: start}
	if value := map[bool]string{false: step.plainValue, true: step.declaredValue}[isAttached]; value != "" {
		built.Config += declaredName + " = " + value
	}
	if step.isImport {
		built.Import = "server"
	}
	return built
}

func describeResult(result plantest.Result, requests []string) string {
	formatObject := func(object cty.Value) string {
		if object == cty.NilVal || object.IsNull() {
			return "null"
		}
		attributes := object.AsValueMap()
		delete(attributes, declaredName)
		return cty.ObjectVal(attributes).GoString()
	}

	return fmt.Sprintf("action: %s\nreplacing: %v\nplanned: %s\nrequests: %s\nstate: %s\nfailed: %t", result.Action, result.ForcesReplacement,
		formatObject(result.Planned), strings.Join(requests, "\n"), formatObject(result.State), result.Err != nil)
}

func (s scenario) String() string {
	var formatted strings.Builder
	formatted.WriteString(formatFields(s.fields, ""))
	if s.declaration != nil {
		fmt.Fprintf(&formatted, "%s: %s\n", declaredName, s.declaration.name)
	}
	for i, step := range s.steps {
		fmt.Fprintf(&formatted, "--- step %d, import: %t, drift: %q to %q\n%s\n", i, step.isImport, step.driftedField, step.driftedValue, step.build(true, nil).Config)
	}
	return formatted.String()
}

// replacesWithoutAttach reports whether the plain resource is replaced if its config has the same edit at stepIndex.
func (s scenario) replacesWithoutAttach(ctx context.Context, stepIndex int) bool {
	s.steps = slices.Clone(s.steps)
	for i := range s.steps {
		s.steps[i].plainValue = s.steps[i].declaredValue
	}
	_, actions, _ := s.run(ctx, false)
	return stepIndex < len(actions) && actions[stepIndex] == plantest.ActionReplace
}

func TestAttach_NoDeclaration_ChangesNothing(t *testing.T) { compareSeeds(t, false) }

func TestAttach_OneDeclaration_ChangesNoOtherAttribute(t *testing.T) { compareSeeds(t, true) }

func compareSeeds(t *testing.T, hasDeclaration bool) {
	var failedSeeds []uint64
	actionCounts, repairCount, unwithdrawnCount := map[plantest.Action]int{}, 0, 0
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		s := generateScenario(seed, hasDeclaration)
		expected, actions, hasPlainFailed := s.run(t.Context(), false)
		actual, attachedActions, _ := s.run(t.Context(), true)
		for _, action := range actions {
			actionCounts[cmp.Or(action, "error")]++
		}
		if slices.Equal(expected, actual) {
			continue
		}
		step := 0
		for step < min(len(expected), len(actual)) && expected[step] == actual[step] {
			step++
		}
		// A repair changes only a step that fails without Attach.
		if hasPlainFailed && step >= len(expected)-1 && containsRepairable(s.fields, false) {
			repairCount++
			continue
		}
		// The framework requests this replacement for the edit, before Attach suppresses it.
		// Terraform drops it only if the object keeps its prior value, which the forced change prevents.
		isReplaced := step < len(attachedActions) && attachedActions[step] == plantest.ActionReplace
		if hasDeclaration && isReplaced && containsForcedChange(s.fields, false) && s.replacesWithoutAttach(t.Context(), step) {
			unwithdrawnCount++
			continue
		}
		failedSeeds = append(failedSeeds, seed)
		if len(failedSeeds) <= 3 {
			t.Errorf("-seed %d -seeds 1: step %d differs (-plain +attached):\n%s\n%s", seed, step, gocmp.Diff(expected[min(step, len(expected)-1)], actual[min(step, len(actual)-1)]), s)
		}
	}
	t.Logf("%d runs; plans: %v; repairs: %d; replacements that cannot be withdrawn: %d; seeds that differ: %v", *seedCount, actionCounts, repairCount, unwithdrawnCount, failedSeeds)
}
