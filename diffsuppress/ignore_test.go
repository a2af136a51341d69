package diffsuppress_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestIgnoreAfterCreate(t *testing.T) {
	t.Parallel()
	createOnly := st.Suppress(diffsuppress.IgnoreAfterCreate)
	unrecorded := st.Suppress(diffsuppress.IgnoreUnrecorded)
	runBoth(t, st.Fields{
		"password": st.String(createOnly, st.ForceNew),
		"seeds":    st.Strings(createOnly),
		"token":    st.String(unrecorded, st.ForceNew),
		"size":     st.Int(unrecorded),
		"user":     st.Blocks(st.Fields{"name": st.String(), "password": st.String(createOnly)}),
	}, []st.Row{
		{
			Reason: "Create receives it",
			Config: `password = "example"; token = "t"`, Want: plantest.Create(), After: `{"password":"example","token":"t"}`,
		},
		{Reason: "after an import", State: `{}`, Config: `password = "example"; token = "t"; size = 3`, Want: plantest.Update("size"), Attached: &st.Row{Want: plantest.Update("size", "token")}},
		{Reason: "changed", State: `{"password":"a"}`, Config: `password = "b"`, Want: plantest.NoChange()},
		{Reason: "deleted", State: `{"password":"a"}`, Want: plantest.NoChange()},
		{
			Reason: "an unknown does not destroy",
			State:  `{"password":"a"}`,
			Config: `password = unknown("b"); other = "x"`,
			Want:   plantest.Update("other"),
			After:  `{"password":"a"}`,
		},
		{
			Reason: "a whole list",
			State:  `{"seeds":["a"]}`,
			Config: `seeds = ["b", "c"]; other = "x"`,
			Want:   plantest.Update("other"),
			After:  `{"seeds":["a"]}`,
		},
		{Reason: "a recorded value is changed", State: `{"token":"a"}`, Config: `token = "b"`, Want: plantest.Replace("token")},
		{Reason: "a recorded value is deleted", State: `{"token":"a"}`, Want: plantest.Replace("token")},
		{Reason: "a recorded zero is changed", State: `{"size":0}`, Config: `size = 3`, Want: plantest.Update("size")},
		{
			Reason: "a new block receives it",
			State:  `{"user":[{"name":"a","password":"1"}]}`,
			Config: `user {; name = "a"; password = "x"; }; user {; name = "b"; password = "2"; }`,
			Want:   plantest.Update("user.1"),
			After:  `{"user":[{"name":"a","password":"1"},{"name":"b","password":"2"}]}`,
		},
		{
			Reason: "an inserted block receives its own",
			State:  `{"user":[{"name":"b","password":"2"}]}`,
			Config: `user {; name = "a"; password = "1"; }; user {; name = "b"; password = "2"; }`,
			Want:   plantest.Update("user"),
			After:  `{"user":[{"name":"a","password":"1"},{"name":"b","password":"2"}]}`,
		},
	})
}

func TestIgnoreBySibling(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"auto":       st.Bool(),
		"nodes":      st.Int(st.Suppress(diffsuppress.IgnoreWhile("auto", true))),
		"zones":      st.Strings(st.Suppress(diffsuppress.IgnoreWhile("auto", true))),
		"scaler":     st.Blocks(st.Fields{"mode": st.String(st.Default("on"))}),
		"replicas":   st.Int(st.Suppress(diffsuppress.IgnoreWhileSet("scaler"))),
		"cores":      st.Int(st.Suppress(diffsuppress.IgnoreWhile("scaler.0.mode", "on"))),
		"no_sibling": st.Int(st.Suppress(diffsuppress.IgnoreUnless("missing", "x"))),
		"wrong_type": st.Int(st.Suppress(diffsuppress.IgnoreUnless("auto", "x"))),
		"disk": st.Blocks(st.Fields{
			"type": st.String(st.Computed),
			"iops": st.Int(st.Suppress(diffsuppress.IgnoreUnless("type", "io1", "io2"))),
		}),
	}, []st.Row{
		{
			Reason: "while it holds",
			State:  `{"auto":true,"nodes":9,"zones":["a"]}`,
			Config: `auto = true; nodes = 3; zones = []`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "while it does not",
			State:  `{"auto":false,"nodes":9}`, Config: `auto = false; nodes = 3`, Want: plantest.Update("nodes"),
		},
		{
			Reason: "the sibling is deleted",
			State:  `{"auto":true,"nodes":9}`, Config: `nodes = 3`, Want: plantest.Update("auto", "nodes"),
		},
		{
			Reason: "the sibling is unknown",
			State:  `{"auto":true,"nodes":9}`,
			Config: `auto = unknown(false); nodes = 3`,
			Want:   plantest.Update("auto", "nodes"),
		},
		{Reason: "on create", Config: `auto = true; nodes = 3`, Want: plantest.Create(), After: `{"nodes":3}`},
		{
			Reason: "a block, and the default in it",
			State:  `{"scaler":[{"mode":"on"}],"replicas":9,"cores":9}`,
			Config: `scaler {}; replicas = 3; cores = 3`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "an absent block has no default",
			State:  `{"replicas":9,"cores":9}`, Config: `replicas = 3; cores = 3`, Want: plantest.Update("replicas", "cores"),
		},
		{Reason: "no such sibling", State: `{"no_sibling":9}`, Config: `no_sibling = 3`, Want: plantest.Update("no_sibling")},
		{
			Reason: "a sibling of another type",
			State:  `{"wrong_type":9}`, Config: `wrong_type = 3`, Want: plantest.Update("wrong_type"),
		},
		{
			Reason: "each block has its own sibling",
			State:  `{"disk":[{"type":"gp2","iops":9},{"type":"io1","iops":9}]}`,
			Config: `disk { iops = 1 }; disk { iops = 1 }`,
			Want:   plantest.Update("disk.1.iops"),
		},
	}, "wrong_type", "no_sibling")
}

func TestASiblingThatIsNotStoredAsWritten(t *testing.T) {
	t.Parallel()
	lowerCase := func(s *schema.Schema) { s.StateFunc = func(v any) string { return strings.ToLower(v.(string)) } }
	runBoth(t, st.Fields{
		"type":  st.String(lowerCase),
		"iops":  st.Int(st.Suppress(diffsuppress.IgnoreUnless("type", "io1"))),
		"tier":  st.String(st.Suppress(diffsuppress.OmittedIs("fast"))),
		"rate":  st.Int(st.Suppress(diffsuppress.IgnoreUnless("tier", "fast"))),
		"block": st.Blocks(st.Fields{"size": st.Int(st.Suppress(diffsuppress.IgnoreUnrecorded), st.ForceNew)}),
	}, []st.Row{
		{
			Reason: "after a StateFunc it is the value",
			State:  `{"type":"io1","iops":1}`, Config: `type = "IO1"; iops = 2`, Want: plantest.Update("iops"), PlanOnly: true,
		},
		{
			Reason: "after a StateFunc it is another",
			State:  `{"type":"gp2","iops":1}`, Config: `type = "GP2"; iops = 2`, Want: plantest.NoChange(), PlanOnly: true,
		},
		{
			Reason:   "it changes under a StateFunc",
			State:    `{"type":"gp2","iops":1}`,
			Config:   `type = "IO1"; iops = 2`,
			Want:     plantest.Update("type", "iops"),
			PlanOnly: true,
		},
		{
			Reason: "its own suppressor keeps the value",
			State:  `{"tier":"fast","rate":1}`, Config: `rate = 2`, Want: plantest.Update("rate"),
		},
		{
			Reason: "in a block, zero is unrecorded",
			State:  `{"block":[{"size":0}]}`, Config: `block { size = 5 }`, Want: plantest.NoChange(), Attached: &st.Row{Want: plantest.Update("block.0.size")},
		},
	})
}
