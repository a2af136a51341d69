package sdkdifferential

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seedCount = flag.Uint64("seeds", 60, "the number of seeds")
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // the heap is small, so it would be collected very often
	m.Run()
}

const declaredName = "declared"

// declaration is an attribute with and without its helper.
type declaration struct {
	name            string
	plain, declared *schema.Schema
	rules           []customizediff.Rule
	// configs contains groups of semantically equal configs. The plain resource gets the first of a group.
	configs [][]string
}

var declarations = func() []declaration {
	foldCase, ignoreOrder := st.Suppress(diffsuppress.FoldCase), st.Suppress(diffsuppress.IgnoreOrder)
	newBlocks := func(options ...st.Option) *schema.Schema {
		return st.Blocks(st.Fields{"key": st.String(st.Required, st.ForceNew)}, options...)
	}
	stringConfigs := [][]string{{`declared = "x"`, `declared = "X"`}, {`declared = "y"`, `declared = "Y"`}}
	listConfigs := [][]string{{`declared = ["x", "y"]`, `declared = ["y", "x"]`}, {`declared = ["x"]`}}
	setConfigs := [][]string{{`declared = ["x", "y"]`, `declared = ["Y", "x"]`}, {`declared = ["x"]`}}
	const x, y = `declared { key = "x" }; `, `declared { key = "y" }; `
	return []declaration{
		{"FoldCase", st.String(), st.String(foldCase), nil, stringConfigs},
		{"FoldCase with ForceNew", st.String(st.ForceNew), st.String(st.ForceNew, foldCase), nil, stringConfigs},
		{"ForceNewIf", st.String(st.ForceNew), st.String(foldCase), []customizediff.Rule{customizediff.ForceNewIf(customizediff.Always, declaredName)}, stringConfigs},
		{"IgnoreOrder", st.Strings(), st.Strings(ignoreOrder), nil, listConfigs},
		{"FoldCase on a set", st.Strings(st.AsSet), st.Strings(st.AsSet, foldCase), nil, setConfigs},
		{"ForceNew in unordered blocks", newBlocks(), newBlocks(ignoreOrder), nil, [][]string{{x + y, y + x}, {`declared { key = "z" }`}}},
	}
}()

type scenario struct {
	fields      []field
	declaration *declaration // nil if nothing is declared
	// customizeAction is what the custom CustomizeDiff does. It is empty if there is none.
	customizeAction   string
	isLazy, skipsRead bool
	steps             []scenarioStep
}

type scenarioStep struct {
	config string
	// values contains what config has for each field.
	values                      []configValue
	plainConfig, declaredConfig string
	isImport, hasDrift          bool
}

func generateScenario(seed uint64, hasDeclaration bool) scenario {
	random := rand.New(rand.NewPCG(seed, 0))
	s := scenario{fields: generateFields(random, 0), isLazy: random.IntN(4) == 0, skipsRead: random.IntN(5) == 0}
	if random.IntN(3) == 0 {
		s.customizeAction = choose(random, "Clear", "ForceNew", "SetNew", "SetNewComputed")
	}
	var values []configValue
	for i := range 4 {
		values = editBody(random, s.fields, values, choose(random, 2, 4, 1000))
		step := scenarioStep{values: values, config: formatBody(random, s.fields, values, choose(random, 4, 1000, 1000))}
		if i > 0 {
			step.isImport, step.hasDrift = random.IntN(8) == 0, random.IntN(6) == 0
		}
		s.steps = append(s.steps, step)
	}
	if hasDeclaration {
		s.addDeclaration(random)
	}
	return s
}

func (s *scenario) addDeclaration(random *rand.Rand) {
	s.declaration = new(choose(random, declarations...))
	var group []string
	for i := range s.steps {
		if group == nil || random.IntN(5) == 0 {
			group = choose(random, s.declaration.configs...)
		}
		s.steps[i].plainConfig, s.steps[i].declaredConfig = group[0], choose(random, group...)
	}
}

func (s scenario) String() string {
	var description strings.Builder
	fmt.Fprintf(&description, "%q\nCustomizeDiff: %q, SchemaFunc: %t, skips Read: %t\n", s.fields, s.customizeAction, s.isLazy, s.skipsRead)
	if s.declaration != nil {
		fmt.Fprintln(&description, "declaration:", s.declaration.name)
	}
	for i, step := range s.steps {
		config := strings.ReplaceAll(step.config+step.declaredConfig, "\n", "; ")
		fmt.Fprintf(&description, "step %d (import: %t, drift: %t): %s\n", i, step.isImport, step.hasDrift, config)
	}
	return description.String()
}

func (s scenario) newResource(api *fakeAPI, isAttached bool) *schema.Resource {
	r := api.newResource()
	r.CustomizeDiff = newCustomizeDiff(s.customizeAction, s.fields[0], s.fields[len(s.fields)-1])
	var rules []customizediff.Rule
	switch {
	case s.declaration != nil && isAttached:
		r.Schema[declaredName], rules = new(*s.declaration.declared), s.declaration.rules
	case s.declaration != nil:
		r.Schema[declaredName] = new(*s.declaration.plain)
	}
	if fields := r.Schema; s.isLazy {
		r.Schema, r.SchemaFunc = nil, func() st.Fields { return fields }
	}
	if isAttached {
		customizediff.Attach(r, rules...)
	}
	return r
}

// observation is what happened in one step.
type observation struct {
	plantest.Result
	*stepCalls
}

func (s scenario) run(ctx context.Context, isAttached bool) ([]observation, error) {
	api := &fakeAPI{fields: s.fields, skipsRead: s.skipsRead}
	c := plantest.Case{Engine: plantest.Builtin, Resource: s.newResource(api, isAttached)}
	for _, step := range s.steps {
		built := plantest.Step{Config: step.config + st.HCL(step.plainConfig) + "\n", Drift: func() {
			api.startStep()
			if f := s.fields[0]; step.hasDrift {
				api.remote[f.name] = driftValue(f, api.remote[f.name])
			}
		}}
		if isAttached {
			built.Config = step.config + st.HCL(step.declaredConfig) + "\n"
		}
		if step.isImport {
			built.Import = "id-1"
		}
		c.Steps = append(c.Steps, built)
	}
	results, err := plantest.Play(ctx, c)
	if len(results) == 0 || len(results) != len(api.steps) {
		return nil, fmt.Errorf("got %d results for %d steps: %w", len(results), len(api.steps), err)
	}
	observations := make([]observation, len(results))
	for i, result := range results {
		observations[i] = observation{result, api.steps[i]}
	}
	return observations, nil
}

// listAspects returns what is compared for the attribute name.
func (o observation) listAspects(name string) []string {
	isForcing := func(path string) bool { return strings.HasPrefix(path, name) }
	return []string{
		"prior: " + formatAttribute(o.Prior, name),
		"planned: " + formatAttribute(o.Planned, name),
		"state: " + formatAttribute(o.State, name),
		fmt.Sprint("input: ", formatValue(o.inputs[name]), ", HasChange: ", o.isChanged[name]),
		fmt.Sprint("forces replacement: ", slices.DeleteFunc(slices.Clone(o.ForcesReplacement), func(path string) bool { return !isForcing(path) })),
	}
}

func (o observation) describeOutcome() string {
	return fmt.Sprintf("action: %s, calls: %s, error: %s", o.Action, o.names, o.getErrorSummary())
}

// getErrorSummary returns the error without the plan or the stack that follows it.
func (o observation) getErrorSummary() string {
	if o.Err == nil {
		return ""
	}
	summary, _, _ := strings.Cut(o.Err.Error(), "\n")
	return summary
}

// compareStep returns the repairs that it finds, and an error if they do not explain every difference.
func (s scenario) compareStep(step scenarioStep, plain, attached observation) (repairs []repair, err error) {
	// The SDK panics when it reads some sets. Attach may read one earlier, or need not read it.
	if strings.Contains(plain.getErrorSummary(), "panicked: missing field in set") {
		return nil, nil
	}
	var descriptions []string
	hasOnlyAttachedPlan := plain.Action == "" && attached.Action != ""
	hasOtherCalls, isExplained := hasOnlyAttachedPlan || !slices.Equal(plain.names, attached.names), true
	for i, f := range s.fields {
		plainAspects, attachedAspects := plain.listAspects(f.name), attached.listAspects(f.name)
		isEqual := slices.Equal(plainAspects, attachedAspects)
		if isEqual && plain.describeOutcome() == attached.describeOutcome() {
			continue
		}
		descriptions = append(descriptions, fmt.Sprintf("%s without Attach:\n  %s\nwith Attach:\n  %s",
			f.name, strings.Join(plainAspects, "\n  "), strings.Join(attachedAspects, "\n  ")))
		found := difference{f, step.values[i], plain, attached}.findRepair()
		switch {
		case found != "":
			repairs = append(repairs, found)
		case !isEqual && !hasOtherCalls:
			// With other calls, as for another action, every attribute has another input.
			isExplained = false
		}
	}
	if isExplained && isOutcomeAllowed(repairs, plain, attached) {
		return repairs, nil
	}
	return repairs, fmt.Errorf("without Attach: %s\nwith Attach: %s\n%s", plain.describeOutcome(), attached.describeOutcome(), strings.Join(descriptions, "\n"))
}

// compareRuns compares each step up to the first repair, after which the two runs have different states.
func (s scenario) compareRuns(ctx context.Context, plain, attached []observation, counts map[string]int) error {
	for i := range min(len(plain), len(attached)) {
		counts[cmp.Or(string(plain[i].Action), "no plan")]++
		repairs, err := s.compareStep(s.steps[i], plain[i], attached[i])
		if err != nil && repairs != nil && s.isMaskedFault(ctx, i, plain[i], attached[i]) {
			counts["fault of the SDK that a repair uncovers"]++
			return nil
		}
		if err != nil {
			return fmt.Errorf("step %d differs: %w", i, err)
		}
		for _, found := range repairs {
			counts[string(found)]++
		}
		if repairs != nil {
			return errors.Join(s.checkEditsArePlanned(ctx, attached, i+1), checkNoNewReplacement(plain, attached, i+1))
		}
	}
	return nil
}

func (s scenario) runAndCompare(ctx context.Context, counts map[string]int) error {
	plain, plainErr := s.run(ctx, false)
	attached, attachedErr := s.run(ctx, true)
	return errors.Join(plainErr, attachedErr, s.compareRuns(ctx, plain, attached, counts))
}

// isNondeterministic reports whether the SDK by itself gives several results. It
// does if two elements of a set's diff have one hash code, as it reads them in map order.
func (s scenario) isNondeterministic(ctx context.Context) bool {
	descriptions := make(map[string]bool)
	for range 40 {
		observations, _ := s.run(ctx, false)
		var description []string
		for _, o := range observations {
			description = append(description, o.getErrorSummary())
			for _, f := range s.fields {
				description = append(description, o.listAspects(f.name)...)
			}
		}
		descriptions[strings.Join(description, "\n")] = true
	}
	return len(descriptions) > 1
}

func runSeeds(t *testing.T, hasDeclaration bool) {
	counts := make(map[string]int)
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		s := generateScenario(seed, hasDeclaration)
		switch err := s.runAndCompare(t.Context(), counts); {
		case err == nil:
		case s.isNondeterministic(t.Context()):
			counts["nondeterministic without Attach"]++
		default:
			t.Errorf("seed %d:\n%s%v", seed, s, err)
		}
	}
	t.Logf("%d seeds; steps by action and by repair: %v", *seedCount, counts)
}

func TestNoDeclaration_SameBehavior(t *testing.T) {
	t.Parallel()
	runSeeds(t, false)
}

func TestOneDeclaration_OtherAttributesUnaffected(t *testing.T) {
	t.Parallel()
	runSeeds(t, true)
}
