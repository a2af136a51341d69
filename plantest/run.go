package plantest

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
)

// Run runs the steps of c in order. It fails and stops the test at the first
// step that does not meet its Want, and prints that step's plan.
func Run(t testing.TB, c Case) {
	t.Helper()
	// Not t.Context, which is already cancelled when a cleanup function runs.
	err := c.runSteps(context.Background(), func(warning string) {
		t.Helper()
		t.Logf("warning: %s", warning)
	}, func(s Step, r Result) {
		t.Helper()
		if s.Check != nil {
			s.Check(t, r)
		}
	})
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Play is Run for programs that are not tests. It returns the result of each
// step that was begun, and an error where Run would fail the test. It does not
// call Step.Check.
func Play(ctx context.Context, c Case) ([]Result, error) {
	var results []Result
	err := c.runSteps(ctx, func(string) {}, func(_ Step, r Result) { results = append(results, r) })
	if unexpected := (*unexpectedOutcomeError)(nil); errors.As(err, &unexpected) {
		results = append(results, unexpected.result)
	}
	return results, err
}

// runSteps calls warn with each warning about the case itself, and passed after
// each step that meets its Want.
func (c Case) runSteps(ctx context.Context, warn func(string), passed func(Step, Result)) (err error) {
	if len(c.Steps) == 0 {
		return errors.New("the case has no steps")
	}
	filterSDKLogs()
	provider, err := config.ParseProvider("ProviderConfig", c.ProviderConfig)
	if err != nil {
		return err
	}
	r := runner{provider: provider, warn: warn}
	if r.testedResource, err = c.startResource(ctx); err != nil {
		return err
	}
	r.convertValue = newValueConverter(r.resource.Schema.Type)
	if r.driver, err = c.Engine.start(r.testedResource, provider); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.driver.close()) }()

	lastConfig := ""
	for i, s := range c.Steps {
		inheritsConfig := s.imports() || s.Drift != nil || s.Destroy
		if s.Config == "" && inheritsConfig {
			s.Config = lastConfig
		}
		lastConfig = s.Config
		result, err := r.runStep(ctx, s)
		if err != nil {
			return fmt.Errorf("step %d of %d: %w", i+1, len(c.Steps), err)
		}
		passed(s, result)
	}
	return nil
}
