package customizediff_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// The SDK reads an unknown in a block as zero, and so finds these blocks unchanged.
func TestAnUnknownThatTheSDKOverlooks(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"os": st.String(), "opts": st.Blocks(st.Fields{"enabled": st.Bool(), "size": st.Int()})}
	runBoth(t, fields, rules(
		customizediff.Reinstall{Enabled: "opts.0.enabled", On: []string{"os"}},
		customizediff.ForceNewIf(flagOn, "opts.0.size"),
	), []st.Row{
		{
			Reason:   "a flag that may be on",
			State:    `{"os":"a","opts":[{"enabled":false}]}`,
			Config:   `os = "b"; opts { enabled = unknown(true) }`,
			Want:     plantest.Update(),
			PlanOnly: true,
		},
		{
			Reason:   "a value that the SDK's diff lacks",
			State:    `{"flag":true,"opts":[{"size":0}]}`,
			Config:   `flag = true; opts { size = unknown(0) }`,
			Want:     plantest.NoChange(),
			Attached: &st.Row{Want: plantest.Replace()},
			PlanOnly: true,
		},
	})
}

// A suppressor of a collection declines while any of it is unknown.
func TestAChangeThatMayYetBeSuppressedDoesNotReplace(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"labels":   st.Map(st.Suppress(diffsuppress.IgnoreKeyPrefixes("sys/"))),
		"meta":     st.Map(st.Suppress(diffsuppress.TrimSpace)),
		"names":    st.List(st.String(st.Suppress(diffsuppress.FoldCase))),
		"disk":     st.Blocks(st.Fields{"note": st.String(), "size": st.Int()}, st.Suppress(diffsuppress.IgnoreOrder)),
		"password": st.String(st.Suppress(diffsuppress.IgnoreAfterCreate)),
	}, rules(
		customizediff.ForceNewOn(customizediff.ElementRemoved, "labels"),
		customizediff.ForceNewIf(customizediff.Not(flagOn), `meta["script"]`, "password"),
		customizediff.ForceNewIf(customizediff.Changed(`meta["script"]`), "other"),
		customizediff.ForceNewOn(customizediff.NotAppended, "names"),
		customizediff.ForceNewOn(customizediff.Decreased, "disk.*.size"),
	), []st.Row{
		{
			Reason: "the server's key",
			State:  `{"labels":{"a":"1","sys/x":"2"}}`, Config: `labels = { a = unknown("2") }`, Want: plantest.Update("labels"),
		},
		{
			Reason: "a respelled value",
			State:  `{"meta":{"script":"x"}}`,
			Config: `other = "x"; meta = { script = "x\n", ip = unknown("1") }`,
			Want:   plantest.Update("meta", "other"),
		},
		{
			Reason: "the value itself is unknown",
			State:  `{"meta":{"script":"x"}}`, Config: `meta = { script = unknown("y") }`, Want: plantest.Replace("meta"),
		},
		{
			Reason: "a respelled element",
			State:  `{"names":["a"]}`, Config: `names = ["A", unknown("b")]`, Want: plantest.Update("names"),
		},
		{
			Reason:   "reordered blocks",
			State:    `{"disk":[{"note":"n","size":9},{"size":1}]}`,
			Config:   `disk { size = 1 }; disk {; note = unknown("n"); size = 9; }`,
			Want:     plantest.Update("disk"),
			PlanOnly: true,
		},
		{Reason: "an ignored unknown", State: `{"password":"a"}`, Config: `password = unknown("b")`, Want: plantest.NoChange()},
	})
}

func TestValuesThatAreNotStoredAsWritten(t *testing.T) {
	t.Parallel()
	fields := st.Fields{
		"mode": st.String(lowerCase),
		"size": st.Int(),
		"auth": st.Blocks(st.Fields{"secret": st.String(st.WriteOnly)}),
	}
	all := rules(
		customizediff.ForceNewOn(customizediff.To("off"), "mode"),
		customizediff.RequiredIf(customizediff.Equals("mode", "manual"), "mode is manual", "size"),
		customizediff.ForceNewIf(customizediff.IsSet("auth.0.secret"), "other"),
	)
	st.Run(t, attach(fields, all...), []st.Row{
		{
			Reason: "a transition after the StateFunc",
			State:  `{"mode":"auto"}`, Config: `mode = "OFF"`, Want: plantest.Replace(), PlanOnly: true,
		},
		{Reason: "a check after the StateFunc", Config: `mode = "MANUAL"`, Want: plantest.Error("mode is manual")},
		{
			Reason:   "a write-only field in a condition",
			State:    `{"auth":[{}]}`,
			Config:   `other = "x"; auth { secret = "s" }`,
			Want:     plantest.Replace("other"),
			PlanOnly: true,
		},
	})
	st.Run(t, build(fields, all...), []st.Row{
		{Reason: "Build cannot call a StateFunc", Want: plantest.Error("use Attach")},
	})
}

func TestANewSetElementReplacesBesideAnUnknownField(t *testing.T) {
	t.Parallel()
	const (
		kept  = `v {; name = "b"; image = "x"; }; `
		added = `v {; name = "a"; image = "y"; size = unknown(1); }`
	)
	block := st.Fields{"name": st.String(), "image": st.String(), "size": st.Int()}
	runBoth(t, st.Fields{"v": st.Blocks(block, st.AsSet)}, rules(customizediff.PairBy("v", "name", nil), customizediff.ForceNewIf(customizediff.Always, "v.*.image")), []st.Row{
		{Reason: "it is the first", State: `{"v":[]}`, Config: added, Want: plantest.Replace()},
		{Reason: "it joins another", State: `{"v":[{"name":"b","image":"x","size":0}]}`, Config: kept + added, Want: plantest.Replace()},
		{Reason: "it takes the place of one that has no such field", State: `{"v":[{"name":"b","image":"","size":0}]}`, Config: added, Want: plantest.Replace()},
		{Reason: "it gains the field", State: `{"v":[{"name":"a","image":"","size":1}]}`, Config: added, Want: plantest.Replace()},
		{Reason: "it does not have the field", State: `{"v":[]}`, Config: `v {; name = "a"; size = unknown(1); }`, Want: plantest.Update("v")},
	})
}
