package customizediff_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestRulesReadAnOmittedBlockAsItsDefaults(t *testing.T) {
	t.Parallel()
	log := st.Blocks(st.Fields{
		"days": st.Int(), "tier": st.String(), "format": st.String(st.ForceNew, st.Default("text")), "token": st.String(st.WriteOnly),
		"retry": st.Blocks(st.Fields{"limit": st.Int()}, st.Single),
	}, st.Single)
	log.DiffSuppressFunc = diffsuppress.OmittedBlockIs(log.Elem.(*schema.Resource), object{"days": 7, "tier": "basic", "retry.0.limit": 3})
	r := attach(st.Fields{"log": log},
		customizediff.Forbid(customizediff.Decreased, "it cannot shrink", "log.0.days", "log.0.retry.0.limit"),
		customizediff.ForceNewIf(customizediff.Always, "log.*.tier"))
	stored := func(days, tier string) string {
		return `{"log":[{"days":` + days + `,"tier":"` + tier + `","format":"text","retry":[]}]}`
	}
	const none = `{"log":[]}`
	st.Run(t, r, []st.Row{
		{Reason: "added below the default", State: none, Config: `log { days = 3 }`, Want: plantest.Error("cannot shrink")},
		{Reason: "an inner block", State: none, Config: `log {; retry { limit = 1 }; }`, Want: plantest.Error("cannot shrink")},
		{Reason: "removed above it", State: stored("30", "basic"), Want: plantest.Error("cannot shrink")},
		{Reason: "removed below it", State: stored("3", "basic"), Want: plantest.Update("log")},
		{Reason: "added with a default spelled out", State: none, Config: `log {; days = 9; tier = "basic"; }`, Want: plantest.Update("log")},
		{Reason: "added with another value", State: none, Config: `log { tier = "fast" }`, Want: plantest.Replace()},
		{Reason: "removed with another value", State: stored("7", "fast"), Want: plantest.Replace()},
		{Reason: "static ForceNew", State: none, Config: `log { format = "json" }`, Want: plantest.Replace()},
		{Reason: "a write-only value says something", State: none, Config: `log { token = "t" }`, Want: plantest.Update("log")},
	})
}

func TestZeroIsAChangeFromAnUnrecordedServerDefault(t *testing.T) {
	t.Parallel()
	r := resource(st.Fields{
		"verify": st.Bool(st.Suppress(diffsuppress.OmittedIs(true))),
		"seed":   st.Int(st.Suppress(diffsuppress.Any(diffsuppress.OmittedIs(4), diffsuppress.IgnoreUnrecorded))),
	})
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = schema.NoopContext, schema.NoopContext, schema.NoopContext, schema.NoopContext
	st.Run(t, customizediff.Attach(r), []st.Row{
		{Reason: "false", State: `{}`, Config: `verify = false`, Want: plantest.Update("verify"), After: `{"verify":false}`},
		{Reason: "omitted", State: `{}`, Want: plantest.NoChange()},
		{Reason: "an unset value is recorded", State: `{}`, Config: `seed = 5`, Want: plantest.Update("seed")},
	})
}
