package plantest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
)

// Decision records what one of this library's helpers or rules did in a plan.
// It contains no attribute value and no key of a sensitive map.
type Decision struct {
	// Path is the attribute, such as disk.0.size.
	Path string
	// Effect is "suppressed", "preserved", "replaced" or "planned". It is "recorded"
	// for a semantically equal value that the plan shows anyway, so that state has
	// it. For any other diff that a helper left, it is "not suppressed: " and the reason.
	Effect string
	// Source reads like the declaration, such as diffsuppress.TrimSpace or
	// ForceNewOn(Decreased).
	Source string
}

// takeDecisions returns the decisions that were reported since its last call,
// sorted and without duplicates. Their order and number in the provider depend
// on map iteration and on how often the engine and the SDK repeat a plan.
func (r *runner) takeDecisions() []Decision {
	var decisions []Decision
	for _, record := range r.interceptor.TakeDecisions() {
		// The provider does not know what the config or the state marks as sensitive.
		if path, err := attrpath.Parse(record.Path); err == nil {
			if redacted := redactPath(r.redactedSchema, path); len(redacted) < len(path) {
				record.Path = redacted.String()
			}
		}
		decisions = append(decisions, Decision{Path: record.Path, Effect: record.Effect, Source: record.Source})
	}
	slices.SortFunc(decisions, func(a, b Decision) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Effect, b.Effect), cmp.Compare(a.Source, b.Source))
	})
	return slices.Compact(decisions)
}

// formatPlan returns the printed plan of r with its decisions below it.
func (r Result) formatPlan() string {
	var b strings.Builder
	b.WriteString(r.Plan)
	if len(r.Decisions) > 0 {
		b.WriteString("\nDecisions:\n")
	}
	for _, d := range r.Decisions {
		fmt.Fprintf(&b, "  %s: %s (%s)\n", cmp.Or(d.Path, "the resource"), d.Effect, d.Source)
	}
	return strings.Trim(b.String(), "\n")
}

func init() { decision.ExpectRecorders() }
