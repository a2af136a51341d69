package fwequiv_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
)

type (
	steps  = []plantest.Step
	fields = map[string]fwequiv.Modifier
)

var fold = fwequiv.By(equiv.FoldCase)

func text(m fwequiv.Modifier) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{m}}
}

func list(elem attr.Type, m planmodifier.List) schema.ListAttribute {
	return schema.ListAttribute{Optional: true, ElementType: elem, PlanModifiers: []planmodifier.List{m}}
}

func TestStrings(t *testing.T) {
	t.Parallel()
	required, computed, defaulted := text(fold), text(fwequiv.RequiresReplace(fold)), text(fold)
	required.Optional, required.Required = false, true
	computed.Computed = true
	defaulted.Computed, defaulted.Default = true, stringdefault.StaticString("fast")

	runStandaloneCases(t, []standaloneCase{
		{"required", required, steps{
			step(`x = "a"`, create),
			step(`x = "A"`, noChange),
			step("x = \"A\"\nname = \"n\"", plantest.Update("name")),
			step("x = unknown(\"A\")\nname = \"n\"", plantest.Update("x")),
			step(`x = "b"`, update),
		}},
		{"optional", text(fwequiv.By(equiv.TrimSpace)), steps{
			step(``, create), step(`x = " "`, update), step(`x = ""`, noChange), step(``, update),
		}},
		{"optional and computed", computed, steps{
			step(``, create),
			step(`name = "n"`, update), // x is unknown, but not by the user's doing
			step(`x = "a"`, replace), step(`x = "A"`, noChange), step(``, noChange),
		}},
		{"with a default", defaulted, steps{
			step(`x = "FAST"`, create), step(``, noChange), step(`x = "slow"`, update), step(``, update),
		}},
		{"text that does not parse", text(fwequiv.By(equiv.JSON)), steps{
			step(`x = "{"`, create), step(`x = "{ "`, update), step(`x = "{}"`, update), step(`x = "{ }"`, noChange),
		}},
		{"one way", text(fwequiv.Matching(func(config, prior string) bool { return strings.HasSuffix(prior, "/"+config) })), steps{
			step(`x = "p/a"`, create), step(`x = "a"`, noChange), step(`x = "q/p/a"`, update),
		}},
		{"replacing", text(fwequiv.RequiresReplace(fold)), steps{
			step(`x = ""`, create), step(``, replace), step(`x = "a"`, plantest.Replace("x")), step(`x = "A"`, noChange),
			step(`x = unknown("a")`, replace), step(``, replace),
			{Destroy: true, Want: plantest.Delete()},
		}},
	})
}

func TestCollections(t *testing.T) {
	t.Parallel()
	grant := types.ObjectType{AttrTypes: map[string]attr.Type{
		"group": types.StringType, "level": types.NumberType, "admin": types.BoolType,
		"roles": types.ListType{ElemType: types.StringType}, "labels": types.MapType{ElemType: types.StringType},
	}}
	grants := func(specs ...string) string {
		for i, spec := range specs {
			specs[i] = `merge({group = "g", level = 1, admin = false, roles = [], labels = null}, {` + spec + `})`
		}
		return "x = [" + strings.Join(specs, ", ") + "]"
	}
	runStandaloneCases(t, []standaloneCase{
		{"in order", list(types.StringType, fold), steps{
			step(`x = ["a", "b"]`, create), step(`x = ["A", "b"]`, noChange), step(`x = ["b", "a"]`, update),
		}},
		{"in any order", list(types.StringType, fwequiv.IgnoreOrder(fold)), steps{
			step(`x = ["a", "a", "b"]`, create),
			step(`x = ["B", "a", "A"]`, noChange),
			step(`x = ["a", "b", "b"]`, update),
			step(`x = ["b", "a"]`, update),
			step(`x = unknown(["a", "b"])`, update),
			step(`x = [unknown("c"), "b"]`, update),
			step(`x = ["null", ""]`, update), step(`x = ["", null]`, update), step(`x = [null, ""]`, noChange),
			step(`x = ["", ""]`, update),
			step(`x = []`, update), step(``, update),
		}},
		{"replacing", list(types.StringType, fwequiv.RequiresReplace(fwequiv.IgnoreOrder(fold))), steps{
			step(``, create), step(`x = []`, replace), step(`x = ["a", "b"]`, replace), step(`x = ["B", "a"]`, noChange),
			step(`x = ["b", unknown("a")]`, replace), step(`x = []`, replace),
		}},
		{"joined", list(types.StringType, fwequiv.ByJoined(",", equiv.FoldCase)), steps{
			step(`x = ["a", "b"]`, create), step(`x = ["A,b"]`, noChange), step(`x = ["a,b", null]`, update), step(`x = ["a,b", ""]`, update),
		}},
		{"a set", schema.SetAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{fold}}, steps{
			step(`x = ["a", "b"]`, create), step(`x = ["B", "a"]`, noChange), step(`x = ["a", "A"]`, update),
		}},
		{"a map", schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{fwequiv.RequiresReplace(fold)}}, steps{
			step(``, create), step(`x = {}`, replace), step(`x = {k = "a"}`, replace), step(`x = {k = "A"}`, noChange), step(`x = {K = "a"}`, replace),
		}},
		{"objects", list(grant, fwequiv.IgnoreOrder(fwequiv.Fields(fields{"roles": fwequiv.IgnoreOrder(fold), "labels": fold}))), steps{
			step(grants(`roles = ["r", "w"]`, `group = "h", labels = {k = "v"}`), create),
			step(grants(`group = "h", labels = {k = "V"}`, `roles = ["W", "r"]`), noChange),
			step(grants(`labels = {k = "v"}`, `group = "h", roles = ["r", "w"]`), update),
			step(grants(`level = 9007199254740992`, `admin = true`), update),
			step(grants(`admin = true`, `level = 9007199254740992`), noChange),
			step(grants(`admin = true`, `level = 9007199254740993`), update),
			step(grants(`admin = false`, `level = 9007199254740993`), update),
		}},
	})
}

// Terraform lets a list with an unknown in it be planned only as it is
// configured, and the plan during apply cannot tell that there was one.
func TestUnknownElementThatTurnsOutToBeAReordering(t *testing.T) {
	t.Parallel()
	newThing(list(types.StringType, fwequiv.IgnoreOrder(fold))).run(t,
		step(`x = ["a", "b"]`, create),
		step(`x = ["b", unknown("a")]`, plantest.Error("inconsistent final plan")),
		step(`x = ["b", "a"]`, noChange),
	)
}

func TestKeepComputed(t *testing.T) {
	t.Parallel()
	newThing(text(fold)).run(t,
		step(`x = "a"`, create),
		step(`x = "A"`, noChange),
		plantest.Step{Config: `x = "b"`, Want: update, Check: func(t testing.TB, r plantest.Result) {
			if r.Planned.GetAttr("id").IsKnown() {
				t.Error("a real update must leave computed values unknown")
			}
		}},
	)

	newThing(schema.DynamicAttribute{Optional: true}).run(t,
		step(`x = ""`, create), step(`x = []`, update), step(`x = {}`, update), step(`x = 1`, update), step(`x = true`, update),
		step(`x = {a = 1, b = 2}`, update), step(`x = {a = 1}`, update),
	)

	without := newThing(text(fold))
	without.bare = true
	without.run(t, plantest.Step{State: `{"x": "a"}`, Config: `x = "A"`, PlanOnly: true, Want: update})
}
