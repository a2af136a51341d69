package combined

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// Target is an SDK and an engine on which a [Scenario] runs.
type Target struct {
	IsFramework bool
	// UsesBlocks is false for nested attributes, which only the framework has.
	UsesBlocks bool
	Engine     plantest.Engine
}

// ScenarioReport is what happened in a scenario, which ends at its first error or failure.
type ScenarioReport struct {
	failure
	schema *ScenarioSchema
	steps  []*stepRecord
}

// RunScenario applies the steps of scenario to a provider that has the given declarations, and checks
// each against scenario.Schema. The two differ only in tests of the oracle.
func RunScenario(scenario *Scenario, declarations *ScenarioSchema, target Target) ScenarioReport {
	s := &scenario.Schema
	report, api := ScenarioReport{schema: s}, &scenarioAPI{schema: s}
	testCase, err := newScenarioCase(declarations, api, target)
	if err != nil {
		report.failure = newFailure(RefusedSchema, "%v", err)
		return report
	}
	var records []*stepRecord
	finishStep := func() {
		if len(records) > 0 {
			last := records[len(records)-1]
			last.remoteAfter, last.requests, api.requests = api.object, api.requests, nil
		}
	}
	for i, step := range scenario.Steps {
		step.Config = s.selectDeclared(step.Config)
		planStep := plantest.Step{Config: formatBody(s.nestMapKeys(step.Config), target.UsesBlocks) + "# not the previous configuration\n"}
		if i > 0 && step.IsImport {
			planStep.Import = scenarioID
		}
		planStep.Drift = func() {
			finishStep()
			if i > 0 && step.Drift != nil {
				api.applyDrift(s.selectDeclared(step.Drift))
			}
			api.defaultLabels = step.DefaultLabels
			records = append(records, &stepRecord{ScenarioStep: step, remoteBefore: api.object})
		}
		testCase.Steps = append(testCase.Steps, planStep)
	}
	results, err := plantest.Play(context.Background(), testCase)
	finishStep()
	for i, result := range results {
		r := records[i]
		r.result, r.prior, r.state = result, s.flatten(decodeState(result.Prior)), s.flatten(decodeState(result.State))
		// A plan that fails has no Prior.
		if result.Action == "" {
			r.prior = r.state
		}
		report.steps = append(report.steps, r)
		report.failure = scenarioOracle{s, target, r.DefaultLabels}.checkStep(r)
		if report.kind != "" || result.Err != nil {
			return report
		}
	}
	if err != nil {
		report.failure = newFailure(RefusedSchema, "%v", err)
	}
	return report
}

func newScenarioCase(s *ScenarioSchema, api *scenarioAPI, target Target) (testCase plantest.Case, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = fmt.Errorf("%v", recovered)
		}
	}()
	if target.IsFramework {
		return plantest.Case{Server6: newFrameworkServer(s, api, target.UsesBlocks), Engine: target.Engine}, nil
	}
	return plantest.Case{Resource: newSDKResource(s, api), Engine: target.Engine}, nil
}

// decodeState converts a wholly known value. It returns nil for null.
func decodeState(value cty.Value) (object Object) {
	text, err := ctyjson.Marshal(value, value.Type())
	if err == nil {
		err = json.Unmarshal(text, &object)
	}
	if err != nil {
		panic(err)
	}
	return object
}

// Outcomes returns the action of each step, or the error that it ended with.
func (r ScenarioReport) Outcomes() (outcomes []string) {
	for _, step := range r.steps {
		switch {
		case step.isRejected():
			outcomes = append(outcomes, "rejected")
		case step.inconsistency != noInconsistency:
			outcomes = append(outcomes, "apply failed: "+string(step.inconsistency))
		case step.result.Err != nil:
			outcomes = append(outcomes, "other error")
		default:
			outcomes = append(outcomes, string(step.result.Action))
		}
	}
	return outcomes
}

// String lists the declarations and the steps, and ends with the details of the last step.
func (r ScenarioReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n%s\n", r.kind, r.detail, r.schema)
	for i, step := range r.steps {
		fmt.Fprintf(&text, "step %d: %s, import %t\n  config   %s\n", i+1, step.result.Action, step.IsImport, expression(r.schema.nestMapKeys(step.Config)))
		if r.schema.HasDefaultLabels {
			fmt.Fprintf(&text, "  defaults %v\n", step.DefaultLabels)
		}
		if step.Drift != nil {
			fmt.Fprintf(&text, "  drift    %s\n", expression(step.remoteBefore))
		}
		if i == len(r.steps)-1 {
			fmt.Fprintf(&text, "  prior    %s\n  plan     %s\n  requests %v\n  error    %s\n",
				expression(step.prior), oneLine(step.result.Plan), step.requests, oneLine(step.getErrorText()))
		}
	}
	return text.String()
}

// ShrinkScenario reduces scenario, in place, for as long as it has the same kind of failure.
func ShrinkScenario(scenario *Scenario, target Target) ScenarioReport {
	s := &scenario.Schema
	best := RunScenario(scenario, s, target)
	shrink := &shrinker{stillFails: func() bool {
		report := RunScenario(scenario, s, target)
		if report.kind != best.kind {
			return false
		}
		best = report
		return true
	}}
	for shrink.hasShrunk = true; shrink.hasShrunk; {
		shrink.hasShrunk = false
		try(shrink, &scenario.Steps, scenario.Steps[:len(best.steps)], len(best.steps) < len(scenario.Steps))
		dropEach(shrink, &scenario.Steps, func(ScenarioStep) bool { return len(scenario.Steps) > 1 })
		shrinkSchema(shrink, scenario)
		for i := range scenario.Steps {
			step := &scenario.Steps[i]
			try(shrink, &step.Drift, nil, step.Drift != nil)
			try(shrink, &step.IsImport, false, step.IsImport)
			try(shrink, &step.Config, asObject(known(step.Config)), hasUnknown(step.Config))
			for _, element := range getElements(step.Config) {
				try(shrink, &scenario.Steps, removeElement(scenario.Steps, element), true)
			}
		}
	}
	return best
}

func shrinkSchema(shrink *shrinker, scenario *Scenario) {
	s := &scenario.Schema
	try(shrink, &s.SlugInput, nil, s.SlugInput != nil)
	for _, flag := range []*bool{&s.HasServerElement, &s.HasKeyAlias, &s.HasDefaultLabels, &s.FoldsLabels} {
		try(shrink, flag, false, *flag)
	}
	isOptional := func(a *Attribute) bool { return !a.IsRequired && a.Name != modeName && a != s.SlugInput }
	dropEach(shrink, &s.Attributes, isOptional)
	dropEach(shrink, &s.BlockAttributes, isOptional)
	for _, a := range slices.Concat(s.Attributes, s.BlockAttributes) {
		try(shrink, &a.Rule, NoRule, a.Rule != NoRule)
		try(shrink, &a.IsMapKey, false, a.IsMapKey)
	}
}

// removeElement returns steps without the block that has the id of element.
func removeElement(steps []ScenarioStep, element Object) []ScenarioStep {
	remove := func(config Object) Object {
		index := slices.Index(getElementIDs(config), getElementID(element))
		if index < 0 {
			return config
		}
		return with(config, usersName, without(asList(config[usersName]), index))
	}
	steps = slices.Clone(steps)
	for i, step := range steps {
		steps[i].Config, steps[i].Drift = remove(step.Config), remove(step.Drift)
	}
	return steps
}
