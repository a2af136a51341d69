package customizediff_test

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

func doNothing(context.Context, *schema.ResourceDiff, any) error { return nil }

// benchRules times a plan under the rules, attached and built, beside one with an empty CustomizeDiff.
func benchRules(b *testing.B, fields st.Fields, state, config planbench.Values, all ...customizediff.Rule) {
	reference := resource(fields)
	reference.CustomizeDiff = doNothing
	for _, ours := range []struct {
		name string
		*schema.Resource
	}{{"Attach", attach(fields, all...)}, {"Build", build(fields, all...)}} {
		b.Run(ours.name, func(b *testing.B) {
			planbench.Compare(b, planbench.New(b, ours.Resource, state, config), planbench.New(b, reference, state, config), true)
		})
	}
}

// Each rule has a change to look at, and one of them replaces.
func BenchmarkPlanTwentyRules(b *testing.B) {
	for _, n := range []int{20, 200, 2000} {
		fields, state, config := st.Fields{}, planbench.Values{}, planbench.Values{}
		var all []customizediff.Rule
		for i := range n {
			name := fmt.Sprintf("a%d", i)
			fields[name], state[name], config[name] = st.Int(), 5, 5
			if i >= 20 {
				continue
			}
			config[name] = 6
			all = append(all, []customizediff.Rule{
				customizediff.ForceNewOn(customizediff.Decreased, name),
				customizediff.ForceNewIf(customizediff.And(flagOn, customizediff.Changed("a0")), name),
				customizediff.Forbid(customizediff.Cleared, "no", name),
				customizediff.ForceNewOn(customizediff.To(7), name),
			}[i%4])
		}
		config["a0"] = 4
		b.Run(strconv.Itoa(n), func(b *testing.B) { benchRules(b, fields, state, config, all...) })
	}
}

func disks(n, size int) []planbench.Values {
	all := make([]planbench.Values, n)
	for i := range all {
		all[i] = planbench.Values{"name": fmt.Sprintf("disk-%d", i), "kind": "net", "size": size}
	}
	return all
}

func diskRules() customizediff.Rule {
	return st.AllOf(customizediff.PairBy("disk", "name", nil),
		customizediff.ForceNewOn(customizediff.Decreased, "disk.*.size"),
		customizediff.ForceNewIf(customizediff.Equals("disk.*.kind", "local"), "disk.*.size"),
		customizediff.ForceNewOn(customizediff.ElementRemoved, "disk"),
	)
}

func diskFields(options ...st.Option) st.Fields {
	return st.Fields{"disk": st.Blocks(st.Fields{"name": st.String(), "kind": st.String(), "size": st.Int()}, options...)}
}

func BenchmarkPlanEveryBlockChanges(b *testing.B) {
	for _, n := range []int{10, 100, 1000, 10000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			benchRules(b, diskFields(), planbench.Values{"disk": disks(n, 1)}, planbench.Values{"disk": disks(n, 2)}, diskRules())
		})
	}
}

func BenchmarkPlanOneBlockOfASetChanges(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		config := disks(n, 1)
		config[n/2]["size"] = 2
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			benchRules(b, diskFields(st.AsSet), planbench.Values{"disk": disks(n, 1)}, planbench.Values{"disk": config}, diskRules())
		})
	}
}

func BenchmarkPlanOneKeyChanges(b *testing.B) {
	for _, n := range []int{10, 1000, 10000} {
		state := make(map[string]string, n)
		for i := range n {
			state[fmt.Sprintf("app.io/key-%d", i)] = "a"
		}
		config := maps.Clone(state)
		config["app.io/key-1"] = "b"
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			benchRules(b, st.Fields{"labels": st.Map()}, planbench.Values{"labels": state}, planbench.Values{"labels": config},
				customizediff.ForceNewIf(customizediff.Not(flagOn), `labels["app.io/key-2"]`),
				customizediff.ForceNewOn(customizediff.ElementRemoved, "labels"))
		})
	}
}

func BenchmarkValidateChecks(b *testing.B) {
	for _, n := range []int{10, 1000, 10000} {
		config := planbench.Values{"disk": disks(n, 1)}
		ours := planbench.New(b, attach(diskFields(),
			customizediff.Unique("disk.*.name"),
			customizediff.Conflicts("disk.*.kind", "flag"),
			customizediff.RequiredIf(customizediff.Equals("disk.*.kind", "net"), "it is remote", "disk.*.size"),
		), config, config)
		reference := planbench.New(b, resource(diskFields()), config, config)
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			planbench.CompareFuncs(b, func() { ours.Validate(b) }, func() { reference.Validate(b) })
		})
	}
}

func BenchmarkPlanReinstallAndKeyAlias(b *testing.B) {
	fields := machine()
	fields["boot_script"], fields["metadata"] = st.String(), st.Map()
	values := func(os, script string) planbench.Values {
		return planbench.Values{
			"os": os, "keys": []string{"a", "b"}, "password": "p", "reinstall": []planbench.Values{{"enabled": true}},
			"metadata": planbench.Values{"boot.script": script, "team": "a"},
		}
	}
	benchRules(b, fields, values("v1", "a"), values("v2", "b"), reinstall, alias)
}
