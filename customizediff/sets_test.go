package customizediff_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func TestSetsOfBlocks(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"network": st.Blocks(st.Fields{
		"id":     st.String(),
		"region": st.String(st.ComputedOnly),
		"mode":   st.String(st.Default("fast")),
		"tags":   st.Map(),
		"route":  st.Blocks(st.Fields{"to": st.String(), "metric": st.Int(st.Default(1))}),
	}, st.AsSet)}
	fields["id"] = st.String(st.Computed) // which Build needs for a set of blocks that hold collections
	t.Run("ToOrFromEmpty", func(t *testing.T) {
		runBoth(t, fields, rules(customizediff.ForceNewOn(customizediff.ToOrFromEmpty, "network")), []st.Row{
			{Reason: "none to one", State: `{}`, Config: `network { id = "a" }`, Want: plantest.Replace("network")},
			{Reason: "one to none", State: `{"network":[{"id":"a","region":"r","mode":"fast"}]}`, Want: plantest.Replace("network")},
			{
				Reason: "one to two",
				State:  `{"network":[{"id":"a","region":"r","mode":"fast"}]}`,
				Config: `network { id = "a" }; network { id = "b" }`,
				Want:   plantest.Update("network"),
			},
			{
				Reason: "none to an unknown id",
				State:  `{}`,
				Config: `network { id = unknown("a") }`,
				Want:   plantest.Replace("network"),
				After:  `{"network":[{"id":"a","region":"","mode":"fast","tags":{},"route":[]}]}`,
			},
			{
				Reason: "one to two, with an unknown id",
				State:  `{"network":[{"id":"a","region":"r","mode":"fast"}]}`,
				Config: `network { id = "a" }; network { id = unknown("b") }`,
				Want:   plantest.Update("network"),
			},
		})
	})
	t.Run("ElementRemoved", func(t *testing.T) {
		runBoth(t, fields, rules(customizediff.ForceNewOn(customizediff.ElementRemoved, "network")), []st.Row{
			{
				Reason:   "added beside defaults and computed fields",
				State:    `{"network":[{"id":"a","region":"r","mode":"fast","tags":{"k":"v"},"route":[{"to":"x","metric":1}]}]}`,
				Config:   `network {; id = "a"; tags = { k = "v" }; route { to = "x" }; }; network { id = "b" }`,
				Want:     plantest.Update("network"),
				PlanOnly: true,
			},
			{
				Reason: "edited",
				State:  `{"network":[{"id":"a","mode":"fast","tags":{"k":"v"}}]}`,
				Config: `network {; id = "b"; tags = { k = "v" }; }`,
				Want:   plantest.Replace("network"),
			},
		})
	})
}

// The SDK cannot read these sets back from its own diff.
func TestSetsThatTheSDKMisreads(t *testing.T) {
	t.Parallel()
	fields := st.Fields{
		"deep": st.Blocks(st.Fields{"name": st.String(), "ports": st.Strings(), "tags": st.Map()}, st.AsSet),
		"flat": st.Blocks(st.Fields{"name": st.String()}, st.AsSet),
	}
	all := rules(customizediff.ForceNewIf(flagOn, "deep.*.ports", "deep.*.tags"), customizediff.ForceNewOn(customizediff.ElementRemoved, "flat"))
	st.Run(t, attach(fields, all...), []st.Row{
		{
			Reason: "a list inside gains its first element",
			State:  `{"deep":[{"name":"n","ports":[]}]}`,
			Config: `flag = true; deep {; name = "n"; ports = ["1"]; }`,
			Want:   plantest.Replace(),
		},
		{
			Reason: "the only block, with a map, is removed",
			State:  `{"deep":[{"name":"n","tags":{"k":"v"}}]}`, Config: `flag = true`, Want: plantest.Replace(),
		},
		{
			Reason:   "an empty block is added",
			State:    `{"flat":[{"name":"p"}]}`,
			Config:   `flat { name = "p" }; flat {}`,
			Want:     plantest.Update("flat"),
			PlanOnly: true,
		},
		{
			Reason: "a block is emptied",
			State:  `{"flat":[{"name":"p"}]}`, Config: `flat {}`, Want: plantest.Replace(), PlanOnly: true,
		},
	})
	st.Run(t, build(fields, all...), []st.Row{
		{
			Reason: "Build cannot be sure",
			State:  `{"deep":[{"name":"n","ports":[]}]}`,
			Config: `flag = true; deep {; name = "n"; ports = ["1"]; }`,
			Want:   plantest.Error("cannot plan here"),
		},
	})
}

func TestARespelledElementOfASetIsNoChange(t *testing.T) {
	t.Parallel()
	hashed := st.Blocks(st.Fields{"name": st.String(), "port": st.Int()}, st.AsSet)
	hashed.Set = setutil.HashBlock(hashed.Elem.(*schema.Resource), map[string]equiv.Form{"name": equiv.FoldCase})
	runBoth(t, st.Fields{"s": hashed}, rules(customizediff.ForceNewIf(flagOn, "s.*.name")), []st.Row{
		{
			Reason:   "respelled beside another's edit",
			State:    `{"s":[{"name":"a","port":1},{"name":"b","port":1}]}`,
			Config:   `flag = true; s {; name = "A"; port = 1; }; s {; name = "b"; port = 2; }`,
			Want:     plantest.Update(),
			PlanOnly: true,
		},
		{
			Reason: "renamed",
			State:  `{"s":[{"name":"a","port":1}]}`,
			Config: `flag = true; s {; name = "c"; port = 1; }`,
			Want:   plantest.Replace(),
		},
	})
	lowered := st.Blocks(st.Fields{"name": st.String(lowerCase), "port": st.Int()}, st.AsSet)
	st.Run(t, attach(st.Fields{"s": lowered}, customizediff.ForceNewIf(flagOn, "s.*.name")), []st.Row{
		{
			Reason:   "the same after its StateFunc",
			State:    `{"s":[{"name":"a","port":1}]}`,
			Config:   `flag = true; s {; name = "A"; port = 2; }`,
			Want:     plantest.Update(),
			PlanOnly: true,
		},
	})
}

func TestReplacementsThatTheSDKsSecondDiffWouldLose(t *testing.T) {
	t.Parallel()
	asAttribute := func(s *schema.Schema) { s.ConfigMode = schema.SchemaConfigModeAttr }
	keepsKeys := func(k, _, newValue string, _ *schema.ResourceData) bool { return newValue == "" && k != "labels.%" }
	st.Run(t, attach(st.Fields{
		"outer":  st.Blocks(st.Fields{"n": st.Int(), "inner": st.Blocks(st.Fields{"name": st.String()}, st.AsSet)}),
		"attr":   st.Blocks(st.Fields{"names": st.Strings(st.AsSet)}, asAttribute),
		"labels": st.Map(st.Suppress(keepsKeys)),
	}, customizediff.ForceNewIf(flagOn, "outer.*.n", "attr.*.names", "labels")), []st.Row{
		{
			Reason:   "beside a set that gains an empty block",
			State:    `{"outer":[{"n":1,"inner":[{"name":"a"}]}]}`,
			Config:   `flag = true; outer {; n = 2; inner {}; inner { name = "b" }; }`,
			Want:     plantest.Replace(),
			PlanOnly: true,
		},
		{
			Reason:   "an unknown set in blocks that are an attribute",
			State:    `{"attr":[{"names":["a","b"]}]}`,
			Config:   `flag = true; attr = [{ names = unknown(["c"]) }]`,
			Want:     plantest.Replace(),
			PlanOnly: true,
		},
		{
			Reason: "a map that is emptied by its count alone",
			State:  `{"labels":{"k":"v"}}`, Config: `flag = true; labels = {}`, Want: plantest.Replace(), PlanOnly: true,
		},
	})
}

func TestABlockThatTheSDKNeverStoresDoesNotReplaceForEver(t *testing.T) {
	t.Parallel()
	r := attach(st.Fields{"v": st.Blocks(st.Fields{"size": st.Int(), "tags": st.Map()}, st.AsSet)}, whileFlagOn)
	plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{
		{Config: st.HCL(`flag = true; v {}; v { size = 3 }`), Want: plantest.Create()},
		{Config: st.HCL(`flag = true; v {}; v { size = 4 }`), Want: plantest.Replace()},
	}})
}
