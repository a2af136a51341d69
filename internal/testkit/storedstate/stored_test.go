package storedstate

import (
	"encoding/json"
	"os"
	"testing"

	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// fixture is a state that a release has written, with the action that it planned for each edit.
type fixture struct {
	State   json.RawMessage            `json:"state"`
	Actions map[string]plantest.Action `json:"actions"`
}

func TestReleasedState_SamePlans(t *testing.T) {
	t.Parallel()
	r := newResource()
	for _, release := range []string{"0.1.0", "0.2.0"} {
		encoded, err := os.ReadFile("testdata/" + release + ".json")
		if err != nil {
			t.Fatal(err)
		}
		var fixtures map[string]fixture
		if err := json.Unmarshal(encoded, &fixtures); err != nil {
			t.Fatal(err)
		}
		for origin, config := range map[string]string{"created": getBaseConfig(), "upgraded": upgradedConfig} {
			for name, edit := range edits {
				t.Run(release+"/"+origin+"/"+name, func(t *testing.T) {
					t.Parallel()
					step := plantest.Step{State: string(fixtures[origin].State), StateVersion: 1, Config: edit.Replace(config), PlanOnly: true}
					step.Check = func(t testing.TB, result plantest.Result) {
						if expected := fixtures[origin].Actions[name]; result.Action != expected {
							t.Errorf("the release planned %q, but the plan is now:\n%s", expected, result.Plan)
						}
					}
					st.Play(t, r, step)
				})
			}
		}
		t.Run(release+"/the steps have the same output", func(t *testing.T) {
			st.Play(t, r, plantest.Step{State: version0State, Config: upgradedConfig, PlanOnly: true, Check: func(t testing.TB, result plantest.Result) {
				st.CheckValues(t, result.Prior, string(fixtures["upgraded"].State))
			}})
		})
	}
}
