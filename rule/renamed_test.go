package rule_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

func expectWarning(expected string) func(testing.TB, plantest.Result) {
	return func(t testing.TB, result plantest.Result) {
		warnings := fmt.Sprint(result.Warnings)
		if !strings.Contains(warnings, expected) || (expected == "") != (len(result.Warnings) == 0) {
			t.Errorf("expected the warning %q, got %s", expected, warnings)
		}
	}
}

func TestRenamed_CRUDSeesOneValue(t *testing.T) {
	t.Parallel()
	forEachSDK(t, []rule.Rule{rule.Renamed{From: "legacy_name", To: "name"}}, func(t *testing.T, db *database, c plantest.Case) {
		expect := func(name, warning string) func(testing.TB, plantest.Result) {
			return func(t testing.TB, result plantest.Result) {
				if db.name != name {
					t.Errorf("the API has the name %q, expected %q", db.name, name)
				}
				expectWarning(warning)(t, result)
			}
		}
		const deprecation = "Use name instead"
		c.Steps = []plantest.Step{
			{Config: `legacy_name = "a"`, Want: plantest.Create(), Check: expect("a", deprecation)},
			{Config: `legacy_name = "b"`, Want: plantest.Update(), Check: expect("b", deprecation)},
			{Drift: func() { db.name = "drifted" }, Config: `legacy_name = "b"`, Want: plantest.Update(), Check: expect("b", deprecation)},
			{Config: `name = "b"`, Want: plantest.Update(), Check: expect("b", "")},
			{Import: "1", Config: `name = "b"`, Want: plantest.NoChange()},
			{Import: "1", Config: `legacy_name = "b"`, Want: plantest.Update(), Check: expect("b", deprecation)},
			{Config: ``, Want: plantest.Update(), Check: expect("", "")},
		}
		plantest.Run(t, c)
	})
}

func TestWarn(t *testing.T) {
	t.Parallel()
	rules := []rule.Rule{
		rule.Warn(rule.Conflicts("name", "legacy_name")),
		rule.Warn(rule.Forbid(rule.Cleared, "the note is lost", "note")),
		rule.Forbid(rule.To("invalid"), "this stays an error", "note"),
	}
	forEachSDK(t, rules, func(t *testing.T, _ *database, c plantest.Case) {
		c.Steps = []plantest.Step{
			{Config: "name = \"a\"\nlegacy_name = \"a\"", Want: plantest.Create(), Check: expectWarning("cannot be set together")},
			{Config: `note = "a"`, Want: plantest.Update(), Check: expectWarning("")},
			{Config: `note = "invalid"`, Want: plantest.Error("this stays an error")},
			{Config: ``, Want: plantest.Update(), Check: expectWarning("the note is lost")},
		}
		plantest.Run(t, c)
	})
}

func TestImported(t *testing.T) {
	t.Parallel()
	c := newFrameworkCase(new(database), []rule.Rule{rule.ReplaceIf(rule.Not(rule.Imported), "note")})
	c.Steps = []plantest.Step{
		{Import: "1", Config: `note = "a"`, Want: plantest.Update()},
		{Config: `note = "b"`, Want: plantest.Replace()},
	}
	plantest.Run(t, c)
}
