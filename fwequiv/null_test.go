package fwequiv_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

var (
	nullEqualsEmpty, nullEqualsZero = fwequiv.NullEqualsEmpty(), fwequiv.NullEqualsZero()
	replacesString, replacesList    = stringplanmodifier.RequiresReplace(), listplanmodifier.RequiresReplace()
	emptyList                       = []tftypes.Value{}
)

func TestNull_DiffersFromEmptyByDefault(t *testing.T) {
	t.Parallel()
	runCases(t, []planCase{
		{"edit of a declared list", withX(stringList(fwequiv.IgnoreOrder(fold), replacesList)), steps{step(``, create), step(`x = []`, replace), step(``, replace)}},
		{"edit of a declared string", withX(optional(fwequiv.RequiresReplace(fold))), steps{step(``, create), step(`x = ""`, replace), step(``, replace)}},
		{"edit of a field", withX(listOf(attributes{"name": optional(fold), "cidrs": stringList()})), steps{step(`x = [{}]`, create), step(`x = [{cidrs = []}]`, update)}},
		{"edit under a rule", withX(stringList()).withRules(rule.ReplaceIf(rule.Always, "x")), steps{step(``, create), step(`x = []`, replace)}},
		{"empty response", withX(stringList(fold), fills("x", emptyList)), steps{step(``, inconsistent)}},
		{"null response", withX(optional(fold), returns("x", nil)), steps{step(`x = ""`, inconsistent)}},
		{"null map value", withX(stringMap(fold), returns("x", map[string]tftypes.Value{})), steps{step(`x = {k = null}`, inconsistent)}},
	})
	r := withX(stringList(fold)).start()
	r.run(t, step(``, create), plantest.Step{Drift: r.drift(returns("x", emptyList)), Want: plantest.Update("x")})
}

func TestNullEqualsEmpty(t *testing.T) {
	t.Parallel()
	rules := listOf(attributes{"tags": stringList(replacesList), "cidrs": stringList(replacesList, fwequiv.NullIsDistinct())})
	runCases(t, []planCase{
		{"empty for null", withX(optional(), fills("x", ""), fills("tags", emptyList)).withAttribute("tags", stringList()).withRules(nullEqualsEmpty), steps{
			step(``, create), expectImport(``, noChange), step("x = \"\"\ntags = []", update), step(``, update),
		}},
		{"null for empty", withX(optional(), returns("x", nil), returns("labels", nil)).withAttribute("labels", stringMap()).withRules(nullEqualsEmpty), steps{
			step("x = \"\"\nlabels = {}", create),
		}},
		{"null for an empty default", withX(defaultsTo(""), returns("x", nil)).withRules(nullEqualsEmpty), steps{step(``, create), expectImport(``, noChange)}},
		{"null map value", withX(stringMap(), returns("x", map[string]tftypes.Value{})).withRules(nullEqualsEmpty), steps{step(`x = {k = null}`, create)}},
		{"zero is not null", withX(number(int64planmodifier.RequiresReplace())).withRules(nullEqualsEmpty), steps{step(``, create), step(`x = 0`, replace)}},
		{"only the named path", withX(optional(replacesString)).withAttribute("y", optional(replacesString)).withRules(fwequiv.NullEqualsEmpty("y")), steps{
			step(``, create), step(`y = ""`, update), step(`x = ""`, plantest.Replace("x")),
		}},
		{"a field by its path", withX(listOf(attributes{"a": optional(), "b": optional()}), fills("x.*.a", "")).withRules(fwequiv.NullEqualsEmpty("x.*.a")), steps{
			step(`x = [{}]`, create), step(`x = [{a = ""}]`, noChange), step(`x = [{b = ""}]`, update),
		}},
		{"an attribute opts out", withX(stringList(replacesList, fwequiv.NullIsDistinct())).withRules(nullEqualsEmpty), steps{step(``, create), step(`x = []`, replace)}},
		{"a field opts out", withX(rules).withRules(nullEqualsZero), steps{step(`x = [{}]`, create), step(`x = [{tags = []}]`, noChange), step(`x = [{cidrs = []}]`, replace)}},
		{"a path that opts out", withX(rules).withRules(fwequiv.NullEqualsEmpty("x.*.cidrs")), steps{step(``, plantest.Error("has NullIsDistinct"))}},
		{"an invalid path", withX(rules).withRules(fwequiv.NullEqualsEmpty("y")), steps{step(``, plantest.Error(`no attribute "y"`))}},
	})
}

func TestNullIsDistinct_BesideOtherHelpers(t *testing.T) {
	t.Parallel()
	distinct, replaces := fwequiv.NullIsDistinct(), fwequiv.RequiresReplace(fwequiv.OmittedBlockIsDefault())
	policy := attributes{"allow": stringList(distinct), "prefix": optional(distinct), "tags": stringList()}
	ports := stringList()
	ports.Computed, ports.Default = true, listdefault.StaticValue(types.ListValueMust(types.StringType, []attr.Value{types.StringValue("443")}))
	extra := stringList(distinct, fwequiv.IgnoreExtra(isDefault))
	runCases(t, []planCase{
		{"a list in a default object", withX(objectOf(policy, replaces)), steps{
			step(``, create), step(`x = {tags = []}`, update), step(``, update), step(`x = {allow = []}`, replace), step(``, replace),
		}},
		{"a string in a default object", withX(objectOf(policy, replaces)), steps{step(``, create), step(`x = {prefix = ""}`, replace)}},
		{"on a default object", withX(objectOf(attributes{"tags": stringList()}, distinct, replaces)), steps{step(``, create), step(`x = {tags = []}`, replace)}},
		{"a list whose Default is not empty", withX(objectOf(attributes{"ports": ports}, replaces)), steps{
			step(``, create), step(`x = {}`, update), step(``, update), step(`x = {ports = []}`, replace),
		}},
		{"an empty list is recorded", withX(stringList(distinct, fwequiv.RequiresReplace(fwequiv.IgnoreUnrecorded()))), steps{step(`x = []`, create), step(`x = ["a"]`, replace)}},
		{"only server-managed elements", withX(extra, returns("x", []tftypes.Value{str("default")})), steps{step(``, create), step(`x = []`, update)}},
	})
	list := withX(extra).start()
	list.run(t, step(`x = []`, create), plantest.Step{Drift: list.drift(returns("x", nil)), Want: plantest.Update("x")})
	object := withX(objectOf(policy, fwequiv.OmittedBlockIsDefault())).start()
	object.run(t, step(`x = {allow = []}`, create), plantest.Step{Drift: object.drift(returns("x", nil)), Want: update})
}

func TestNullEqualsZero(t *testing.T) {
	t.Parallel()
	size := number(int64planmodifier.RequiresReplace())
	flag := schema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{boolplanmodifier.RequiresReplace()}}
	inBlock := func(block schema.Block) api {
		return api{blocks: map[string]schema.Block{"x": block}}.withRules(nullEqualsZero)
	}
	disk := schema.NestedBlockObject{Attributes: attributes{"name": required, "size": size, "boot": flag, "tier": optional(replacesString)}}
	const sdkDisks = `{"x": [{"name": "a", "size": 0, "boot": false, "tier": ""}, {"name": "b", "size": 5, "boot": false, "tier": ""}]}`
	const disks = "x { name = \"a\" }\nx {\nname = \"b\"\nsize = 5\n}\n"
	planFrom := func(state, config string, expected plantest.Outcome) plantest.Step {
		return plantest.Step{State: state, Config: config, PlanOnly: true, Want: expected}
	}
	diskSteps := steps{
		planFrom(sdkDisks, disks, update), planFrom(sdkDisks, disks+`note = "n"`, update),
		planFrom(sdkDisks, "x { name = \"a\" }\nx { name = \"b\" }", replace),
	}
	runCases(t, []planCase{
		{"zero in state", withX(size).withAttribute("y", flag).withRules(nullEqualsZero).withFailingUpdate(), steps{
			step("x = 0\ny = false", create), step(``, update), step(`x = 1`, plantest.Replace("x")), step(`y = false`, plantest.Replace("x")), step(`y = true`, replace),
		}},
		{"zero in a response", withX(size, fills("x", 0), fills("y", false)).withAttribute("y", flag).withRules(nullEqualsZero), steps{
			expectStored(``, create, "x", "null"), expectImport(``, noChange),
		}},
		{"null in a response", withX(size, returns("x", nil)).withRules(nullEqualsZero), steps{expectStored(`x = 0`, create, "x", "0")}},
		{"an unknown replaces", withX(size).withRules(nullEqualsZero), steps{step(``, create), step(`x = unknown(1)`, replace)}},
		{"null map value", withX(stringMap(mapplanmodifier.RequiresReplace())).withRules(nullEqualsZero), steps{
			step(`x = {a = "b"}`, create), step(`x = {a = "b", k = null}`, noChange), step(`x = {a = "b", k = ""}`, replace),
			step(`x = {a = "b", k = null}`, replace), step(`x = {a = "b", k = ""}`, replace),
		}},
		{"only a null map value", withX(stringMap(mapplanmodifier.RequiresReplace())).withRules(nullEqualsZero), steps{
			planFrom(`{"x": null}`, `x = {k = null}`, update), planFrom(`{"x": {}}`, `x = {k = null}`, noChange),
		}},
		{"a list of blocks", inBlock(schema.ListNestedBlock{NestedObject: disk}), diskSteps},
		{"a list of blocks that replaces", inBlock(schema.ListNestedBlock{NestedObject: disk, PlanModifiers: []planmodifier.List{replacesList}}), diskSteps},
		{"a set of blocks", inBlock(schema.SetNestedBlock{NestedObject: disk}), append(steps{planFrom(sdkDisks, disks, noChange)}, diskSteps[1:]...)},
		{"an omitted computed value", withX(optionalComputed(replacesString)).withRules(nullEqualsZero), steps{step(``, create), step(withNote, update)}},
		{"an empty computed string", withX(optionalComputed(replacesString), fills("x", "alpha")).withRules(nullEqualsZero), steps{
			step(`x = "beta"`, create), step(`x = ""`, noChange), expectStored("x = \"\"\n"+withNote, update, "x", `"beta"`), step(`x = "gamma"`, replace),
		}},
		{"an empty computed string at create", withX(optionalComputed(replacesString), returns("x", "alpha")).withRules(nullEqualsZero), steps{
			step(`x = ""`, create), step(`x = "alpha"`, noChange),
		}},
		{"an empty string with a default", withX(defaultsTo("a")).withRules(nullEqualsZero), steps{step(``, create), step(`x = ""`, update)}},
		{"beside a rule", withX(number()).withRules(nullEqualsZero, rule.ReplaceIf(rule.Always, "x")), steps{step(``, create), step(`x = 0`, update), step(`x = 1`, replace)}},
	})
}
