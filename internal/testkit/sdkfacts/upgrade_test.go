package sdkfacts_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestHowUpgradesLoseData(t *testing.T) {
	t.Parallel()
	upgrader := func(version int, f func(map[string]any) map[string]any) *schema.Resource {
		return &schema.Resource{
			Schema:        st.Fields{"n": st.Float(), "text": st.String()},
			SchemaVersion: version + 1,
			StateUpgraders: []schema.StateUpgrader{{
				Version: version,
				Type:    cty.EmptyObject,
				Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) { return f(state), nil },
			}},
		}
	}
	describe := func(state map[string]any) map[string]any {
		return map[string]any{"id": "a", "text": fmt.Sprintf("%T %.0f", state["n"], state["n"])}
	}
	step := plantest.Step{State: `{"n":9007199254740993,"text":"untouched"}`, PlanOnly: true}

	// Numbers arrive as float64.
	st.CheckValues(t, plan(t, upgrader(0, describe), step).Prior, `{"text":"float64 9007199254740992"}`)
	// Version 0 skips a chain that starts above it.
	st.CheckValues(t, plan(t, upgrader(1, describe), step).Prior, `{"text":"untouched"}`)
	if got := plan(t, upgrader(0, func(map[string]any) map[string]any { return nil }), step); got.Action != plantest.ActionCreate {
		t.Errorf("a nil state no longer drops the resource: %q, error %v", got.Action, got.Err)
	}
}
