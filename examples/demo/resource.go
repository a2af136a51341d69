package main

import (
	"context"
	"regexp"
	"strings"

	"github.com/tfschemakit/tfschemakit/plantest"
)

var verdicts = map[plantest.Action]string{
	plantest.ActionNoChange: "no changes",
	plantest.ActionCreate:   "create",
	plantest.ActionUpdate:   "update in place",
	plantest.ActionReplace:  "replace",
}

const everyApply = ", on every apply"

// playResource plays a story whose configuration is the body of one resource.
func playResource(ctx context.Context, s scene) (outcome, error) {
	// plantest stops at a plan that never comes clean, unless it is expected.
	// One that comes with the configuration unedited is there from the start.
	var first, second plantest.Outcome
	if strings.HasSuffix(s.want, everyApply) {
		second = plantest.Error("perpetual diff")
		if s.config.before() == s.config.after() {
			first = second
		}
	}
	results, err := plantest.Play(ctx, plantest.Case{
		Provider: s.provider(s.api),
		Engine:   s.engine,
		Steps: []plantest.Step{
			{Config: s.config.before(), Want: first},
			{Config: s.config.after(), Want: second},
		},
	})
	if err != nil {
		return outcome{}, err
	}
	last := results[1]
	o := outcome{verdict: verdicts[last.Action], details: changedLines(last.Plan)}
	if last.Err != nil {
		o.verdict += everyApply
	}
	return o.withCalls(ctx, s.api, 1) // the create
}

// A replacement also shows each argument that was never set going from zero to null.
var neverSet = regexp.MustCompile(`= (""|false) -> null$`)

// changedLines shortens a plan to the attributes that change, out of their blocks.
func changedLines(plan string) (lines []string) {
	margin := ""
	for line := range strings.Lines(plan) {
		line = strings.Join(strings.Fields(line), " ")
		switch changes := strings.IndexAny(line, "+-~") == 0; {
		case margin != "" && (line == "]" || line == "}"):
			lines, margin = append(lines, "  "+line), ""
		case margin != "" && changes:
			lines = append(lines, margin+line)
		case changes && strings.Contains(line, " = ") && !neverSet.MatchString(line):
			lines = append(lines, line)
			if strings.Contains(line, " = [") || strings.Contains(line, " = {") {
				margin = "    "
			}
		}
	}
	return lines
}
