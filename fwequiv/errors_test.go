package fwequiv_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

func TestInvalidModifier_WithoutAttach(t *testing.T) {
	t.Parallel()
	object := types.ObjectType{AttrTypes: map[string]attr.Type{"n": types.SetType{ElemType: types.BoolType}}}
	fails := func(want string) steps { return steps{step(``, plantest.Error(want))} }
	match := fwequiv.Matching(equiv.NameOrPath)
	inSet := func(m fwequiv.Modifier) schema.Block {
		return schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{"key": text(m)}}}
	}
	runStandaloneCases(t, []standaloneCase{
		{"order of a string", text(fwequiv.IgnoreOrder(fold)), fails("IgnoreOrder needs a list")},
		{"joined objects", list(object, fwequiv.ByJoined(",", func(s string) (string, error) { return s, nil })), fails("ByJoined needs a list of strings")},
		{"fields of a string", text(fwequiv.Fields(nil)), fails("Fields needs objects")},
		{"with no Attach", text(fwequiv.OmittedIs("a")), fails("OmittedIs needs fwequiv.Attach")},
		{"with no Attach, in Fields", list(object, fwequiv.Fields(fields{"n": fwequiv.IgnoreAfterCreate()})), fails("needs fwequiv.Attach")},
		{"a match inside a set", inSet(match), steps{step(rules("a"), plantest.Error("needs fwequiv.Attach"))}},
		{"replacing inside a set", inSet(fwequiv.RequiresReplace(fold)), steps{step(rules("a"), plantest.Error("needs fwequiv.Attach"))}},
		{"replacing in a list", listOf(attributes{"key": text(fwequiv.RequiresReplace(fold))}), steps{step(`x = [{}]`, plantest.Error("needs fwequiv.Attach"))}},
		{"replacing in a map", mapOf(attributes{"key": text(fwequiv.RequiresReplace(fold))}), steps{step(`x = {k = {}}`, plantest.Error("needs fwequiv.Attach"))}},
		{"replacing in an optional object", objectOf(attributes{"key": text(fwequiv.RequiresReplace(fold))}), steps{step(`x = {}`, plantest.Error("needs fwequiv.Attach"))}},
		{"replacing in a required object", schema.SingleNestedAttribute{Required: true, Attributes: attributes{"key": text(fwequiv.RequiresReplace(fold))}}, steps{
			step(`x = {}`, create), step(`x = {key = "a"}`, replace),
		}},
		{"moved elements with a custom modifier", listOf(attributes{"name": required, "zone": optional(replacesString)}, fwequiv.IgnoreOrder(fwequiv.Fields(nil))), steps{
			step(`x = [{name = "a", zone = "1"}, {name = "b", zone = "2"}]`, create), step(`x = [{name = "b", zone = "2"}, {name = "a", zone = "1"}]`, noChange),
			step(`x = [{name = "b", zone = "2"}]`, plantest.Error("needs fwequiv.Attach")), step(`x = [{name = "a", zone = "1"}]`, update),
		}},
		{"a match in a list", listOf(attributes{"key": text(match)}), steps{step(`x = [{}]`, plantest.Error("needs fwequiv.Attach"))}},
		{"two wrong fields", list(object, fwequiv.Fields(fields{"m": fold, "n": fold})), fails(`there is no field "m" - attribute "x.*.n.*": fwequiv.By needs strings`)},
	})
}

func TestInvalidArguments_Panic(t *testing.T) {
	t.Parallel()
	for want, f := range map[string]func(){
		"the form is nil":                   func() { fwequiv.StringType(nil) },
		"the match is nil":                  func() { fwequiv.Matching(nil) },
		"does not work with ByJoined":       func() { fwequiv.IgnoreOrder(fwequiv.ByJoined(",", equiv.Exact)) },
		"cannot have a condition":           func() { fwequiv.When(rule.Always, fwequiv.RequiresReplace(fold)) },
		"an empty prefix":                   func() { fwequiv.IgnoreKeyPrefixes("") },
		"no values are given":               func() { fwequiv.IgnoreWhile[string]("mode") },
		"must name one value":               func() { fwequiv.IgnoreWhileSet("pools.*.name") },
		"the resource is nil":               func() { fwequiv.Attach(nil) },
		"a rule that Attach was given":      func() { fwequiv.ReinstallNeeded(t.Context(), rule.Reinstall{}) },
		"put RequiresReplace around Fields": func() { fwequiv.Fields(fields{"a": fwequiv.RequiresReplace(fold)}) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %q, want %q", got, want)
				}
			}()
			f()
		}()
	}
}

func TestAttach_ListsEveryError(t *testing.T) {
	t.Parallel()
	r := api{attributes: attributes{
		"size":   schema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{fold}},
		"name":   optional(stringplanmodifier.RequiresReplace()),
		"zone":   optional(fwequiv.OmittedKeeps()),
		"mode":   optionalComputed(fwequiv.When(rule.Always, fwequiv.OmittedIs("a"))),
		"nodes":  optional(fwequiv.IgnoreWhile("autoscal", true)),
		"secret": schema.StringAttribute{Optional: true, WriteOnly: true, PlanModifiers: []planmodifier.String{fold}},
		"labels": stringMap(),
		"pools":  listOf(attributes{"all": schema.MapAttribute{Computed: true, ElementType: types.StringType}}, fwequiv.IgnoreExtra(isDefault)),
	}, rules: ruleList{
		rule.ReplaceOn(rule.Decreased, "sise"), rule.ReplaceOn(rule.Cleared, "name"), nil,
		rule.DefaultLabels{Labels: "labels", All: "pools.*.all", Defaults: func(any) (map[string]string, bool) { return nil, true }},
	}}
	r.run(t, plantest.Step{Want: plantest.Error("10 errors"), Check: func(t testing.TB, r plantest.Result) {
		for _, want := range []string{
			`"size": fwequiv.By needs strings`, `"name" has RequiresReplace`, "OmittedKeeps needs an attribute that is Optional and Computed",
			"use rule.SetIf", `no attribute "autoscal"`, "write-only", "IgnoreExtra needs a Key", `the nearest is "size"`, "a rule is nil", "under the same *",
		} {
			if !strings.Contains(strings.Join(strings.Fields(r.Err.Error()), " "), want) {
				t.Errorf("%q is missing from: %v", want, r.Err)
			}
		}
	}})
}
