package diffsuppress_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func sameLetters(_, a, b string, _ *schema.ResourceData) bool { return strings.EqualFold(a, b) }

func when(c customizediff.Condition, f schema.SchemaDiffSuppressFunc) st.Option {
	return st.Suppress(diffsuppress.When(c, f))
}

func TestWhen(t *testing.T) {
	t.Parallel()
	tls := customizediff.Equals("tls", true)
	runBoth(t, st.Fields{
		"tls":     st.Bool(),
		"port":    st.Int(when(tls, diffsuppress.OmittedIs(443))),
		"names":   st.Strings(when(tls, diffsuppress.FoldCase)),
		"ciphers": st.Strings(when(tls, diffsuppress.IgnoreOrder)),
		"own":     st.String(when(tls, sameLetters)),
		"serial":  st.Int(),
		"secret":  st.String(when(customizediff.Not(customizediff.Changed("serial")), diffsuppress.IgnoreAfterCreate)),
		"listener": st.Blocks(st.Fields{
			"tls":  st.Bool(),
			"port": st.Int(when(customizediff.Equals("listener.*.tls", true), diffsuppress.OmittedIs(443))),
		}),
	}, []st.Row{
		{Reason: "it holds", State: `{"tls":true,"port":443}`, Config: `tls = true`, Want: plantest.NoChange()},
		{Reason: "it does not", State: `{"port":443}`, Want: plantest.Update("port")},
		{Reason: "it ceases to", State: `{"tls":true,"port":443}`, Want: plantest.Update("tls", "port")},
		{Reason: "it is unknown", State: `{"tls":true,"port":443}`, Config: `tls = unknown(false)`, Want: plantest.Update("tls", "port")},
		{Reason: "a real change", State: `{"tls":true,"port":8443}`, Config: `tls = true`, Want: plantest.Update("port")},
		{Reason: "an unknown value", State: `{"tls":true,"port":443}`, Config: `tls = true; port = unknown(1)`, Want: plantest.Update("port")},
		{Reason: "create", Config: `tls = true; port = 443; secret = "s"`, Want: plantest.Create(), After: `{"port":443,"secret":"s"}`},
		{
			Reason: "each string by itself",
			State:  `{"tls":true,"names":["a","b"]}`, Config: `tls = true; names = ["A", "c"]`, Want: plantest.Update("names.1"),
		},
		{Reason: "a whole list", State: `{"tls":true,"ciphers":["a","b"]}`, Config: `tls = true; ciphers = ["b", "a"]`, Want: plantest.NoChange()},
		{Reason: "a whole list, off", State: `{"ciphers":["a","b"]}`, Config: `ciphers = ["b", "a"]`, Want: plantest.Update("ciphers")},
		{Reason: "the author's own", State: `{"tls":true,"own":"a"}`, Config: `tls = true; own = "A"`, Want: plantest.NoChange()},
		{Reason: "the author's own, off", State: `{"own":"a"}`, Config: `own = "A"`, Want: plantest.Update("own")},
		{Reason: "while another stays", State: `{"serial":1,"secret":"a"}`, Config: `serial = 1; secret = "b"`, Want: plantest.NoChange()},
		{Reason: "when another changes", State: `{"serial":1,"secret":"a"}`, Config: `serial = 2; secret = "b"`, Want: plantest.Update("serial", "secret")},
		{
			Reason: "each block by itself",
			State:  `{"listener":[{"tls":true,"port":443},{"tls":false,"port":443}]}`,
			Config: `listener { tls = true }; listener { tls = false }`, Want: plantest.Update("listener.1.port"),
		},
	})
}

func TestConditionsThatLeadToEachOtherEnd(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"a": st.String(st.Suppress(diffsuppress.IgnoreWhileSet("b"))),
		"b": st.String(st.Suppress(diffsuppress.IgnoreWhileSet("a"))),
	}, []st.Row{{Reason: "one changes", State: `{"a":"1","b":"1"}`, Config: `a = "2"; b = "1"`, Want: plantest.NoChange()}})
}

func TestASiblingIsReadAsItsHelperReadsIt(t *testing.T) {
	t.Parallel()
	with := func(f schema.SchemaDiffSuppressFunc) st.Fields {
		return st.Fields{"type": st.String(st.Suppress(f)), "iops": st.Int(st.Suppress(diffsuppress.IgnoreUnless("type", "io1")))}
	}
	shows := st.Row{Reason: "it is the value", State: `{"type":"IO1","iops":1}`, Config: `type = "IO1"; iops = 2`, Want: plantest.Update("iops")}
	hides := st.Row{Reason: "it is another", State: `{"type":"GP2","iops":1}`, Config: `type = "gp2"; iops = 2`, Want: plantest.NoChange()}
	runBoth(t, with(diffsuppress.FoldCase), []st.Row{shows, hides})
	runBoth(t, with(sameLetters), []st.Row{shows})
	runBoth(t, with(diffsuppress.By(equiv.FoldCase)), []st.Row{shows})
	st.Run(t, customizediff.Attach(resource(with(diffsuppress.By(equiv.FoldCase)))), []st.Row{hides})
}

func TestApplyKeepsWhatWasPlannedUnderIgnoreChanges(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"auto":  st.Bool(),
		"nodes": st.Int(st.Suppress(diffsuppress.IgnoreWhile("auto", true))),
		"v":     st.Blocks(st.Fields{"name": st.String(), "size": st.Int()}, st.Suppress(diffsuppress.IgnoreOrder)),
	}, []st.Row{
		{
			Reason: "the sibling is ignored",
			State:  `{"auto":false,"nodes":1}`, Config: `auto = true; nodes = 2; lifecycle { ignore_changes = [auto] }`,
			Want: plantest.Update("nodes"), After: `{"nodes":2}`,
		},
		{
			Reason: "part of a reordered list is ignored",
			State:  `{"v":[{"name":"a","size":1},{"name":"b","size":2}]}`,
			Config: `v {; name = "b"; size = 2; }; v {; name = "a"; size = 1; }; lifecycle { ignore_changes = [v[0].size] }`,
			Want:   plantest.Update("v"), After: `{"v":[{"name":"b","size":1},{"name":"a","size":1}]}`,
		},
	})
}

func TestMatchingWith(t *testing.T) {
	t.Parallel()
	record := func() st.Fields {
		return st.Fields{"zone": st.String(), "name": st.String(st.Suppress(diffsuppress.MatchingWith("zone", equiv.NameInZone)))}
	}
	fields := record()
	fields["v"] = st.Blocks(record())
	const stored = `{"zone":"example.com","name":"www.example.com."}`
	runBoth(t, fields, []st.Row{
		{Reason: "relative", State: stored, Config: `zone = "example.com"; name = "www"`, Want: plantest.NoChange()},
		{Reason: "another name", State: stored, Config: `zone = "example.com"; name = "ftp"`, Want: plantest.Update("name")},
		{Reason: "another zone", State: stored, Config: `zone = "example.org"; name = "www"`, Want: plantest.Update("zone", "name")},
		{Reason: "an unknown zone", State: stored, Config: `zone = unknown("example.org"); name = "www"`, Want: plantest.Update("zone", "name")},
		{Reason: "deleted", State: stored, Config: `zone = "example.com"`, Want: plantest.Update("name")},
		{Reason: "create", Config: `zone = "example.com"; name = "www"`, Want: plantest.Create(), After: `{"name":"www"}`},
		{Reason: "in a block", State: `{"v":[` + stored + `]}`, Config: `v {; zone = "example.com"; name = "www"; }`, Want: plantest.NoChange()},
	})
}

func TestMatchingIsGivenTheConfiguredText(t *testing.T) {
	t.Parallel()
	digest := func(s *schema.Schema) { s.StateFunc = func(v any) string { return "digest of " + v.(string) } }
	isText := st.Suppress(diffsuppress.Matching(func(config, remote string) bool { return config == remote }))
	runBoth(t, st.Fields{"v": st.String(digest, isText)}, []st.Row{
		{Reason: "an older release stored the text", State: `{"v":"a"}`, Config: `v = "a"`, Want: plantest.NoChange()},
		{Reason: "another text", State: `{"v":"a"}`, Config: `v = "b"`, Want: plantest.Update("v"), After: `{"v":"digest of b"}`},
	})
}

func TestOmittedKeeps(t *testing.T) {
	t.Parallel()
	keeps := st.Suppress(diffsuppress.OmittedKeeps)
	runBoth(t, st.Fields{
		"size": st.Int(keeps), "zones": st.Strings(keeps), "v": st.Blocks(st.Fields{"name": st.String(), "ip": st.String(keeps)}),
	}, []st.Row{
		{Reason: "deleted", State: `{"size":3,"zones":["a"]}`, Want: plantest.NoChange()},
		{Reason: "zero and empty", State: `{"size":3,"zones":["a"]}`, Config: `size = 0; zones = []`, Want: plantest.Update("size", "zones")},
		{Reason: "unknown", State: `{"size":3}`, Config: `size = unknown(4)`, Want: plantest.Update("size")},
		{Reason: "create", Config: `size = 3`, Want: plantest.Create(), After: `{"size":3}`},
		{Reason: "in its block", State: `{"v":[{"name":"a","ip":"1"}]}`, Config: `v { name = "a" }`, Want: plantest.NoChange()},
		{
			Reason: "not in another",
			State:  `{"v":[{"name":"a","ip":"1"}]}`, Config: `v { name = "b" }`, Want: plantest.Update("v"), After: `{"v":[{"name":"b","ip":""}]}`,
		},
	})
}

func TestBlocksThatSayNothing(t *testing.T) {
	t.Parallel()
	zeros := st.Blocks(st.Fields{"on": st.Bool(), "days": st.Int()}, st.Single)
	zeros.DiffSuppressFunc = diffsuppress.OmittedBlockIsZero(zeros.Elem.(*schema.Resource))
	once := st.Blocks(st.Fields{"days": st.Int(st.Suppress(diffsuppress.OmittedIs(7))), "tier": st.String(), "zone": st.String(st.Computed)}, st.Single)
	once.DiffSuppressFunc = diffsuppress.OmittedBlockIs(once.Elem.(*schema.Resource), map[string]any{"tier": "cold"})
	const echoed = `{"once":[{"days":7,"tier":"cold","zone":"z"}]}`
	runBoth(t, st.Fields{"zeros": zeros, "once": once}, []st.Row{
		{Reason: "explicit zeros", State: `{}`, Config: `zeros {; on = false; days = 0; }`, Want: plantest.NoChange()},
		{Reason: "stored zeros", State: `{"zeros":[{"on":false,"days":0}]}`, Want: plantest.NoChange()},
		{Reason: "not zero", State: `{}`, Config: `zeros { days = 1 }`, Want: plantest.Update("zeros")},
		{Reason: "unknown", State: `{}`, Config: `zeros { days = unknown(1) }`, Want: plantest.Update("zeros")},
		{Reason: "create", Config: `zeros { days = 0 }`, Want: plantest.Create(), After: `{"zeros":[{"on":false,"days":0}]}`},
		{Reason: "defaults, and what the server picked", State: echoed, Want: plantest.NoChange()},
		{Reason: "the same defaults serve an empty block", State: echoed, Config: `once {}`, Want: plantest.NoChange()},
		{Reason: "a configured Computed field", State: `{}`, Config: `once { zone = "z" }`, Want: plantest.Update("once")},
		{Reason: "not a default", State: `{"once":[{"days":8,"tier":"cold"}]}`, Want: plantest.Update("once")},
	})
}

func TestValid(t *testing.T) {
	t.Parallel()
	valid := func(s *schema.Schema) { s.ValidateDiagFunc = diffsuppress.Valid(equiv.Duration) }
	runBoth(t, st.Fields{"v": st.String(valid), "list": st.List(st.String(valid)), "map": st.Map(valid), "n": st.Int(valid)}, []st.Row{
		{Reason: "valid", Config: `v = "2m"; list = ["1s"]; map = { a = "1h", b = null }`, Want: plantest.Create(), PlanOnly: true},
		{Reason: "unknown", Config: `v = unknown("2m"); map = { a = unknown("1h") }`, Want: plantest.Create()},
		{Reason: "a string", Config: `v = "soon"`, Want: plantest.Error("Invalid value")},
		{Reason: "an element", Config: `list = ["1s", "soon"]`, Want: plantest.Error("Invalid value")},
		{Reason: "an entry", Config: `map = { a = "soon" }`, Want: plantest.Error("Invalid value")},
		{Reason: "not a string", Config: `n = 1`, Want: plantest.Error("mistake in the provider")},
	})
}
