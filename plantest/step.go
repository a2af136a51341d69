package plantest

import (
	"context"
	"fmt"
	"strings"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfschemakit/tfschemakit/plantest/internal/clifile"
	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
	"github.com/tfschemakit/tfschemakit/plantest/internal/render"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// runner runs steps in the same way on any engine.
type runner struct {
	testedResource
	provider      *config.Body
	driver        driver
	stateFromStep bool // the state was set by a step, and not written by an apply
	warn          func(string)
	convertValue  func(cty.Value) sdkcty.Value
}

// stepPlan is the plan that a step's Result shows.
type stepPlan struct {
	terraform.Change
	decisions []Decision
	destroy   bool // the plan is in destroy mode
}

// unexpectedOutcomeError reports a step that did not meet Step.Want.
type unexpectedOutcomeError struct {
	expected   Outcome
	actual     string
	result     Result
	panicStack string
}

func (e *unexpectedOutcomeError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("want %s, got %s\n\n%s\n\n%s", e.expected, e.actual, e.result.formatPlan(), e.panicStack))
}

func (r *runner) runStep(ctx context.Context, s Step) (Result, error) {
	warning, err := r.prepareState(ctx, s)
	if err != nil {
		return Result{}, err
	}
	plan, stepErr := r.plan(ctx, s)
	planAllowed := stepErr == nil && s.Want.allowsPlan(r.resource.Schema, plan.Change)
	applies := planAllowed && !s.PlanOnly
	if applies {
		stepErr = r.apply(ctx, plan)
	}
	state := plan.Before
	if applies || stepErr != nil {
		if state, err = r.readState(); err != nil {
			return Result{}, err
		}
	}

	captured := r.interceptor.TakeCaptured()
	result := r.newResult(plan)
	result.State, result.Err, result.ErrPath, result.Warnings = r.convertValue(state), stepErr, captured.ErrorPath, captured.Warnings
	if warning != "" {
		r.warn(warning)
		result.Warnings = append([]string{warning}, result.Warnings...)
	}
	switch {
	case stepErr == nil && planAllowed && !s.Want.fails:
		return result, nil
	case stepErr == nil:
		return result, &unexpectedOutcomeError{expected: s.Want, actual: summarizeChange(r.redactedSchema, plan.Change), result: result}
	case s.Want.allowsError(stepErr, captured.PanicStack != ""):
		return result, nil
	}
	actual := "an error"
	if captured.ErrorPath != "" {
		actual += " at " + captured.ErrorPath
	}
	actual += ": " + stepErr.Error()
	if result.Plan != "" {
		actual += "\n\nThe step's plan was:"
	}
	return result, &unexpectedOutcomeError{s.Want, actual, result, captured.PanicStack}
}

// prepareState calls s.Drift and stores the state that s specifies.
func (r *runner) prepareState(ctx context.Context, s Step) (warning string, err error) {
	if err := s.validatePriorFields(); err != nil {
		return "", err
	}
	if s.Drift != nil {
		s.Drift()
	}
	stored, warning, err := r.buildPriorState(ctx, s)
	if err != nil {
		return "", err
	}
	if !stored.Exists() && !s.imports() {
		return "", nil
	}
	r.stateFromStep = true
	return warning, r.driver.setState(stored)
}

// parseConfig parses a config of the resource, and redacts what it marks as sensitive.
func (r *runner) parseConfig(name, source string) (*config.Body, error) {
	body, err := config.Parse(name, source)
	if err != nil {
		return nil, err
	}
	if body.Label != "" && body.Label != r.resource.Type && !r.anyLabel {
		return nil, fmt.Errorf("%s is a block of type %s, but the case is about %s", name, body.Label, r.resource.Type)
	}
	r.redactedSchema.MarkSensitive(body.Sensitive...)
	return body, nil
}

func (r *runner) plan(ctx context.Context, s Step) (stepPlan, error) {
	plan := stepPlan{Change: terraform.Change{Before: r.resource.Null(), After: r.resource.Null()}}
	body, err := r.parseConfig("Config", s.Config)
	if err == nil {
		err = r.driver.setConfig(body)
	}
	if err != nil {
		return plan, fmt.Errorf("plan: %w", err)
	}
	if s.imports() {
		if err := r.importObject(ctx, s); err != nil {
			return plan, fmt.Errorf("import: %w", err)
		}
	}
	plan.destroy = s.Destroy || body.Disabled
	r.interceptor.TakeDecisions() // discards those of earlier commands
	change, err := r.driver.plan(ctx, !s.PlanOnly, plan.destroy)
	// Destroy mode begins with a normal plan, which the result does not show.
	if !plan.destroy {
		plan.decisions = r.takeDecisions()
	}
	if err != nil {
		return plan, fmt.Errorf("plan: %w", err)
	}
	// Terraform plans an update to record that a value is sensitive. A state
	// from a step is not expected to have that record.
	if r.stateFromStep && change.Action == terraform.Update && terraform.IsKnownEqual(change.Before, change.After) {
		change.Action = terraform.NoChange
	}
	plan.Change = change
	return plan, nil
}

func (r *runner) apply(ctx context.Context, plan stepPlan) error {
	if err := r.driver.apply(ctx); err != nil {
		return fmt.Errorf("apply: %w", err)
	}
	r.stateFromStep = false
	if plan.destroy {
		return nil
	}
	r.interceptor.TakeDecisions() // discards those of the apply
	change, err := r.driver.planAgain(ctx)
	if err != nil {
		return fmt.Errorf("plan after apply: %w", err)
	}
	if change.Action != terraform.NoChange {
		result := r.newResult(stepPlan{Change: change, decisions: r.takeDecisions()})
		return fmt.Errorf("perpetual diff: the plan after apply is not empty, but %s\n\n%s", summarizeChange(r.redactedSchema, change), result.formatPlan())
	}
	return nil
}

// readState returns null for a state that the provider has not upgraded yet.
func (r *runner) readState() (cty.Value, error) {
	stored, err := r.driver.state()
	if err != nil || stored.JSON == nil || stored.Version != r.resource.Version {
		return r.resource.Null(), err
	}
	if value, err := ctyjson.Unmarshal(stored.JSON, r.resource.Schema.Type); err == nil {
		return value, nil
	}
	return r.resource.Null(), nil
}

func (r *runner) newResult(plan stepPlan) Result {
	result := Result{
		Action: Action(plan.Action), Prior: r.convertValue(plan.Before), Planned: r.convertValue(plan.After),
		ForcesReplacement: formatPaths(plan.RequiresReplace), Decisions: plan.decisions,
	}
	if plan.Action == "" {
		return result
	}
	result.Plan = render.Plan(r.resource.Type, clifile.Name, r.redactedSchema, plan.Change)
	for _, d := range plan.Differences() {
		result.Changed = append(result.Changed, d.Path.String())
	}
	return result
}
