package sdkdifferential

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"

	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// After a repair the two runs have different states, so the checks in this file are one-sided.

// checkNoNewReplacement verifies, from firstStep on, that Attach replaces only where the plain SDK does.
func checkNoNewReplacement(plain, attached []observation, firstStep int) error {
	for i := firstStep; i < min(len(plain), len(attached)); i++ {
		if attached[i].Action == plantest.ActionReplace && plain[i].Action != plantest.ActionReplace && plain[i].Err == nil {
			return fmt.Errorf("step %d replaces only with Attach:\n%s", i, attached[i].Plan)
		}
	}
	return nil
}

// isMaskedFault reports whether the perpetual diff of step i with Attach is
// the SDK's own, which the plain run avoids only through a fault that Attach repairs.
func (s scenario) isMaskedFault(ctx context.Context, i int, plain, attached observation) bool {
	if plain.Err != nil || !strings.HasPrefix(attached.getErrorSummary(), "perpetual diff") {
		return false
	}
	if plain.Action == plantest.ActionReplace && attached.Action == plantest.ActionUpdate {
		// A needless replacement has avoided a faulty update.
		s.fields = editFields(s.fields, func(f *field) { f.forceNew = false })
		updated, _ := s.run(ctx, false)
		return len(updated) == i+1 && strings.HasPrefix(updated[i].getErrorSummary(), attached.getErrorSummary())
	}
	// A corrupt input, which the API has returned, has made the next plan empty.
	for j, f := range s.fields {
		if f.isBlock() && isCorrupt(f, s.steps[i].values[j], plain.inputs[f.name]) && formatValue(plain.inputs[f.name]) != formatValue(attached.inputs[f.name]) {
			return formatAttribute(s.planWithoutAttach(ctx, attached.State, s.steps[i]), f.name) != formatAttribute(attached.State, f.name)
		}
	}
	return false
}

// isCorrupt reports whether the input of a CRUD function has an extra block, a digest or a value that config lacks.
func isCorrupt(f field, config configValue, input any) bool {
	f = editFields([]field{f}, func(f *field) { f.hash, f.suppressor = "", "" })[0]
	return len(listElements(input)) > len(config.blocks) || strings.Contains(formatValue(input), digestPrefix) || !implementsConfig(f, config, input)
}

// editFields returns a deep copy of fields, with edit applied to each.
func editFields(fields []field, edit func(*field)) []field {
	fields = slices.Clone(fields)
	for i := range fields {
		edit(&fields[i])
		fields[i].fields = editFields(fields[i].fields, edit)
	}
	return fields
}

// checkEditsArePlanned verifies, from firstStep on, that a top-level set which
// Attach leaves unchanged implements its config, or is unchanged without Attach too.
func (s scenario) checkEditsArePlanned(ctx context.Context, attached []observation, firstStep int) error {
	for i := firstStep; i < len(attached); i++ {
		for j, f := range s.fields {
			prior := formatAttribute(attached[i].Prior, f.name)
			switch {
			case f.kind != kindBlockSet, attached[i].Action == "", prior != formatAttribute(attached[i].Planned, f.name):
			case implementsConfig(f, s.steps[i].values[j], readAttribute(attached[i].Prior, f.name)):
			case prior != formatAttribute(s.planWithoutAttach(ctx, attached[i].Prior, s.steps[i]), f.name):
				return fmt.Errorf("step %d plans no change of %s from %s", i, f.name, prior)
			}
		}
	}
	return nil
}

// planWithoutAttach returns prior if the plan fails.
func (s scenario) planWithoutAttach(ctx context.Context, prior cty.Value, step scenarioStep) cty.Value {
	state, _ := ctyjson.Marshal(prior, prior.Type()) // a state has no unknown value
	config := step.config + st.HCL(step.plainConfig) + "\n"
	if s.declaration != nil {
		// prior may have another representation of the declared attribute.
		config += "lifecycle { ignore_changes = [" + declaredName + "] }\n"
	}
	results, err := plantest.Play(ctx, plantest.Case{
		Engine: plantest.Builtin, Resource: s.newResource(&fakeAPI{fields: s.fields, skipsRead: true}, false),
		Steps: []plantest.Step{{State: string(state), Config: config, PlanOnly: true}},
	})
	if err != nil {
		return prior
	}
	return results[0].Planned
}
