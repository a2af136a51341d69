package plantest_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// stringModifierFunc adapts a function to planmodifier.String.
type stringModifierFunc func(context.Context, planmodifier.StringRequest, *planmodifier.StringResponse)

func (stringModifierFunc) Description(context.Context) string         { return "" }
func (stringModifierFunc) MarkdownDescription(context.Context) string { return "" }

func (f stringModifierFunc) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	f(ctx, req, resp)
}

// newETagScenario returns a scenario whose computed attributes etag and status.etag are always planned as planValue.
func newETagScenario(reason string, optional bool, planValue types.String, steps ...step) scenario {
	etag := schema.StringAttribute{Computed: true, Optional: optional, PlanModifiers: []planmodifier.String{
		stringModifierFunc(func(_ context.Context, _ planmodifier.StringRequest, resp *planmodifier.StringResponse) {
			resp.PlanValue = planValue
		}),
	}}
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"name":   schema.StringAttribute{Optional: true},
		"etag":   etag,
		"status": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{"etag": etag}},
	}}
	return scenario{reason, func() plantest.Case { return plantest.Case{Server6: fwtest.Schema(s), Steps: steps} }}
}

const unevaluatedLifecycle = `
name = "a"
lifecycle {
  enabled              = var.create && !local.paused
  destroy              = false
  replace_triggered_by = [cloud_image.base.id]
  action_trigger {
    events  = [after_create]
    actions = [action.cloud_notify.web]
  }
  action_trigger {
    events    = [before_update]
    condition = var.notify
    actions   = [action.cloud_notify.web]
  }
  ignore_changes = [name]
}`

var lifecycleScenarios = []scenario{
	newETagScenario("an ignored computed-only attribute may be planned unknown", false, types.StringUnknown(),
		planned(`{"name": "a", "etag": "1"}`, ignoring("[etag]", `name = "b"`), update("name"))),
	newETagScenario("an ignored computed-only field may be planned with a new value", false, types.StringValue("2"),
		planned(`{"etag": "2", "status": {"etag": "1"}}`, ignoring("[status]", `status = {}`), update("status.etag"))),
	newETagScenario("an ignored optional attribute may not be planned unknown", true, types.StringUnknown(),
		planned(`{"name": "a", "etag": "1"}`, ignoring("[etag]", `name = "b"`), fails(invalidPlan))),

	about("lifecycle settings that need other objects are ignored", fields{"name": text()}, planned(`{"name": "b"}`, unevaluatedLifecycle, noChange)),
	about("enabled creates and deletes the resource", fields{"enabled": flag()},
		planned(``, `lifecycle { enabled = false }`, noChange),
		then("enabled = false\nlifecycle { enabled = true }", create),
		then(`lifecycle { enabled = length([]) > 0 }`, deleted)),
}

func TestEnabled_InvalidValue(t *testing.T) {
	t.Parallel()
	for _, value := range []string{`"yes"`, `null`, `unknown(true)`} {
		config := "lifecycle {\nenabled = " + value + "\n}"
		wantFailure(t, plantest.Case{Resource: resourceOf(fields{"x": text()}), Steps: []step{planned(``, config, create)}}, "(Config, line 2)")
	}
}
