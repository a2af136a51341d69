package fwequiv_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// These hold with Attach, and with the modifiers and KeepComputed alone.
func TestWithAndWithoutAttach(t *testing.T) {
	t.Parallel()
	replaces, anyOrder := fwequiv.RequiresReplace(fwequiv.Fields(nil)), fwequiv.IgnoreOrder(fwequiv.Fields(nil))
	encryption := objectOf(attributes{"key": optional(), "level": optionalComputed()}, replaces)
	encryption.Computed = true
	logs := mapOf(attributes{"bucket": optional()})
	logs.Computed = true
	grants := schema.SetNestedBlock{
		NestedObject:  schema.NestedBlockObject{Attributes: attributes{"mode": defaultsTo("ro"), "scope": defaultsTo("all")}},
		PlanModifiers: []planmodifier.Set{replaces},
	}
	running := stringModifier(func(_ planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		resp.PlanValue = types.StringValue("running")
	})
	const twoRules = `x = [{name = "ssh", when = "w"}, {name = "dns"}]`
	cases := []planCase{
		{"an unknown write-only field", withX(objectOf(attributes{"uid": computed, "secret": writeOnly}, replaces)), steps{
			step(`x = {secret = "a"}`, create), step(`x = {secret = unknown("b")}`, noChange), step(`x = {secret = unknown("b")}`+withNote, update),
		}},
		{"an unknown write-only value beside a semantically equal edit", withX(optional(fold)).withAttribute("secret", writeOnly), steps{
			step(`x = "a"`, create), step("x = \"A\"\nsecret = unknown(\"b\")", noChange),
		}},
		{"defaults in a set of blocks", api{blocks: map[string]schema.Block{"x": grants}}, steps{
			step(`x { mode = "rw" }`, create), step(`x { mode = "rw" }`+withNote, plantest.Update("note")), step(`x {}`, replace),
		}},
		{"defaults in a set", withX(setOf(attributes{"id": computed, "name": required, "when": defaultsTo("")}, fwequiv.Fields(nil))), steps{
			step(twoRules, create),
			{Config: twoRules + withNote, Want: update, Check: func(t testing.TB, r plantest.Result) {
				checkJSON(t, r.State.GetAttr("x"), `[{"id":"id-dns","name":"dns","when":""},{"id":"id-ssh","name":"ssh","when":"w"}]`)
			}},
			step(`x = [{name = "ssh"}, {name = "dns", when = "w"}]`, update),
		}},
		{"removing an Optional and Computed object", withX(encryption), steps{
			step(`x = {key = "k"}`, create), step(``, replace), step(withNote, update), step(`x = {level = "l"}`, replace), step(``, noChange),
		}},
		{"removing a map of them", withX(logs), steps{step(`x = {k = {bucket = "b"}}`, create), step(``, update)}},
		{"reordering does not decide which ids are known", withX(listOf(attributes{"id": computed, "name": required}, anyOrder)), steps{
			step(`x = [{name = "a"}, {name = "b"}]`, create), step(`x = [{name = "b"}, {name = "a"}]`, noChange),
			expectPlanned(`x = [{name = "b"}, {name = "a"}]`+withNote, update, "x", `[{"id":"?","name":"a"},{"id":"?","name":"b"}]`),
			step("x = [{name = \"b\"}, {name = \"a\"}]\nnote = unknown(\"n\")", update),
		}},
		{"an unknown over a computed value", withX(optionalComputed(fold)), steps{step(`x = "a"`, create), step(`x = unknown("b")`, update)}},
		{"a reordering moves a computed argument", withX(listOf(attributes{"name": required, "zone": optionalComputed()}, anyOrder)), steps{
			step(`x = [{name = "a"}, {name = "b", zone = "z"}]`, create),
			expectPlanned(`x = [{name = "b", zone = "z"}, {name = "a"}]`+withNote, update, "x", `[{"name":"a","zone":"v1"},{"name":"b","zone":"z"}]`),
		}},
		{"another modifier plans a computed field", withX(listOf(attributes{"name": optional(), "state": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{running}}})), steps{
			{State: `{"x": [{"state": "stopped"}]}`, Config: `x = [{}]`, PlanOnly: true, Want: update},
		}},
		{"a field's modifier counts for its list", withX(listOf(attributes{"name": optional(fold)}, fwequiv.RequiresReplace(anyOrder))), steps{
			step(`x = [{name = "a"}, {name = "b"}]`, create), step(`x = [{name = "B"}, {name = "A"}]`, noChange),
		}},
	}
	t.Run("attached", func(t *testing.T) { runCases(t, cases) })
	standalone := slices.Clone(cases)
	for i := range standalone {
		standalone[i].api.isStandalone = true
	}
	t.Run("standalone", func(t *testing.T) { runCases(t, standalone) })
}

func TestComputedValuesFollowTheirElement(t *testing.T) {
	t.Parallel()
	pool := attributes{"id": useStateForUnknown, "name": optional(fold), "size": number()}
	key, two := fwequiv.Key("name"), step(`x = [{name = "a"}, {name = "b"}]`, create)
	ids := func(config string, want ...string) plantest.Step {
		return plantest.Step{Config: config, Want: update, Check: func(t testing.TB, r plantest.Result) {
			var got []string
			for _, element := range r.Planned.GetAttr("x").AsValueSlice() {
				if id := element.GetAttr("id"); id.IsKnown() {
					got = append(got, id.AsString())
				} else {
					got = append(got, "?")
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("got the ids %q, want %q", got, want)
			}
		}}
	}
	runCases(t, []planCase{
		{"by key", withX(listOf(pool, key)), steps{
			two, ids(`x = [{name = "c"}, {name = "B", size = 2}, {name = "a"}]`, "?", "id-b", "id-a"), ids(`x = [{name = "a"}]`, "id-a"),
			ids(`x = [{name = unknown("z")}]`, "?"),
		}},
		{"by the key of a rule", withX(listOf(pool)).withRules(rule.PairBy("x", "name", nil)), steps{two, ids(`x = [{name = "b", size = 1}]`, "id-b")}},
		{"by two fields", withX(listOf(pool, fwequiv.Key("name,size"))), steps{two, ids(`x = [{name = "b"}, {name = "a", size = 1}]`, "id-b", "?")}},
		{"in a set", withX(setOf(pool, key)), steps{two, ids(`x = [{name = "b", size = unknown(2)}]`, "id-b")}},
		{"in a set with no key", withX(setOf(pool)), steps{two, ids(`x = [{name = "b"}]`, "id-b"), ids(`x = [{name = "c"}]`, "?")}},
		{"in a map", withX(mapOf(pool)), steps{step(`x = {a = {name = "a"}}`, create), ids(`x = {a = {name = "a", size = 1}, b = {name = "b"}}`, "id-a", "?")}},
		{"in a list with no key", withX(listOf(pool)), steps{
			two, ids(`x = [{name = "a", size = 1}, {name = "b"}]`, "id-a", "id-b"), ids(`x = [{name = "b"}]`, "id-a"), // by index, as in the framework
		}},
		{"where a reordering moves an optional argument", withX(listOf(pool, fwequiv.IgnoreOrder(key))), steps{
			step(`x = [{name = "a", size = 1}, {name = "b"}]`, create), step(`x = [{name = "b"}, {name = "a", size = 1}]`, noChange),
			ids(`x = [{name = "b"}, {name = "a", size = 1}]`+withNote, "id-a", "id-b"),
		}},
	})
}

func TestUnidentifiedElement_OmittedFieldDoesNotReplace(t *testing.T) {
	t.Parallel()
	disk := attributes{"name": required, "size": number(), "zone": optionalComputed(stringplanmodifier.UseStateForUnknown(), replacesString)}
	edits := steps{
		step(`x = [{name = "a"}]`, create), step(`x = [{name = "a", size = 2}]`, update), step(`x = [{name = "a", size = 2, zone = "z"}]`, replace),
		step(`x = [{name = "a", size = 3, zone = unknown("y")}]`, replace),
	}
	runCases(t, []planCase{
		{"a set under NullEqualsEmpty", withX(setOf(disk)).withRules(nullEqualsEmpty), edits},
		{"an unordered list", withX(listOf(disk, fwequiv.IgnoreOrder(fwequiv.Fields(nil)))), edits},
		{"an omitted key", withX(listOf(disk, fwequiv.Key("zone"))), edits},
	})
}

// stringModifier is a plan modifier of an author's own.
type stringModifier func(planmodifier.StringRequest, *planmodifier.StringResponse)

func (stringModifier) Description(context.Context) string         { return "" }
func (stringModifier) MarkdownDescription(context.Context) string { return "" }
func (f stringModifier) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	f(req, resp)
}

func TestOtherPlanModifiers(t *testing.T) {
	t.Parallel()
	static := stringplanmodifier.RequiresReplace()
	ifShorter := stringplanmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = req.StateValue.IsNull() || len(req.PlanValue.ValueString()) < len(req.StateValue.ValueString())
	}, "", "")
	ownFold := stringModifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if !req.StateValue.IsNull() && strings.EqualFold(req.ConfigValue.ValueString(), req.StateValue.ValueString()) {
			resp.PlanValue = req.StateValue
		}
	})
	onNewSecret := stringModifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		last, _ := req.Private.GetKey(t.Context(), "last")
		resp.RequiresReplace = last != nil && string(last) != req.ConfigValue.String()
		resp.Diagnostics.Append(resp.Private.SetKey(t.Context(), "last", []byte(req.ConfigValue.String()))...)
	})
	refuses := stringModifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		var configured types.String
		resp.Diagnostics.Append(req.Plan.GetAttribute(t.Context(), req.Path, &configured)...)
		resp.Diagnostics.AddError("Refused "+configured.ValueString(), "")
	})
	always := stringModifier(func(_ planmodifier.StringRequest, resp *planmodifier.StringResponse) { resp.RequiresReplace = true })
	whenRecomputed := stringplanmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = req.PlanValue.IsUnknown()
	}, "", "")
	disks := func(m planmodifier.String) api {
		return withX(listOf(attributes{"name": required, "type": optional(m)}, fwequiv.Key("name")))
	}
	twoDisks := step(`x = [{name = "a", type = "hdd"}, {name = "b", type = "nvme"}]`, create)
	kept := objectOf(attributes{"key": optional()}, objectplanmodifier.UseStateForUnknown(), objectplanmodifier.RequiresReplace())
	kept.Computed = true

	runCases(t, []planCase{
		{"RequiresReplace before a form", withX(optional(static, fold)), steps{
			step(`x = "a"`, create), step(`x = "A"`, noChange), step(`x = "A"`+withNote, plantest.Update("note")), step(`x = "b"`, plantest.Replace("x")),
		}},
		{"RequiresReplace around a form and a computed field", withX(listOf(attributes{"name": optional(fold), "id": computed}, listplanmodifier.RequiresReplace())), steps{
			step(`x = [{name = "a"}]`, create), step(`x = [{name = "A"}]`+withNote, update), step(`x = [{name = "b"}]`, replace),
		}},
		{"RequiresReplace on a field that moves", disks(static), steps{
			twoDisks, step(`x = [{name = "b", type = "nvme"}, {name = "a", type = "hdd"}]`, update),
			step(`x = [{name = "a", type = "nvme"}, {name = "b", type = "hdd"}]`, replace), step(`x = [{name = "b", type = "hdd"}]`, update),
		}},
		{"RequiresReplace on a field that is deleted in a set with no key", withX(setOf(attributes{"name": required, "type": optional(static)})), steps{
			twoDisks, step(`x = [{name = "a", type = "hdd"}]`, update), step(`x = [{name = unknown("c"), type = "hdd"}]`, update), step(`x = [{name = "c"}]`, replace),
		}},
		{"the same, as the set shrinks", withX(setOf(attributes{"name": required, "type": optional(static)})), steps{
			twoDisks, step(`x = [{name = "a"}]`, replace), step(`x = [{name = "a"}, {name = "b", type = "ssd"}]`, replace), step(`x = [{name = "c"}]`, update),
		}},
		{"the same, in a nested object", withX(setOf(attributes{"name": required, "boot": objectOf(attributes{"image": optional(static)})})), steps{
			step(`x = [{name = "a", boot = {image = "i"}}]`, create), step(`x = [{name = "a", boot = {}}]`, replace),
			step(`x = [{name = "a", boot = {image = "i"}}]`, replace), step(`x = [{name = "a"}]`, update),
		}},
		{"our RequiresReplace sees a removal", disks(fwequiv.RequiresReplace(fold)), steps{twoDisks, step(`x = [{name = "a", type = "hdd"}]`, replace)}},
		{"RequiresReplaceIf on a field that moves", disks(ifShorter), steps{
			twoDisks, step(`x = [{name = "b", type = "nvme"}, {name = "a", type = "ssd"}]`, update),
			step(`x = [{name = unknown("a"), type = "ssd"}]`, update), step(`x = [{name = "a", type = "s"}]`, plantest.Replace("x.0.type")),
		}},
		{"a modifier that leaves the comparison to Terraform", disks(always), steps{
			twoDisks, step(`x = [{name = "b", type = "nvme"}]`, update), step(`x = [{name = "b", type = "hdd"}]`, replace),
		}},
		{"RequiresReplaceIf on a computed value", withX(optionalComputed(whenRecomputed)), steps{step(``, create), step(withNote, replace)}},
		{"RequiresReplaceIf around a respelling", withX(listOf(attributes{"name": optional(fold), "id": computed}, listplanmodifier.RequiresReplaceIfConfigured())), steps{
			step(`x = [{name = "a"}]`, create), step(`x = [{name = "A"}]`+withNote, update), step(`x = [{name = "b"}]`, replace),
		}},
		{"RequiresReplace in a set", withX(setOf(attributes{"name": optional(fold, static), "size": number()})), steps{
			step(`x = [{name = "a"}, {name = "b"}]`, create), step(`x = [{name = "A", size = 1}, {name = "b"}]`, update), step(`x = [{name = "c"}]`, plantest.Replace("x")),
		}},
		{"UseStateForUnknown on an object that is removed", withX(kept), steps{step(`x = {key = "k"}`, create), expectPlanned(``, update, "x", `{"key":"k"}`)}},
		{"rules see what another modifier hides", withX(optional(ownFold)).withRules(rule.ComputedIf(rule.Changed("x"), "revision")), steps{
			step(`x = "a"`, create), step(`x = "A"`, noChange), expectPlanned(`x = "A"`+withNote, update, "revision", `"v1"`), expectPlanned(`x = "b"`, update, "revision", `"?"`),
		}},
		{"a modifier with private state", withX(schema.StringAttribute{Required: true, WriteOnly: true, PlanModifiers: []planmodifier.String{onNewSecret}}), steps{
			step(`x = "a"`, create), step(`x = "a"`+withNote, update), {Config: `x = "b"`, PlanOnly: true, Want: replace},
		}},
		{"a modifier's path in a set", withX(setOf(attributes{"name": optional(refuses), "when": defaultsTo("w")})), steps{
			step(`x = [{name = "a"}]`, plantest.Error("Refused a")),
		}},
	})
}

func TestModifierIsAskedOnceInAPlan(t *testing.T) {
	t.Parallel()
	calls := 0
	counted := stringModifier(func(planmodifier.StringRequest, *planmodifier.StringResponse) { calls++ })
	withX(optional(counted)).run(t, plantest.Step{State: `{"x": "a"}`, Config: `x = "b"`, PlanOnly: true, Want: update})
	if calls != 1 {
		t.Errorf("it was called %d times", calls)
	}
}

func TestDefaultsInASetMakeNoDuplicates(t *testing.T) {
	t.Parallel()
	const config = `x = [{mode = "rw"}, {scope = "own"}, {}]`
	withX(setOf(attributes{"mode": defaultsTo("ro"), "scope": defaultsTo("all")}, fwequiv.Fields(nil))).run(t, step(config, create), step(config+withNote, plantest.Update("note")))
}

func TestOwnModifyPlanRunsLast(t *testing.T) {
	t.Parallel()
	r := withX(optional(fold)).withAttribute("size", number()).withAttribute("etag", computed).withRules(
		rule.Forbid(rule.Decreased, "it cannot shrink", "size"), rule.ComputedIf(rule.Equals("note", "stale"), "etag"))
	r.modifyPlan = func(req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		fwequiv.KeepComputed(req, resp)
		var x types.String
		switch req.Plan.GetAttribute(t.Context(), path.Root("x"), &x); {
		case req.Plan.Raw.IsNull():
			resp.Diagnostics.AddWarning("Going", "")
		case x.ValueString() == "A":
			resp.Diagnostics.AddError("The respelling has reached ModifyPlan", "")
		case x.ValueString() == "b":
			resp.RequiresReplace = path.Paths{path.Root("x")}
		}
	}
	r.run(t, step("x = \"a\"\nsize = 2", create), step("x = \"A\"\nsize = 2", noChange),
		step("x = \"b\"\nsize = unknown(1)", plantest.Error("Change cannot be checked")), step("x = \"b\"\nsize = 2", replace),
		step("x = \"b\"\nsize = 2\nnote = \"stale\"", plantest.Error("perpetual diff")),
		plantest.Step{Destroy: true, Want: plantest.Delete(), Check: func(t testing.TB, r plantest.Result) {
			if len(r.Warnings) == 0 {
				t.Error("ModifyPlan was not asked about the destroy")
			}
		}})
}

// checkSecrets returns an Update hook that expects the secret "of NAME" at the index of each planned name.
func checkSecrets(t *testing.T) func(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {
	return func(_ context.Context, req resource.UpdateRequest, _ *resource.UpdateResponse) {
		_ = tftypes.Walk(req.Config.Raw, func(at *tftypes.AttributePath, secret tftypes.Value) (bool, error) {
			if at.LastStep() == tftypes.AttributeName("secret") && !secret.IsNull() {
				name, _, err := tftypes.WalkAttributePath(req.Plan.Raw, at.WithoutLastStep().WithAttributeName("name"))
				if err != nil || as[string](secret) != "of "+as[string](name.(tftypes.Value)) {
					t.Errorf("%s is %s, and the planned name is %v", at, secret, name)
				}
			}
			return true, nil
		})
	}
}

func TestWriteOnlyValue_StaysWithItsElement(t *testing.T) {
	t.Parallel()
	user, anyOrder := attributes{"name": required, "role": optional(), "secret": writeOnly}, fwequiv.IgnoreOrder(fwequiv.Fields(nil))
	const a, b = `{name = "a", secret = "of a"}`, `{name = "b", secret = "of b"}`
	reorder := func(format string) steps {
		before, after := fmt.Sprintf(format, a+","+b), fmt.Sprintf(format, b+","+a)
		return steps{step(before, create), step(after, noChange), step(after+withNote, update)}
	}
	standalone := withX(listOf(user, anyOrder))
	standalone.isStandalone = true
	// This discards the result of KeepComputed, so that revision stays unknown.
	withoutKeepComputed := standalone
	withoutKeepComputed.modifyPlan = func(req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) { resp.Plan = req.Plan }
	withModifier, withReplacement := standalone, standalone
	withModifier.attributes = attributes{"x": listOf(attributes{"id": useStateForUnknown, "name": required, "secret": writeOnly}, anyOrder)}
	withReplacement.attributes = attributes{"x": listOf(user, anyOrder, replacesList)}
	ignored, ignoredName := fwequiv.IgnoreAfterCreate(), attributes{"name": optional(fwequiv.IgnoreAfterCreate()), "secret": writeOnly}
	createPair, swapped := step("x = ["+a+","+b+"]", create), "x = ["+b+","+a+"]"
	cases := []planCase{
		{"without KeepComputed", withoutKeepComputed, steps{createPair, step(swapped, update)}},
		{"without Attach, beside a field's modifier", withModifier, steps{createPair, step(swapped, plantest.Error("needs fwequiv.Attach"))}},
		{"without Attach, under RequiresReplace", withReplacement, steps{createPair, step(swapped, plantest.Error("needs fwequiv.Attach"))}},
		{"in an ignored list", withX(listOf(user, ignored)), reorder("x = [%s]")},
		{"in a list that is ignored under a condition", withX(listOf(user, fwequiv.IgnoreWhile("auto", true))).withAttribute("auto", flagField), reorder("auto = true\nx = [%s]")},
		{"in an ignored object", withX(objectOf(attributes{"users": listOf(user)}, ignored)), reorder("x = {users = [%s]}")},
		{"beside an ignored field", withX(listOf(ignoredName)), reorder("x = [%s]")},
		{"beside an ignored key", withX(listOf(ignoredName, fwequiv.Key("name"))), reorder("x = [%s]")},
		{"in any order", withX(listOf(user, anyOrder)), reorder("x = [%s]")},
		{"without Attach", standalone, reorder("x = [%s]")},
		{"under a condition", withX(listOf(user, fwequiv.When(rule.Always, anyOrder))), reorder("x = [%s]")},
		{"in a map", withX(mapOf(attributes{"users": listOf(user, anyOrder)})), reorder("x = {j = {}, k = {users = [%s]}}")},
		{"with defaults", withX(listOf(attributes{"name": required, "role": defaultsTo("r"), "secret": writeOnly}, anyOrder)), reorder("x = [%s]")},
		{"in an edited object", withX(listOf(attributes{"size": number(), "users": listOf(user, anyOrder)})), steps{
			step("x = [{size = 1, users = ["+a+","+b+"]}]", create), step("x = [{size = 2, users = ["+b+","+a+"]}]", update),
		}},
		{"beside a match", withX(listOf(attributes{"name": required, "disk": optional(fwequiv.Matching(equiv.NameOrPath)), "secret": writeOnly}, anyOrder)), steps{
			step(`x = [{name = "a", disk = "z/1"}, {name = "b", disk = "z/2"}]`, create),
			step(`x = [{name = "b", disk = "2", secret = "of b"}, {name = "a", disk = "1", secret = "of a"}]`+withNote, update),
		}},
		{"where an optional argument moves", withX(listOf(user, anyOrder)), steps{
			step(`x = [{name = "a", role = "r"}, {name = "b"}]`, create), step(`x = [`+b+`, {name = "a", role = "r", secret = "of a"}]`+withNote, update),
		}},
		{"behind a server-managed element", withX(listOf(user, fwequiv.Key("name"), fwequiv.IgnoreExtra(isDefault))), steps{
			step(`x = [{name = "default"}, `+a+`]`, create), step(`x = [`+a+`]`+withNote, update),
		}},
	}
	for i := range cases {
		cases[i].api.onUpdate = checkSecrets(t)
	}
	runCases(t, cases)

	// State from before the declaration has the server-managed element, and so does the plan.
	r := withX(listOf(user, fwequiv.Key("name"), fwequiv.IgnoreExtra(isDefault))).start()
	r.run(t, step(`x = [{name = "default"}, {name = "a"}]`, create))
	r.onUpdate = checkSecrets(t)
	r.run(t, plantest.Step{State: `{"x": [{"name": "default"}, {"name": "a"}]}`, Config: `x = [` + a + `]` + withNote, Want: plantest.Update("note")})
}

func TestWriteOnlyValue_BesideIgnoredEdit(t *testing.T) {
	t.Parallel()
	user := attributes{"name": required, "role": optional(fwequiv.IgnoreAfterCreate()), "secret": writeOnly}
	for _, c := range []struct {
		name     string
		list     schema.Attribute
		edit     string
		expected []string
	}{
		{"an ignored element", listOf(user, fwequiv.IgnoreAfterCreate()), `{name = "c", secret = "C"}, {name = "a", role = "r", secret = "A"}`, []string{"A", ""}},
		{"an ignored removal", listOf(user, fwequiv.IgnoreAfterCreate()), `{name = "b", secret = "B"}`, []string{"", "B"}},
		{"an ignored field with no key", listOf(user), `{name = "a", role = "s", secret = "A"}, {name = "b", secret = "B"}`, []string{"A", "B"}},
		{"an ignored field with a key", listOf(user, fwequiv.Key("name")), `{name = "a", role = "s", secret = "A"}, {name = "b", secret = "B"}`, []string{"A", "B"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			var secrets []string
			r := withX(c.list)
			r.onUpdate = func(_ context.Context, req resource.UpdateRequest, _ *resource.UpdateResponse) {
				secrets = nil
				for _, element := range as[[]tftypes.Value](as[map[string]tftypes.Value](req.Config.Raw)["x"]) {
					secrets = append(secrets, as[string](as[map[string]tftypes.Value](element)["secret"]))
				}
			}
			r.run(t, step(`x = [{name = "a", role = "r"}, {name = "b"}]`, create), step("x = ["+c.edit+"]"+withNote, plantest.Update("note")))
			if !slices.Equal(secrets, c.expected) {
				t.Errorf("Update received the secrets %q, expected %q", secrets, c.expected)
			}
		})
	}
}

func TestWriteOnlyValue_BesideServerChosenObject(t *testing.T) {
	t.Parallel()
	quota := objectOf(attributes{"limit": optional()}, objectplanmodifier.UseStateForUnknown())
	quota.Computed = true
	r := withX(listOf(attributes{"quota": quota, "role": optional(fwequiv.IgnoreAfterCreate()), "secret": writeOnly}), fills("x.*.quota", map[string]tftypes.Value{"limit": str("1")}))
	r.onUpdate = func(ctx context.Context, req resource.UpdateRequest, _ *resource.UpdateResponse) {
		var secret types.String
		if req.Config.GetAttribute(ctx, path.Root("x").AtListIndex(0).AtName("secret"), &secret); secret.IsNull() {
			t.Error("Update received no secret for an unchanged element")
		}
	}
	r.run(t, step(`x = [{secret = "s"}]`, create), step(`x = [{secret = "s"}]`+withNote, update))
}

func TestComputedFieldThatCannotBeUnknownChangesAtTheNextRead(t *testing.T) {
	t.Parallel()
	for name, seen := range map[string]schema.Attribute{"Computed": computed, "Optional and Computed": optionalComputed()} {
		t.Run(name, func(t *testing.T) {
			counts := 0
			r := withX(listOf(attributes{"name": required, "size": number(), "seen": seen}, fwequiv.IgnoreOrder(fwequiv.Key("name"))),
				on("x.*.seen", func(tftypes.Value) any { counts++; return strconv.Itoa(counts) }))
			const reordered = `x = [{name = "b"}, {name = "a", size = 1}]` + withNote
			r.run(t, step(`x = [{name = "a", size = 1}, {name = "b"}]`, create), step(reordered, plantest.Update("note")),
				expectStored(reordered, noChange, "x", `[{"name":"a","seen":"3","size":1},{"name":"b","seen":"4","size":null}]`))
		})
	}
}

func TestStateOnlyUpdate(t *testing.T) {
	t.Parallel()
	static, updateError := stringplanmodifier.RequiresReplace(), updateFails
	withoutUpdate := func(a api) api { return a.withRules(append(a.rules, nullEqualsEmpty)...).withFailingUpdate() }
	forcing := withoutUpdate(withX(optional(static)))
	forcing.modifyPlan = func(req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if !as[map[string]tftypes.Value](req.Plan.Raw)["x"].IsNull() {
			resp.Plan.SetAttribute(t.Context(), path.Root("revision"), types.StringUnknown())
		}
	}
	running := stringModifier(func(_ planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		resp.PlanValue = types.StringValue("running")
	})
	runCases(t, []planCase{
		{"a string", withoutUpdate(withX(optional(static))), steps{
			step(``, create), expectPlanned(`x = ""`, update, "revision", `"v1"`), step(``, update), step(`x = ""`+withNote, updateError), step(`x = "a"`, replace),
		}},
		{"a list", withoutUpdate(withX(stringList(listplanmodifier.RequiresReplaceIfConfigured()))), steps{
			step(``, create), step(`x = []`, update), step(`x = ["a"]`, replace), step(``, updateError),
		}},
		{"under a rule", withoutUpdate(withX(optional()).withRules(rule.ReplaceIf(rule.Always, "x"))), steps{step(``, create), step(`x = ""`, update)}},
		{"after an import", withoutUpdate(withX(optional(static, fwequiv.IgnoreUnrecorded()), returns("x", nil))), steps{
			step(`x = "a"`, create), expectImport(`x = "a"`, update),
		}},
		{"but for an attribute that does not replace", withoutUpdate(withX(optional())), steps{step(``, create), step(`x = ""`, updateError)}},
		{"but if ModifyPlan asks for it", forcing, steps{step(``, create), step(`x = ""`, updateError)}},
		{"but if a rule asks for it", withoutUpdate(withX(optional(static)).withAttribute("y", listOf(attributes{"name": optional(), "etag": computed})).
			withRules(rule.ComputedIf(rule.IsConfigured("x"), "y.*.etag"))), steps{step(`y = [{}]`, create), step("y = [{}]\nx = \"\"", updateError)}},
		{"but if a modifier asks for it", withoutUpdate(withX(listOf(attributes{
			"name": optional(), "state": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{running}},
		})).withAttribute("y", optional(static))), steps{{State: `{"x": [{"state": "stopped"}]}`, Config: "x = [{}]\ny = \"\"", PlanOnly: true, Want: update, Check: func(t testing.TB, r plantest.Result) {
			checkJSON(t, r.Planned.GetAttr("revision"), `"?"`)
		}}}},
	})
}

// A variable that is null gives a dynamic attribute a null that has a type.
func TestNullOfAnotherType(t *testing.T) {
	t.Parallel()
	dynamic := schema.DynamicAttribute{Optional: true}
	writes := 0
	revised := on("revision", func(tftypes.Value) any { writes++; return strconv.Itoa(writes) })
	runCases(t, []planCase{
		{"beside a computed field", withX(objectOf(attributes{"any": dynamic, "uid": computed}, fwequiv.Fields(nil)), revised), steps{
			step(`x = {}`, create), step(`x = {any = tostring(null)}`, noChange), step(`x = {any = tostring(null)}`+withNote, update),
		}},
		{"undeclared, beside a suppressed edit", withX(optional(fold)).withAttribute("any", dynamic).withAttribute("uid", computed), steps{
			step(`x = "a"`, create), {Config: "x = \"A\"\nany = tostring(null)", Want: update, Check: func(t testing.TB, result plantest.Result) {
				if !result.Planned.GetAttr("uid").IsKnown() {
					t.Error("uid is unknown, although the framework finds no change between two nulls")
				}
			}},
		}},
	})
}
