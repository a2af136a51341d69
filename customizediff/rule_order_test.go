package customizediff_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestReplacingRule_SeesValueThatALaterRulePlans(t *testing.T) {
	t.Parallel()
	for name, planValue := range map[string]customizediff.Rule{
		"ProviderDefault": customizediff.ProviderDefault("v", func(any) (string, bool) { return "new", true }),
		"SetIf":           customizediff.SetIf(customizediff.Always, "v", "new"),
	} {
		t.Run(name, func(t *testing.T) {
			runBoth(t, st.Fields{"v": st.String(st.Computed)}, rules(customizediff.ForceNewIf(customizediff.Always, "v"), planValue), []st.Row{
				{Reason: "changed", State: `{"v":"old"}`, Want: plantest.Replace("v")},
				{Reason: "unchanged", State: `{"v":"new"}`, Config: `other = "x"`, Want: plantest.Update("other")},
			})
		})
	}
}

func TestReplacingRule_EmptyCollectionInBlockBecomesUnknown(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"v": st.Blocks(st.Fields{"name": st.String(), "list": st.Strings(), "set": st.Strings(st.AsSet), "map": st.Map()})}
	const state = `{"v":[{"name":"n","list":[],"set":[],"map":{}}]}`
	st.Run(t, attach(fields, customizediff.ForceNewIf(customizediff.Always, "v")), []st.Row{
		{Reason: "list", State: state, Config: `v {; name = "n"; list = unknown(["a"]); }`, Want: plantest.Replace()},
		{Reason: "set", State: state, Config: `v {; name = "n"; set = unknown(["a"]); }`, Want: plantest.Replace()},
		{Reason: "map", State: state, Config: `v {; name = "n"; map = unknown({k = "a"}); }`, Want: plantest.Replace()},
	})
}

func TestComputedIf_TargetWithForceNew(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"v": st.String(), "address": st.String(st.Computed, st.ForceNew)}
	const state = `{"v":"a","address":"x"}`
	st.Run(t, attach(fields, customizediff.ComputedIf(customizediff.Changed("v"), "address")), []st.Row{
		{Reason: "unknown condition", State: state, Config: `v = unknown("a")`, Want: plantest.Update("v"), After: `{"address":"x"}`},
		{Reason: "true condition", State: state, Config: `v = "b"`, Want: plantest.Replace(), PlanOnly: true},
	})
}

func TestReinstall_RecomputeWithForceNew(t *testing.T) {
	t.Parallel()
	reinstall := customizediff.Reinstall{Enabled: "flag", On: []string{"v"}, Recompute: []string{"key"}}
	api := &recorder{respond: func(d *schema.ResourceData) error {
		if d.Get("key") == "" || reinstall.Needed(d) {
			return d.Set("key", "for "+d.Get("v").(string))
		}
		return nil
	}}
	r := api.newResource(st.String())
	r.Schema["key"] = st.String(st.Computed, st.ForceNew)
	st.Play(t, customizediff.Attach(r, reinstall),
		st.Step(`flag = true; v = "a"`, plantest.Create(), `{"key":"for a"}`),
		st.Step(`flag = true; v = "b"`, plantest.Update("v"), `{"key":"for b"}`),
		st.Step(`flag = true; v = unknown("c")`, plantest.Update("v"), `{"key":"for c"}`),
		st.Step(`flag = true; v = "c"; key = "mine"`, plantest.Replace("key"), `{"key":"mine"}`),
		st.Step(`flag = true; v = "c"; key = unknown("yours")`, plantest.Replace(), `{"key":"yours"}`),
		st.Step(`flag = false; v = "d"`, plantest.Replace("v"), `{"key":"for d"}`),
	)
	st.Run(t, build(st.Fields{"v": st.String(), "key": st.String(st.Computed, st.ForceNew)}, reinstall), []st.Row{
		{Reason: "Build cannot clear the flag", Config: `v = "a"`, Want: plantest.Error("use Attach")},
	})
}

func TestNilForm_PanicsAtConstruction(t *testing.T) {
	t.Parallel()
	for name, newRule := range map[string]func() customizediff.Rule{
		"ElementRemovedBy": func() customizediff.Rule {
			return customizediff.ForceNewOn(customizediff.ElementRemovedBy(nil), "list")
		},
		"UniqueBy":     func() customizediff.Rule { return customizediff.UniqueBy(nil, "list.*") },
		"DistinctKeys": func() customizediff.Rule { return customizediff.DistinctKeys(nil).In("map") },
	} {
		message := st.PanicText(func() { attach(st.Fields{"list": st.Strings(), "map": st.Map()}, newRule()) })
		if !strings.Contains(message, "nil") || strings.Contains(message, "runtime error") {
			t.Errorf("%s: expected a panic that names the nil form, got %q", name, message)
		}
	}
}
