package combined

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// In each row the provider is built from another description than the API and the oracle have.
func TestOracleFindsAWrongProvider(t *testing.T) {
	exact, folded := &Field{Name: "v", Type: String}, &Field{Name: "v", Type: String, Form: FoldCase}
	flag := &Field{Name: reinstallFlag, Type: Bool}
	output := &Field{Name: "output", Type: String, Mode: Computed}
	resource := func(v *Field, rules ...Rule) *Resource {
		return &Resource{Fields: []*Field{v, flag, output}, Rules: rules}
	}
	plain := resource(exact)
	replaces := resource(exact, Rule{Kind: ReplaceIf, Path: Path{exact}})
	replacesLate := resource(exact, Rule{Kind: ReplaceOn, Path: Path{exact}, Transition: To, Literal: "cd"})
	refuses := resource(exact, Rule{Kind: Forbid, Path: Path{exact}, Transition: ChangedOnceSet})
	recomputes := resource(exact, Rule{Kind: ComputedIf, Path: Path{exact}, Recompute: output})
	reinstalls := resource(exact, Rule{Kind: Reinstall, Path: Path{exact}, When: &Condition{Test: IsSet, Path: Path{flag}}, Recompute: output})

	for name, c := range map[string]struct {
		right, built *Resource
		next         any
		want         Kind
	}{
		"case is ignored":            {plain, resource(folded), "ab", HiddenChange},
		"case is not ignored":        {resource(folded), plain, "ab", NeedlessUpdate},
		"the API normalizes":         {resource(folded), plain, "cd", PerpetualDiff},
		"no replacement":             {replaces, plain, "cd", MissedReplacement},
		"no stop under guarantee 6":  {replacesLate, plain, Unknown{"cd"}, MissedReplacement},
		"a replacement":              {plain, replaces, "cd", NeedlessReplacement},
		"an unknown replaces":        {replacesLate, replaces, Unknown{"cd"}, NeedlessReplacement},
		"a stop outside guarantee 6": {plain, replacesLate, Unknown{"cd"}, StoppedApply},
		"no refusal":                 {refuses, plain, "cd", MissedRefusal},
		"a refusal":                  {plain, refuses, "cd", NeedlessRefusal},
		"nothing is recomputed":      {recomputes, plain, "cd", WrongRecompute},
		"no reinstall":               {reinstalls, recomputes, "cd", WrongReinstall},
		"a reinstall":                {recomputes, reinstalls, "cd", WrongReinstall},
	} {
		t.Run(name, func(t *testing.T) {
			story := &Story{Resource: c.right, Steps: []Step{
				{Config: Object{"v": "AB", reinstallFlag: true}},
				{Config: Object{"v": c.next, reinstallFlag: true}},
			}}
			bind := SDK(plantest.Builtin)
			if got := Play(story, bind); got.Failure != "" {
				t.Errorf("the right provider fails with %s", got)
			}
			if got := Play(story, func(_ *Resource, api *API) Provider { return bind(c.built, api) }); got.Failure != c.want {
				t.Errorf("want %s, got %s", c.want, got)
			}
		})
	}
}
