package fwequiv_test

import (
	"slices"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

func TestDecisions(t *testing.T) {
	t.Parallel()
	expect := func(prior, config, path, effect, source string) steps {
		return steps{step(prior, create), {Config: config, Check: func(t testing.TB, r plantest.Result) {
			if expected := (plantest.Decision{Path: path, Effect: effect, Source: source}); !slices.Contains(r.Decisions, expected) {
				t.Errorf("expected %v in %v", expected, r.Decisions)
			}
		}}}
	}
	duration := withX(optional(fwequiv.By(equiv.Duration)))
	standalone := duration
	standalone.isStandalone = true
	const byDuration = "fwequiv.By(equiv.Duration)"
	runCases(t, []planCase{
		{"suppressed", duration, expect(`x = "60s"`, `x = "1m"`, "x", "suppressed", byDuration)},
		{"without Attach", standalone, expect(`x = "60s"`, `x = "1m"`, "x", "suppressed", byDuration)},
		{"invalid", duration, expect(`x = "60s"`, `x = "soon"`, "x", "not suppressed: the value does not parse", byDuration)},
		{"unknown", duration, expect(`x = "60s"`, `x = unknown("2m")`, "x", "not suppressed: the value is unknown", byDuration)},
		{"preserved", withX(optional(fold), lowers("x")), expect(`x = "A"`, `x = "A"`, "x", "preserved", "fwequiv.By(equiv.FoldCase)")},
		{"a field", withX(listOf(attributes{"name": optional(fold)})), expect(`x = [{name = "a"}]`, `x = [{name = "A"}]`, "x.0.name", "suppressed", "fwequiv.By(equiv.FoldCase)")},
		{"order", withX(stringList(fwequiv.IgnoreOrder(fold))), expect(`x = ["a", "b"]`, `x = ["b", "a"]`, "x", "suppressed", "fwequiv.IgnoreOrder")},
		{"a condition", withX(optional(fwequiv.When(rule.IsSet("note"), fold))), expect(`x = "a"`, `x = "A"`, "x",
			"not suppressed: the condition is false", `fwequiv.When(IsSet("note"), fwequiv.By(equiv.FoldCase))`)},
		{"null", withX(optional(), fills("x", "")).withRules(nullEqualsEmpty), expect(``, ``, "x", "preserved", "fwequiv.NullEqualsEmpty")},
		{"recorded", withX(optional()).withRules(nullEqualsEmpty), expect(`x = ""`, ``, "x", "recorded", "fwequiv.NullEqualsEmpty")},
		{"replaced", withX(optional(fwequiv.RequiresReplace(fold))), expect(`x = "a"`, `x = "b"`, "x", "replaced", "fwequiv.RequiresReplace")},
		{"reset", withX(optionalComputed(fwequiv.ResetOnRemoval())), expect(`x = "a"`, ``, "x", "planned", "fwequiv.ResetOnRemoval")},
	})
}
