package diffsuppress_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestOmittedIs(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"nodes":      st.Int(st.Suppress(diffsuppress.OmittedIs(40))),
		"ratio":      st.Float(st.Suppress(diffsuppress.OmittedIs(0.1))),
		"on":         st.Bool(st.Suppress(diffsuppress.OmittedIs(true))),
		"tier":       st.String(st.Suppress(diffsuppress.OmittedIs("basic"))),
		"wrong_type": st.String(st.Suppress(diffsuppress.OmittedIs(40))),
		"cloud":      st.Blocks(st.Fields{"profile": st.String(), "zone": st.String(st.Suppress(diffsuppress.OmittedIs("auto")))}),
	}, []st.Row{
		{Reason: "all omitted", State: `{"nodes":40,"ratio":0.1,"on":true,"tier":"basic"}`, Want: plantest.NoChange()},
		{
			Reason: "configured while none is stored",
			State:  `{}`, Config: `nodes = 40; on = true; tier = "basic"`, Want: plantest.NoChange(),
		},
		{Reason: "configured over a zero", State: `{"nodes":0}`, Config: `nodes = 40`, Want: plantest.Update("nodes")},
		{
			Reason: "an explicit zero",
			State:  `{"nodes":40}`, Config: `nodes = 0`, Want: plantest.Update("nodes"), After: `{"nodes":0}`,
		},
		{
			Reason: "an explicit false",
			State:  `{"on":true}`, Config: `on = false`, Want: plantest.Update("on"), After: `{"on":false}`,
		},
		{Reason: "an explicit empty string", State: `{"tier":"basic"}`, Config: `tier = ""`, Want: plantest.Update("tier")},
		{Reason: "omitted over another value", State: `{"nodes":12}`, Want: plantest.Update("nodes")},
		{
			Reason: "unknown",
			State:  `{"nodes":40}`, Config: `nodes = unknown(0)`, Want: plantest.Update("nodes"), After: `{"nodes":0}`,
		},
		{Reason: "on create", Config: `nodes = 40`, Want: plantest.Create(), After: `{"nodes":40}`},
		{Reason: "another type", State: `{"wrong_type":"40"}`, Want: plantest.Update("wrong_type")},
		{
			Reason: "the server fills in a field",
			State:  `{"cloud":[{"profile":"admin","zone":"auto"}]}`,
			Config: `cloud { profile = "admin" }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "its block is removed",
			State:  `{"cloud":[{"profile":"admin","zone":"auto"}]}`, Want: plantest.Update("cloud"), After: `{"cloud":[]}`,
		},
	}, "wrong_type")
}

func blockWith(fields st.Fields, suppressor func(*schema.Resource) schema.SchemaDiffSuppressFunc) *schema.Schema {
	s := st.Blocks(fields)
	s.DiffSuppressFunc = suppressor(s.Elem.(*schema.Resource))
	return s
}

func TestOmittedBlockIs(t *testing.T) {
	t.Parallel()
	env := func() *schema.Schema {
		return blockWith(st.Fields{
			"vars":  st.Map(),
			"days":  st.Int(),
			"size":  st.Int(),
			"safe":  st.Bool(st.Default(true)),
			"zone":  st.String(st.Computed),
			"etag":  st.String(st.ComputedOnly),
			"retry": st.Blocks(st.Fields{"limit": st.Int()}),
			"audit": st.Blocks(st.Fields{"to": st.String()}),
		}, func(block *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.OmittedBlockIs(block, map[string]any{"days": 7, "zone": "auto", "retry.0.limit": 3})
		})
	}
	runBoth(t, st.Fields{"env": env(), "outer": st.Blocks(st.Fields{"env": env()})}, []st.Row{
		{Reason: "an empty block is configured", State: `{}`, Config: `env {}`, Want: plantest.NoChange()},
		{
			Reason: "defaults are configured",
			State:  `{}`, Config: `env {; days = 7; safe = true; vars = {}; retry { limit = 3 }; }`, Want: plantest.NoChange(),
		},
		{
			Reason: "defaults are stored",
			State:  `{"env":[{"days":7,"size":0,"safe":true,"zone":"auto","etag":"x","retry":[{"limit":3}]}]}`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "they stay beside a real change",
			State:  `{"env":[{"days":7,"safe":true}]}`, Config: `other = "x"`, Want: plantest.Update("other"),
		},
		{Reason: "another value", State: `{}`, Config: `env { days = 30 }`, Want: plantest.Update("env")},
		{Reason: "zero against a declared default", State: `{}`, Config: `env { days = 0 }`, Want: plantest.Update("env")},
		{Reason: "an explicit zero", State: `{}`, Config: `env { size = 0 }`, Want: plantest.Update("env")},
		{Reason: "false against a schema default", State: `{}`, Config: `env { safe = false }`, Want: plantest.Update("env")},
		{
			Reason: "a value that the user may have set is removed",
			State:  `{"env":[{"days":7,"safe":true,"zone":"eu"}]}`, Want: plantest.Update("env"), After: `{"env":[]}`,
		},
		{
			Reason: "an inner block that is not declared",
			State:  `{}`, Config: `env {; audit {}; }`, Want: plantest.Update("env"), PlanOnly: true,
		},
		{
			Reason: "an inner block with another value",
			State:  `{}`, Config: `env {; retry { limit = 1 }; }`, Want: plantest.Update("env"),
		},
		{
			Reason: "an unknown in a block that looks empty",
			State:  `{}`, Config: `env { vars = { HOST = unknown("h") } }`, Want: plantest.Update("env"),
		},
		{
			Reason: "an unknown block",
			State:  `{}`,
			Config: `dynamic "env" {; for_each = unknown([1]); content { days = 1 }; }`,
			Want:   plantest.Update("env"),
		},
		{Reason: "an unknown against a declared default", State: `{}`, Config: `env { days = unknown(3) }`, Want: plantest.Update("env")},
		{Reason: "two empty blocks", State: `{}`, Config: `env {}; env {}`, Want: plantest.Update("env")},
		{Reason: "on create", Config: `env {}`, Want: plantest.Create()},
		{Reason: "inside a block", State: `{"outer":[{"env":[]}]}`, Config: `outer {; env {}; }`, Want: plantest.NoChange()},
		{
			Reason: "inside a block that is being added",
			State:  `{}`, Config: `outer {; env { days = 7 }; }`, Want: plantest.Update("outer.0"),
		},
	})
}

func TestIgnoreDisabledBlock(t *testing.T) {
	t.Parallel()
	backup := func(flag *schema.Schema) *schema.Schema {
		return blockWith(st.Fields{"enabled": flag, "days": st.Int()}, func(block *schema.Resource) schema.SchemaDiffSuppressFunc {
			return diffsuppress.IgnoreDisabledBlock(block, "enabled")
		})
	}
	runBoth(t, st.Fields{
		"backup":      backup(st.Bool()),
		"audit":       backup(st.Bool(st.Default(true))),
		"wrong_block": st.Blocks(st.Fields{"x": st.Int()}, st.Suppress(backup(st.Bool()).DiffSuppressFunc)),
	}, []st.Row{
		{Reason: "a disabled block is stored", State: `{"backup":[{"enabled":false,"days":30}]}`, Want: plantest.NoChange()},
		{Reason: "a disabled block is configured", State: `{}`, Config: `backup { days = 30 }`, Want: plantest.NoChange()},
		{Reason: "an enabled block is added", State: `{}`, Config: `backup { enabled = true }`, Want: plantest.Update("backup")},
		{Reason: "an enabled block is removed", State: `{"backup":[{"enabled":true}]}`, Want: plantest.Update("backup")},
		{Reason: "enabled by default", State: `{}`, Config: `audit {}`, Want: plantest.Update("audit")},
		{Reason: "an unknown flag", State: `{}`, Config: `backup { enabled = unknown(true) }`, Want: plantest.Update("backup")},
		{
			Reason: "a block on both sides",
			State:  `{"backup":[{"enabled":false,"days":30}]}`,
			Config: `backup { days = 7 }`,
			Want:   plantest.Update("backup.0.days"),
		},
		{
			Reason: "the suppressor of another block",
			State:  `{}`, Config: `wrong_block { x = 1 }`, Want: plantest.Update("wrong_block"),
		},
	}, "wrong_block")
}
