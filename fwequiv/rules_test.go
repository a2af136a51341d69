package fwequiv_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// Package rule tests each rule on both SDKs. These are for what only the framework has.

var allLabels = schema.MapAttribute{Computed: true, ElementType: types.StringType}

func TestRulesInNestedObjects(t *testing.T) {
	t.Parallel()
	pool := attributes{"name": required, "size": number(), "nodes": computed, "tier": optionalComputed()}
	pools := withX(listOf(pool, fwequiv.IgnoreOrder(fwequiv.Key("name"))))
	runCases(t, []planCase{
		{"a single object", withX(objectOf(pool)).withRules(rule.ReplaceOn(rule.Decreased, "x.size")), steps{
			step(`x = {name = "a", size = 2}`, create), step(`x = {name = "a", size = 3}`, update), step(`x = {name = "a", size = 1}`, plantest.Replace("x.size")),
		}},
		{"a map of objects", withX(mapOf(pool)).withRules(rule.Forbid(rule.Decreased, "no shrinking", "x.*.size")), steps{
			step(`x = {a = {name = "a", size = 2}}`, create), step(`x = {b = {name = "a", size = 1}}`, update),
			step(`x = {b = {name = "a", size = 0}}`, plantest.Error(`x["b"].size cannot change`)),
		}},
		{"a swap that looks unchanged by index", pools.withRules(rule.ReplaceOn(rule.Decreased, "x.*.size")), steps{
			step(`x = [{name = "a", size = 2}, {name = "b", size = 1}]`, create), step(`x = [{name = "b", size = 2}, {name = "a", size = 1}]`, replace),
		}},
		{"a field with a default tells elements apart", withX(setOf(attributes{"name": required, "tier": defaultsTo("a")})).withRules(rule.ReplaceOn(rule.ElementRemoved, "x")), steps{
			step(`x = [{name = "n"}]`, create), step(`x = [{name = "n", tier = "b"}]`, replace),
		}},
		{"no replacement under an unknown key", withX(listOf(attributes{"name": required, "tags": stringList()}, fwequiv.Key("name"))).withRules(rule.ReplaceOn(rule.ElementRemoved, "x.*.tags")), steps{
			step(`x = [{name = "a", tags = ["t"]}]`, create), step(`x = [{name = unknown("b"), tags = ["u"]}]`, update),
		}},
		{"another field of a list with no order, in a set", withX(setOf(attributes{"disks": listOf(pool, fwequiv.IgnoreOrder(fwequiv.Key("name")))})).withRules(rule.ReplaceIf(rule.Always, "x.*.disks.*.tier")), steps{
			step(`x = [{disks = [{name = "a", tier = "t", size = 1}]}]`, create), step(`x = [{disks = [{name = "a", tier = "t", size = 2}]}]`, update),
			step(`x = [{disks = [{name = "a", tier = "t", size = unknown(3)}]}]`, update), step(`x = [{disks = [{name = "a", tier = "u", size = 3}]}]`, replace),
		}},
		{"another field of an object that may be none, in a set", withX(setOf(attributes{"boot": objectOf(attributes{"image": optional(stringplanmodifier.RequiresReplace()), "size": number()}, fwequiv.OmittedBlockIsZero())})), steps{
			step(`x = [{boot = {image = "i", size = 1}}]`, create), step(`x = [{boot = {image = "i", size = 2}}]`, update), step(`x = [{boot = {image = "j", size = 2}}]`, replace),
		}},
		{"an empty list becomes unknown", withX(listOf(attributes{"tags": stringList()})).withRules(nullEqualsEmpty, rule.ReplaceIf(rule.Always, "x.*.tags")), steps{
			step(`x = [{tags = []}]`, create), step(`x = [{tags = unknown(["a"])}]`, replace),
		}},
		{"null is not zero", withX(number()).withRules(rule.ReplaceIf(rule.Always, "x")), steps{step(``, create), step(`x = 0`, replace), step(``, replace)}},
		{"ComputedIf", pools.withRules(rule.ComputedIf(rule.Changed("x.*.size"), "x.*.nodes")), steps{
			step(`x = [{name = "a", tier = "t"}, {name = "b", tier = "t"}]`, create),
			expectPlanned(`x = [{name = "b", tier = "t"}, {name = "a", tier = "t", size = 1}]`, update, "x",
				`[{"name":"b","nodes":"v1","size":null,"tier":"t"},{"name":"a","nodes":"?","size":1,"tier":"t"}]`),
		}},
		{"ComputedIf on elements that do not change", withX(listOf(attributes{"name": required, "nodes": computed})).withRules(rule.ComputedIf(rule.Changed("note"), "x.*.nodes")), steps{
			step(`x = [{name = "a"}, {name = "b"}]`, create), expectPlanned(`x = [{name = "b"}]`, update, "x", `[{"name":"b","nodes":"?"}]`),
			expectPlanned(`x = [{name = "b"}]`+withNote, update, "x", `[{"name":"b","nodes":"?"}]`),
		}},
		{"SetIf", pools.withRules(rule.SetIf(rule.IsSet("x.*.size"), "x.*.tier", "paid")), steps{
			expectPlanned(`x = [{name = "a", size = 1}, {name = "b"}]`, create, "x",
				`[{"name":"a","nodes":"?","size":1,"tier":"paid"},{"name":"b","nodes":"?","size":null,"tier":"?"}]`),
			step(`x = [{name = "b"}, {name = "a", size = 1}]`, noChange), step(`x = [{name = "b", size = unknown(1)}]`, update),
		}},
		{"SetIf in a set, under a condition's modifier", withX(setOf(pool, fwequiv.When(rule.Always, fwequiv.Fields(fields{"name": fold})))).withRules(rule.SetIf(rule.Always, "x.*.tier", "paid")), steps{
			expectPlanned(`x = [{name = "a"}]`, create, "x", `[{"name":"a","nodes":"?","size":null,"tier":"paid"}]`), step(`x = [{name = "A"}]`, noChange),
		}},
	})
}

func TestRuleThatMakesAnUpdate(t *testing.T) {
	t.Parallel()
	r := withX(computed).withRules(rule.SetIf(rule.Always, "x", "running")).start()
	restart := expectPlanned(``, plantest.Update("x"), "revision", `"?"`)
	restart.Drift = r.drift(returns("x", "stopped"))
	r.run(t, step(``, create), restart)
}

func TestProviderDefaultInAnElement(t *testing.T) {
	t.Parallel()
	var region atomic.Value
	region.Store("eu")
	r := withX(listOf(attributes{"region": optionalComputed(stringplanmodifier.RequiresReplace())})).withRules(
		rule.ProviderDefault("x.*.region", func(meta any) (string, bool) { return meta.(*atomic.Value).Load().(string), true }))
	r.meta = &region
	r.run(t, expectPlanned(`x = [{}, {region = "ap"}]`, create, "x", `[{"region":"eu"},{"region":"ap"}]`),
		step(`x = [{region = "eu"}, {region = "ap"}]`, noChange),
		plantest.Step{Config: `x = [{}, {region = "ap"}]`, Drift: func() { region.Store("us") }, Want: plantest.Replace("x.0.region")})
}

func TestDefaultLabels(t *testing.T) {
	t.Parallel()
	labels := func(own, all string) (rule.Rule, func()) {
		var changed atomic.Bool
		return rule.DefaultLabels{Labels: own, All: all, IgnoreKey: isDefault, Defaults: func(any) (map[string]string, bool) {
			if changed.Load() {
				return map[string]string{"team": "b"}, true
			}
			return map[string]string{"team": "a"}, true
		}}, func() { changed.Store(true) }
	}
	t.Run("at the top", func(t *testing.T) {
		t.Parallel()
		defaults, change := labels("x", "all")
		r := withX(stringMap(fold), addsKey("x", "default"), lowers("x.*"), returns("all", nil)).withAttribute("all", allLabels).withRules(defaults).start()
		r.run(t, expectStored(``, create, "all", `{"team":"a"}`), expectStored(`x = {env = "P", gone = null}`, update, "all", `{"env":"P","team":"a"}`),
			step(`x = {env = unknown("q")}`, update), expectImport(`x = {env = "q"}`, noChange),
			plantest.Step{Drift: change, Want: plantest.Update("all")},
			plantest.Step{Drift: r.drift(addsKey("x", "rogue")), Want: update},
			expectStored(`x = {team = "c"}`, update, "all", `{"team":"c"}`))
	})
	t.Run("stored in All", func(t *testing.T) {
		t.Parallel()
		defaults, _ := labels("x", "all")
		r := withX(stringMap()).withAttribute("all", allLabels).withRules(defaults).start()
		r.run(t, step(``, create), plantest.Step{Drift: r.drift(addsKey("all", "rogue")), Want: update})
	})
	t.Run("in an object that is absent", func(t *testing.T) {
		t.Parallel()
		defaults, _ := labels("x.labels", "all")
		withX(objectOf(attributes{"labels": stringMap()})).withAttribute("all", allLabels).withRules(defaults).run(t,
			expectStored(``, create, "all", `{"team":"a"}`), expectStored(`x = {labels = {k = "v"}}`, update, "all", `{"k":"v","team":"a"}`))
	})
	t.Run("in each element", func(t *testing.T) {
		t.Parallel()
		defaults, change := labels("x.*.labels", "x.*.all")
		pools := listOf(attributes{"name": required, "labels": stringMap(), "all": allLabels}, fwequiv.IgnoreOrder(fwequiv.Key("name")))
		const config = `x = [{name = "a", labels = {team = "own"}}, {name = "b"}]`
		changed := expectStored(`x = [{name = "b"}, {name = "a", labels = {team = "own"}}]`, update, "x",
			`[{"all":{"team":"b"},"labels":null,"name":"b"},{"all":{"team":"own"},"labels":{"team":"own"},"name":"a"}]`)
		changed.Drift = change
		withX(pools, reversesX(), returns("x.*.all", nil)).withRules(defaults).run(t, step(config, create), changed)
	})
}

func TestKeyAlias(t *testing.T) {
	t.Parallel()
	r := withX(optional(), returns("x", nil), lowers("metadata.*")).withAttribute("metadata", stringMap()).
		withRules(rule.KeyAlias{Attribute: "x", Map: "metadata", Key: "script", Form: equiv.FoldCase})
	r.onUpdate = func(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
		if !as[map[string]tftypes.Value](req.Plan.Raw)["note"].IsNull() {
			resp.Diagnostics.AddError("The API is down", "")
		}
	}
	remote := r.start()
	remote.run(t, expectStored(`x = "A"`, create, "metadata", "null"), expectStored(`x = "A"`+withNote, plantest.Error("is down"), "x", `"A"`),
		expectStored(`metadata = {script = "A"}`+withNote, plantest.Error("is down"), "x", `"A"`),
		step(`metadata = {script = "A"}`, update), step("x = \"A\"\nmetadata = {k = \"v\"}", update),
		plantest.Step{Drift: remote.drift(returns("metadata", nil)), Want: replace}, expectImport(`x = "a"`, update))
}

func TestKeyAlias_WithDefaultLabels(t *testing.T) {
	t.Parallel()
	alias := rule.KeyAlias{Attribute: "x", Map: "labels", Key: "owner"}
	defaults := rule.DefaultLabels{Labels: "labels", All: "all", Defaults: func(any) (map[string]string, bool) { return map[string]string{"env": "test"}, true }}
	for _, rules := range []ruleList{{alias, defaults}, {defaults, alias}} {
		r := withX(optional()).withAttribute("labels", stringMap()).withAttribute("all", allLabels).withRules(rules...).start()
		r.run(t, expectStored(`x = "a"`, create, "labels", "null"))
		if sent := as[map[string]tftypes.Value](as[map[string]tftypes.Value](r.object)["labels"]); as[string](sent["owner"]) != "a" || as[string](sent["env"]) != "test" {
			t.Errorf("expected the alias and the default in the API's labels, got %v", sent)
		}
	}
	withX(schema.StringAttribute{Optional: true, Sensitive: true}).withAttribute("labels", stringMap()).withRules(alias).run(t, step(``, plantest.Error("sensitive")))
}

func TestUpdateIsToldOfAReinstall(t *testing.T) {
	t.Parallel()
	reinstall := rule.Reinstall{Enabled: "reinstall.enabled", On: []string{"x"}, Recompute: []string{"installs"}}
	r := withX(optional(fold)).withAttribute("installs", computed).withAttribute("reinstall", objectOf(attributes{"enabled": flagField})).withRules(reinstall)
	var told []bool
	r.onUpdate = func(ctx context.Context, _ resource.UpdateRequest, _ *resource.UpdateResponse) {
		told = append(told, fwequiv.ReinstallNeeded(ctx, reinstall))
	}
	const on = "\nreinstall = {enabled = true}"
	r.run(t, step(`x = "a"`+on, create), expectPlanned(`x = "b"`+on, update, "installs", `"?"`), expectPlanned(`x = "B"`+on+withNote, update, "installs", `"v2"`),
		step(`x = unknown("b")`+on, update), step(`x = unknown("c")`+on, update), step(`x = "d"`, replace))
	if want := []bool{true, false, false, true}; !slices.Equal(told, want) {
		t.Errorf("Update was told %v, want %v", told, want)
	}
}

func TestRules_BesideRequiresReplace(t *testing.T) {
	t.Parallel()
	ifUnknown := stringplanmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = req.PlanValue.IsUnknown()
	}, "", "")
	recompute := rule.ComputedIf(rule.Changed("note"), "x")
	undecided := steps{step(`note = "a"`, create), step(`note = unknown("a")`, update), step(`note = "b"`, plantest.Replace("x"))}
	reinstall := func(target string) rule.Rule {
		return rule.Reinstall{Enabled: "wipe", On: []string{"note"}, Recompute: []string{target}}
	}
	reinstalled := func(config string) steps {
		return steps{step(config+"wipe = true", create), step(config+"wipe = true"+withNote, update)}
	}
	region := rule.ProviderDefault("x", func(any) (string, bool) { return "us", true })
	inNewRegion := steps{{State: `{"x": "eu"}`, PlanOnly: true, Want: plantest.Replace("x")}}
	network := api{blocks: map[string]schema.Block{"x": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes{
		"subnet": optional(replacesString), "address": optional(),
	}}}}}
	runCases(t, []planCase{
		{"ComputedIf", withX(optionalComputed(replacesString)).withRules(recompute), undecided},
		{"ComputedIf and the library's RequiresReplace", withX(optionalComputed(fwequiv.RequiresReplace(fold))).withRules(recompute), undecided},
		{"ComputedIf and RequiresReplaceIf", withX(optionalComputed(useStateForUnknown.PlanModifiers[0], ifUnknown)).withRules(recompute), undecided},
		{"Reinstall", withX(optionalComputed(replacesString)).withAttribute("wipe", flagField).withRules(reinstall("x")), reinstalled("")},
		{"Reinstall and the library's RequiresReplace", withX(optionalComputed(fwequiv.RequiresReplace(fold))).withAttribute("wipe", flagField).withRules(reinstall("x")), reinstalled("")},
		{"Reinstall in an object that replaces", withX(listOf(attributes{"disk": optionalComputed()}, replacesList)).withAttribute("wipe", flagField).withRules(reinstall("x.*.disk")), reinstalled("x = [{}]\n")},
		{"ProviderDefault", withX(optionalComputed(replacesString)).withRules(region), inNewRegion},
		{"a rule before ProviderDefault", withX(optionalComputed()).withRules(rule.ReplaceIf(rule.Always, "x"), region), inNewRegion},
		{"CountChanged", network.withRules(rule.ReplaceOn(rule.CountChanged, "x")), steps{
			step(`x { address = "a" }`, create), step(`x { address = "b" }`, update), step(`x { subnet = "s" }`, replace), step(``, replace),
		}},
		{"Forbid with an unknown value", withX(number()).withAttribute("zone", optional(replacesString)).withRules(rule.Forbid(rule.Decreased, "no shrinking", "x")), steps{
			step(`x = 2`, create), step("x = unknown(1)\nzone = \"z\"", plantest.Error("Change cannot be checked")), step(`x = unknown(3)`, update),
		}},
	})
}

func TestRules_PlanFieldOfComputedList(t *testing.T) {
	t.Parallel()
	statusType := types.ObjectType{AttrTypes: map[string]attr.Type{"mode": types.StringType, "tier": types.StringType}}
	lists := map[string]schema.Attribute{
		"list":   schema.ListAttribute{Computed: true, ElementType: statusType},
		"nested": schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{"mode": computed, "tier": computed}}},
	}
	planFrom := func(mode, config string, expected plantest.Outcome, planned string) plantest.Step {
		s := expectPlanned(config, expected, "x", planned)
		s.State, s.PlanOnly = `{"x": [{"mode": "`+mode+`", "tier": "t"}]}`, true
		return s
	}
	isOmitted := rule.Not(rule.IsConfigured("note"))
	for name, list := range lists {
		runCases(t, []planCase{
			{name, withX(list).withRules(rule.SetIf(isOmitted, "x.0.mode", "auto")), steps{
				planFrom("manual", ``, plantest.Update("x.0.mode"), `[{"mode":"auto","tier":"t"}]`), planFrom("auto", ``, noChange, `[{"mode":"auto","tier":"t"}]`),
			}},
			{name + " with two rules", withX(list).withRules(rule.SetIf(isOmitted, "x.*.mode", "auto"), rule.SetIf(isOmitted, "x.*.tier", "u")), steps{
				planFrom("manual", ``, update, `[{"mode":"auto","tier":"u"}]`),
			}},
		})
	}
}

func TestRules_Imported(t *testing.T) {
	t.Parallel()
	withX(optional()).withRules(rule.ReplaceIf(rule.Not(rule.Imported), "x")).run(t,
		step(`x = "a"`, create), expectImport(`x = "a"`, noChange), step(`x = "b"`, update), step(`x = "c"`, replace))
}
