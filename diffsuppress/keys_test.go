package diffsuppress_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestIgnoreKeys(t *testing.T) {
	t.Parallel()
	prefixed := st.Suppress(diffsuppress.IgnoreKeyPrefixes("sys/", "app.io/"))
	runBoth(t, st.Fields{
		"m":     st.Map(prefixed),
		"fixed": st.Map(prefixed, st.ForceNew),
		"named": st.Map(st.Suppress(diffsuppress.Any(diffsuppress.IgnoreKeys("owner"), diffsuppress.FoldCase))),
		"meta":  st.Blocks(st.Fields{"name": st.String(), "m": st.Map(prefixed)}),
	}, []st.Row{
		{
			Reason: "the server's key",
			State:  `{"m":{"team":"a","sys/owner":"x"}}`, Config: `m = { team = "a" }`, Want: plantest.NoChange(),
		},
		{
			Reason: "a key with dots",
			State:  `{"m":{"a.b":"a","app.io/x.y":"x"}}`, Config: `m = { "a.b" = "a" }`, Want: plantest.NoChange(),
		},
		{
			Reason: "a null entry is absent",
			State:  `{"m":{"sys/owner":"x"}}`, Config: `m = { "sys/owner" = null }`, Want: plantest.NoChange(),
		},
		{Reason: "only the server's keys", State: `{"m":{"sys/owner":"x"}}`, Want: plantest.NoChange()},
		{
			Reason: "emptied",
			State:  `{"m":{"team":"a","sys/owner":"x"}}`,
			Config: `m = {}`,
			Want:   plantest.Update("m"),
			After:  `{"m":{"sys/owner":"x"}}`,
		},
		{
			Reason: "deleted",
			State:  `{"m":{"team":"a","sys/owner":"x"}}`, Want: plantest.Update("m"), After: `{"m":{"sys/owner":"x"}}`,
		},
		{
			Reason: "one key for another",
			State:  `{"m":{"team":"a","sys/owner":"x"}}`,
			Config: `m = { env = "a" }`,
			Want:   plantest.Update("m"),
			After:  `{"m":{"env":"a","sys/owner":"x"}}`,
		},
		{
			Reason: "a key is added",
			State:  `{"m":{"sys/a":"x","sys/b":"x"}}`,
			Config: `m = { env = "a" }`,
			Want:   plantest.Update("m"),
			After:  `{"m":{"env":"a","sys/a":"x","sys/b":"x"}}`,
		},
		{
			Reason: "the user sets the server's key",
			State:  `{"m":{"sys/owner":"x"}}`,
			Config: `m = { "sys/owner" = "y" }`,
			Want:   plantest.Update("m"),
			After:  `{"m":{"sys/owner":"y"}}`,
		},
		{
			Reason: "the user empties the server's key",
			State:  `{"m":{"sys/owner":"x"}}`,
			Config: `m = { "sys/owner" = "" }`,
			Want:   plantest.Update("m"),
			After:  `{"m":{"sys/owner":""}}`,
		},
		{
			Reason: "an unknown map",
			State:  `{"m":{"sys/owner":"x"}}`,
			Config: `m = unknown({ team = "a" })`,
			Want:   plantest.Update("m"),
			After:  `{"m":{"team":"a","sys/owner":"x"}}`,
		},
		{
			Reason: "an unknown value",
			State:  `{"m":{"team":"a","sys/owner":"x"}}`,
			Config: `m = { team = unknown("b") }`,
			Want:   plantest.Update("m"),
			After:  `{"m":{"team":"b","sys/owner":"x"}}`,
		},
		{Reason: "on create", Config: `m = { "sys/owner" = "y" }`, Want: plantest.Create(), After: `{"m":{"sys/owner":"y"}}`},
		{
			Reason: "under ForceNew beside a real change",
			State:  `{"fixed":{"team":"a","sys/owner":"x"}}`,
			Config: `fixed = { team = "a" }; other = "x"`,
			Want:   plantest.Update("other"),
		},
		{
			Reason: "under ForceNew an empty value is added",
			State:  `{"fixed":{"sys/a":"x","sys/b":"x"}}`, Config: `fixed = { team = "" }`, Want: plantest.Replace("fixed"),
		},
		{
			Reason: "by name, with values under a form",
			State:  `{"named":{"owner":"x","env":"dev"}}`, Config: `named = { env = "DEV" }`, Want: plantest.NoChange(),
		},
		{Reason: "a longer name", State: `{"named":{"owner2":"x"}}`, Want: plantest.Update("named")},
		{Reason: "inside a block", State: `{"meta":[{"m":{"sys/owner":"x"}}]}`, Config: `meta {}`, Want: plantest.NoChange()},
		{
			Reason: "they stay with their block",
			State:  `{"meta":[{"name":"a","m":{"sys/owner":"x"}},{"name":"b"}]}`,
			Config: `meta { name = "b" }`,
			Want:   plantest.Update("meta"),
			After:  `{"meta":[{"name":"b","m":{}}]}`,
		},
	})
}
