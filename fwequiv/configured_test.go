package fwequiv_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

func addsElement(element string) apiBehavior {
	return on("x", func(v tftypes.Value) any {
		elements := slices.DeleteFunc(slices.Clone(as[[]tftypes.Value](v)), str(element).Equal)
		return append(elements, str(element))
	})
}

func TestRemovalOfConfiguredServerManagedItem(t *testing.T) {
	t.Parallel()
	prefix := fwequiv.IgnoreKeyPrefixes("sys/")
	users := listOf(attributes{"name": required, "labels": stringMap(prefix)}, fwequiv.IgnoreOrder(fwequiv.Key("name")), fwequiv.IgnoreExtra(isDefault))
	runCases(t, []planCase{
		{"a key", withX(stringMap(prefix), addsKey("x", "sys/owner")), steps{
			step(`x = {a = "b", "sys/public" = "true"}`, create), expectStored(`x = {a = "b"}`, update, "x", `{"a":"b"}`),
		}},
		{"the only key", withX(stringMap(fwequiv.RequiresReplace(prefix))), steps{step(`x = {"sys/public" = "true"}`, create), step(`x = {}`, replace)}},
		{"under a rule", withX(stringMap(prefix)).withRules(rule.ReplaceIf(rule.Always, `x["sys/public"]`)), steps{step(`x = {"sys/public" = "true"}`, create), step(`x = {}`, replace)}},
		{"under a condition", withX(stringMap(fwequiv.When(rule.Always, prefix))), steps{step(`x = {"sys/public" = "true"}`, create), step(`x = {}`, update)}},
		{"an element", withX(stringList(fwequiv.IgnoreExtra(isDefault))), steps{step(`x = ["a", "default"]`, create), step(`x = ["a"]`, update)}},
		{"an object, and a key inside one", withX(users, reversesX()), steps{
			step(`x = [{name = "default"}, {name = "a", labels = {"sys/k" = "v"}}]`, create),
			step(`x = [{name = "a", labels = {"sys/k" = "v"}}]`, update), step(`x = [{name = "a", labels = {}}]`, update),
		}},
		{"state from before the declaration", withX(stringMap(fwequiv.RequiresReplace(prefix))), steps{
			{State: `{"x": {"a": "b", "sys/owner": "cloud"}}`, Config: `x = {a = "b"}`, PlanOnly: true, Want: noChange},
		}},
	})
}

func TestServerManagedKeyInState_StaysUnconfigured(t *testing.T) {
	t.Parallel()
	labels := stringMap(fwequiv.IgnoreKeyPrefixes("sys/"), mapplanmodifier.RequiresReplace())
	computedLabels := labels
	computedLabels.Computed = true
	metadata := objectOf(attributes{"name": required, "labels": computedLabels})
	metadata.Computed = true
	importThenUpdate := func(config string) steps {
		return steps{step(config, create), expectImport(config, noChange), step(config+withNote, update), step(config+withNote, noChange)}
	}
	runCases(t, []planCase{
		{"state from before the declaration", withX(labels, addsKey("x", "sys/owner")), steps{
			step(`x = {a = "b"}`, create),
			{State: `{"id": "v1", "x": {"a": "b", "sys/owner": "x"}}`, Config: `x = {a = "b"}` + withNote, Want: update},
			step(`x = {a = "b"}`+withNote, noChange),
		}},
		{"an imported Computed map", withX(computedLabels, addsKey("x", "sys/owner")), importThenUpdate(`x = {a = "b"}`)},
		{"an imported Computed object", withX(metadata, addsKey("x.labels", "sys/owner")), importThenUpdate(`x = {name = "n", labels = {a = "b"}}`)},
	})
}

func TestImport_ConfigEqualsRemoteObject(t *testing.T) {
	t.Parallel()
	prefix := fwequiv.IgnoreKeyPrefixes("sys/")
	const labels = `x = {a = "b", "sys/tier" = "1"}`
	logging := attributes{"days": number(fwequiv.RequiresReplace(fwequiv.OmittedIs(7))), "enabled": flagField}
	importTwice := func(config, other string) steps {
		return steps{step(config, create), expectImport(config, update), expectImport(other, replace)}
	}
	runCases(t, []planCase{
		{"a key", withX(stringMap(fwequiv.RequiresReplace(prefix))).withFailingUpdate(), importTwice(labels, `x = {a = "b", "sys/tier" = "2"}`)},
		{"the framework's RequiresReplace", withX(stringMap(prefix, mapplanmodifier.RequiresReplace())), importTwice(labels, `x = {"sys/tier" = "1"}`)},
		{"a rule", withX(stringMap(prefix)).withRules(rule.ReplaceIf(rule.Always, "x")), importTwice(labels, `x = {a = "b", "sys/other" = "1"}`)},
		{"an element", withX(stringList(fwequiv.RequiresReplace(fwequiv.IgnoreExtra(isDefault)))), importTwice(`x = ["default", "a"]`, `x = ["default"]`)},
		{"a key in an object", withX(listOf(attributes{"labels": stringMap(prefix, mapplanmodifier.RequiresReplace())})), importTwice(`x = [{labels = {"sys/k" = "1"}}]`, `x = [{labels = {"sys/k" = "2"}}]`)},
		{"an object of defaults", withX(objectOf(logging, fwequiv.OmittedBlockIsDefault(), objectplanmodifier.RequiresReplace())), importTwice(`x = {days = 7, enabled = false}`, `x = {days = 8}`)},
		{"a disabled object", withX(objectOf(logging, fwequiv.IgnoreDisabledBlock("enabled"))), importTwice(`x = {days = 9, enabled = false}`, `x = {days = 8, enabled = true}`)},
		{"a later plan", withX(stringMap(fwequiv.RequiresReplace(prefix))), steps{
			step(labels, create), expectImport(`x = {a = "b"}`, noChange), step(labels, update), step(`x = {a = "b"}`, replace),
		}},
	})
}

func TestDeletedNestedAttribute(t *testing.T) {
	t.Parallel()
	encryption := objectOf(attributes{"key": optional(fold)}, objectplanmodifier.RequiresReplace())
	encryption.Computed = true
	serverKey := map[string]tftypes.Value{"key": str("server")}
	disk := attributes{"name": required, "size": number(), "encryption": encryption}
	const disks = `x = [{name = "a"}, {name = "b", encryption = {key = "k"}}]`
	runCases(t, []planCase{
		{"at the top", withX(encryption, fills("x", serverKey)), steps{step(``, create), step(withNote, update), step(`x = {key = "k"}`, replace), step(``, replace)}},
		{"after an import", withX(encryption, fills("x", serverKey)), steps{step(`x = {key = "k"}`, create), expectImport(`x = {key = "k"}`, noChange), step(``, update)}},
		{"in a list", withX(listOf(disk), fills("x.*.encryption", serverKey)), steps{step(disks, create), step(`x = [{name = "a"}, {name = "b"}]`, replace)}},
		{"in a set", withX(setOf(disk), fills("x.*.encryption", serverKey)), steps{step(disks, create), step(`x = [{name = "a"}, {name = "b"}]`, replace)}},
	})
	for name, collection := range map[string]schema.Attribute{"set": setOf(disk, fwequiv.Key("name")), "list": listOf(disk, fwequiv.Key("name"))} {
		t.Run("after drift in a "+name, func(t *testing.T) {
			r := withX(collection, fills("x.*.encryption", serverKey)).start()
			drift := func() { r.drift(returns("x.*.size", 1))(); r.drift(reversesX())() }
			r.run(t, step(disks, create),
				plantest.Step{Drift: drift, Config: `x = [{name = "b", size = 1, encryption = {key = "k"}}, {name = "a", size = 1}]`, Want: noChange},
				step(`x = [{name = "b", size = 1}, {name = "a", size = 1}]`, replace))
		})
	}
}

func TestResetOnRemoval(t *testing.T) {
	t.Parallel()
	reset := fwequiv.ResetOnRemoval()
	tags := stringList(reset)
	tags.Computed = true
	runCases(t, []planCase{
		{"to the server's choice", withX(optionalComputed(reset)), steps{
			step(``, create), expectPlanned(withNote, update, "x", `"v1"`), step(`x = "a"`, update), expectPlanned(``, update, "x", `"?"`), step(``, noChange),
		}},
		{"to a known value", withX(optionalComputed(reset, fwequiv.OmittedIs("basic"))), steps{
			expectStored(``, create, "x", `"v1"`), step(`x = "a"`, update), expectPlanned(``, update, "x", `"basic"`),
		}},
		{"beside UseStateForUnknown", withX(optionalComputed(reset, useStateForUnknown.PlanModifiers[0])), steps{step(`x = "a"`, create), expectPlanned(``, update, "x", `"?"`)}},
		{"with RequiresReplace", withX(optionalComputed(fwequiv.RequiresReplace(reset))), steps{step(`x = "a"`, create), step(``, replace), step(withNote, update)}},
		{"a list", withX(tags), steps{step(`x = ["a"]`, create), expectStored(``, update, "x", "null")}},
		{"a field that moves", withX(listOf(attributes{"name": required, "tier": optionalComputed(reset)}, fwequiv.Key("name"))), steps{
			step(`x = [{name = "a", tier = "t"}, {name = "b"}]`, create),
			expectPlanned(`x = [{name = "b"}, {name = "a"}]`, update, "x", `[{"name":"b","tier":"v1"},{"name":"a","tier":"?"}]`),
		}},
		{"a field in a set", withX(setOf(attributes{"name": required, "tier": optionalComputed(reset)})), steps{
			step(`x = [{name = "a", tier = "t"}]`, create), expectStored(`x = [{name = "a"}]`, update, "x", `[{"name":"a","tier":"v2"}]`),
		}},
		{"after an import", withX(optionalComputed(reset)), steps{step(`x = "a"`, create), expectImport(`x = null`, noChange)}},
		{"not Computed", withX(optional(reset)), steps{step(``, plantest.Error("Optional and Computed"))}},
	})
	r := withX(optionalComputed(reset)).start()
	r.run(t, step(``, create), plantest.Step{Drift: r.drift(returns("x", "other")), Want: noChange})
}

func TestResetOnRemoval_WithRules(t *testing.T) {
	t.Parallel()
	resettable := optionalComputed(fwequiv.ResetOnRemoval())
	region := func(value string) rule.Rule {
		return rule.ProviderDefault("x", func(any) (string, bool) { return value, true })
	}
	settings := objectOf(attributes{"tier": resettable})
	settings.Computed = true
	serverSettings := fills("x", map[string]tftypes.Value{"tier": str("server")})
	address := optionalComputed(useStateForUnknown.PlanModifiers[0], fwequiv.RequiresReplace(fold))
	forbid := func(path string) rule.Rule { return rule.Forbid(rule.AnyChange, "it is immutable", path) }
	forbidden := plantest.Error("it is immutable")
	disks := listOf(attributes{"name": required, "tier": resettable}, fwequiv.Key("name"))
	runCases(t, []planCase{
		{"ProviderDefault", withX(resettable).withRules(region("east")), steps{step(`x = "a"`, create), expectPlanned(``, update, "x", `"east"`)}},
		{"a ProviderDefault that equals the deleted value", withX(resettable).withRules(region("a")), steps{step(`x = "a"`, create), step(``, noChange)}},
		{"no ProviderDefault", withX(resettable).withRules(region("")), steps{step(`x = "a"`, create), expectPlanned(``, update, "x", `"?"`)}},
		{"SetIf on one element", withX(disks).withRules(rule.SetIf(rule.Equals("x.*.name", "a"), "x.*.tier", "fixed")), steps{
			step(`x = [{name = "a", tier = "t"}, {name = "b", tier = "t"}]`, create),
			expectPlanned(`x = [{name = "a"}, {name = "b"}]`, update, "x", `[{"name":"a","tier":"fixed"},{"name":"b","tier":"?"}]`),
		}},
		{"Forbid", withX(resettable).withRules(forbid("x")), steps{step(`x = "a"`, create), step(``, forbidden)}},
		{"Forbid on the list", withX(disks).withRules(forbid("x")), steps{step(`x = [{name = "a", tier = "t"}]`, create), step(`x = [{name = "a"}]`, forbidden)}},
		{"ComputedIf", withX(resettable).withAttribute("address", address).withRules(rule.ComputedIf(rule.Changed("x"), "address")), steps{
			step(`x = "a"`, create), step(``, replace),
		}},
		{"ComputedIf in the same object", withX(objectOf(attributes{"tier": resettable, "address": computed})).withRules(rule.ComputedIf(rule.Changed("x.tier"), "x.address")), steps{
			step(`x = {tier = "t"}`, create), expectPlanned(`x = {}`, update, "x", `{"address":"?","tier":"?"}`),
		}},
		{"ComputedIf on the argument", withX(optionalComputed(fwequiv.ResetOnRemoval(), fwequiv.OmittedIs("basic"))).withRules(rule.ComputedIf(rule.Changed("note"), "x")), steps{
			step(`x = "a"`, create), expectPlanned(withNote, update, "x", `"basic"`),
		}},
		{"a deleted object", withX(settings, serverSettings), steps{
			step(``, create), step(withNote, update), step(`x = {tier = "t"}`, update), expectStored(``, update, "x", `{"tier":"server"}`),
		}},
		{"Forbid in a deleted object", withX(settings, serverSettings).withRules(forbid("x.tier")), steps{step(`x = {tier = "t"}`, create), step(``, forbidden)}},
		{"a deleted object that never set the field", withX(settings), steps{step(`x = {}`, create), step(``, noChange)}},
	})
}

func TestIgnoreUnconfigured(t *testing.T) {
	t.Parallel()
	members := schema.SetAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{fwequiv.IgnoreUnconfigured(), fold}}
	runCases(t, []planCase{
		{"a set", withX(members, addsElement("other"), lowers("x.*")), steps{
			expectStored(`x = ["A", "b"]`, create, "x", `["A","b"]`), expectStored(`x = ["A"]`, update, "x", `["A"]`), step(`x = ["a"]`, noChange), expectStored(``, update, "x", "null"),
		}},
		{"a map", withX(stringMap(fwequiv.IgnoreUnconfigured()), addsKey("x", "other")), steps{step(`x = {a = "b"}`, create), expectStored(`x = {}`, update, "x", `{}`)}},
		{"objects", withX(setOf(attributes{"name": required, "size": number()}, fwequiv.Key("name"), fwequiv.IgnoreUnconfigured())), steps{
			step(`x = [{name = "a"}, {name = "b"}]`, create), step(`x = [{name = "a", size = 1}, {name = "b"}]`, update), step(`x = [{name = "b"}]`, update),
		}},
		{"state from before the declaration", withX(members), steps{{State: `{"x": ["a", "b"]}`, Config: `x = ["a"]`, PlanOnly: true, Want: update}}},
		{"an import", withX(stringList(fwequiv.RequiresReplace(fwequiv.IgnoreUnconfigured())), addsElement("other")), steps{
			step(`x = ["a"]`, create), expectImport(`x = ["a"]`, update), expectImport(`x = ["b"]`, replace),
		}},
		{"objects with no key", withX(setOf(attributes{"name": required}, fwequiv.IgnoreUnconfigured())), steps{step(``, plantest.Error("needs a Key"))}},
	})

	var priorMembers []string
	a := withX(members, addsElement("other"))
	a.onUpdate = func(ctx context.Context, req resource.UpdateRequest, _ *resource.UpdateResponse) {
		req.State.GetAttribute(ctx, path.Root("x"), &priorMembers)
	}
	r := a.start()
	r.run(t, step(`x = ["a", "b"]`, create), plantest.Step{Drift: r.drift(returns("x", []tftypes.Value{str("a"), str("new"), str("other")})), Want: update})
	if !slices.Equal(priorMembers, []string{"a"}) {
		t.Errorf("expected Update to get only the configured member that remains, got %q", priorMembers)
	}
}

func TestIgnoreProviderKeys(t *testing.T) {
	t.Parallel()
	labels := withX(stringMap(fwequiv.IgnoreProviderKeys(func(meta any, key string) bool { return strings.HasPrefix(key, meta.(string)) })), addsKey("x", "team/owner"))
	withPrefix := func(prefix any) api {
		a := labels
		a.meta = prefix
		return a
	}
	runCases(t, []planCase{
		{"an ignored key", withPrefix("team/"), steps{
			expectStored(`x = {a = "b"}`, create, "x", `{"a":"b"}`), step(`x = {"team/size" = "2"}`, update), step(`x = {}`, update), expectImport(`x = null`, noChange),
		}},
		{"another provider's prefix", withPrefix("other/"), steps{step(`x = {a = "b"}`, inconsistent)}},
		{"no provider data", withPrefix(nil), steps{{State: `{"x": {"team/owner": "x"}}`, Config: `x = {}`, PlanOnly: true, Want: update}}},
	})
}

func TestBy_OnNumber(t *testing.T) {
	t.Parallel()
	float32Form := fwequiv.By(equiv.Float32)
	ratio := schema.Float64Attribute{Optional: true, PlanModifiers: []planmodifier.Float64{fwequiv.RequiresReplace(float32Form)}}
	ratios := schema.SetAttribute{Optional: true, ElementType: types.NumberType, PlanModifiers: []planmodifier.Set{float32Form}}
	absolute := fwequiv.By(func(s string) (string, error) { return strings.TrimPrefix(s, "-"), nil })
	runCases(t, []planCase{
		{"a float", withX(ratio, returns("x", float64(float32(0.001)))), steps{
			expectStored(`x = 0.001`, create, "x", "0.001"), expectImport(`x = 0.001`, noChange), {Config: `x = 0.002`, PlanOnly: true, Want: replace},
		}},
		{"a set", withX(ratios), steps{step(`x = [0.001, 1e-7]`, create), step(`x = [0.0010000000474974513, 1.0000000116860974e-7]`, noChange), step(`x = [0.001]`, update)}},
		{"a custom form", withX(number(absolute)), steps{step(`x = 3`, create), step(`x = -3`, noChange), step(`x = 4`, update), step(``, update)}},
	})
}
