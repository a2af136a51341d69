package plantest_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	fwattr "github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// gadget is a widget with nested attributes, so it needs protocol 6.
type gadget struct{ widget }

func (gadget) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	element := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"v": schema.StringAttribute{Required: true},
		"c": schema.StringAttribute{Optional: true, Computed: true},
	}}
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"serial": schema.StringAttribute{Computed: true},
		"one":    schema.SingleNestedAttribute{Optional: true, Attributes: element.Attributes},
		"auto":   schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: element.Attributes},
		"list":   schema.ListNestedAttribute{Optional: true, NestedObject: element},
		"set":    schema.SetNestedAttribute{Optional: true, NestedObject: element},
		"map":    schema.MapNestedAttribute{Optional: true, NestedObject: element},
		"plain":  schema.ListAttribute{Optional: true, ElementType: types.ObjectType{AttrTypes: map[string]fwattr.Type{"v": types.StringType}}},
		"deep": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"one": schema.SingleNestedAttribute{Optional: true, Attributes: element.Attributes},
			"uid": schema.StringAttribute{Computed: true},
		}}},
		"loose": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{"v": schema.StringAttribute{Optional: true}},
		}},
		"login": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
			"user":  schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
			"token": schema.StringAttribute{Optional: true, Sensitive: true},
			"pin":   schema.StringAttribute{Optional: true, WriteOnly: true},
			"extra": schema.DynamicAttribute{Optional: true},
		}},
	}}
}

func (w widget) nestedScenario(reason string, steps ...step) scenario {
	return scenario{reason, func() plantest.Case {
		return plantest.Case{Server6: fwtest.Server(func() resource.Resource { return gadget{w} }), Steps: steps}
	}}
}

type element struct {
	V string `tfsdk:"v"`
	C string `tfsdk:"c"`
}

// hiding adds a check that the printed plan masks every value with "secret" in it.
func hiding(s step) step {
	s.Check = func(t testing.TB, r plantest.Result) {
		if strings.Contains(r.Plan, "secret") || !strings.Contains(r.Plan, "(sensitive value)") {
			t.Errorf("the plan is\n%s", r.Plan)
		}
	}
	return s
}

const (
	eachNesting = `{"one": {"v": "a", "c": "1"}, "list": [{"v": "a", "c": "2"}], "map": {"k": {"v": "a", "c": "3"}},
		"set": [{"v": "a", "c": "4"}, {"v": "b", "c": "5"}]}`
	asConfigured = "one = { v = \"a\" }\nlist = [{ v = \"a\" }]\nmap = { k = { v = \"a\" } }\nset = [{ v = \"b\" }, { v = \"a\" }]\n"
)

var nestedScenarios = []scenario{
	widget{}.nestedScenario("nested attributes keep what was computed", planned(eachNesting, asConfigured, noChange)),
	widget{}.nestedScenario("a field of each changes", planned(eachNesting, strings.ReplaceAll(asConfigured, `"a"`, `unknown("x")`),
		update("one.v", "list.0.v", `map["k"].v`, "set.*.v"))),
	widget{}.nestedScenario("an unknown element", step{
		State: `{"loose": [{"v": "a"}]}`, Config: `loose = [unknown({})]`, PlanOnly: true, Want: update("loose"),
		Check: func(t testing.TB, r plantest.Result) {
			if !slices.Contains(r.Changed, "loose.0.v") {
				t.Errorf("the element is not an object of unknowns: %q changed", r.Changed)
			}
		},
	}),
	widget{}.nestedScenario("set elements are paired by what is nested in them", planned(
		`{"deep": [{"one": {"v": "a", "c": "2"}}, {"one": {"v": "b", "c": "1"}}, {"uid": "u"}]}`,
		`deep = [{}, { one = { v = "b" } }, { one = { v = "a" } }]`, noChange)),
	widget{}.nestedScenario("a nested field is sensitive in the state", hiding(planned(`{"schema_version": 0, "attributes": {"list": [{"v": "secret"}]},
		"sensitive_attributes": [[{"type": "get_attr", "value": "list"}, {"type": "index", "value": {"value": 0, "type": "number"}}, {"type": "get_attr", "value": "v"}]]}`,
		`list = [{ v = "secret too" }]`, update("list")))),
	widget{}.nestedScenario("a removed attribute is not taken for computed", planned(`{"auto": {"v": "a"}}`, ``, update("auto"))),
	widget{}.nestedScenario("unless all of it is computed", planned(`{"auto": {"c": "a"}}`, ``, noChange)),
	widget{}.nestedScenario("a required field", planned(``, `list = [{ c = "a" }]`, fails(`attribute "v" is required`))),
	widget{}.nestedScenario("no attribute is a block beside nested ones", planned(``, `plain { v = "a" }`, fails("Unsupported block type"))),
	widget{}.nestedScenario("a sensitive, a write-only and a dynamic field",
		hiding(applied(`{"login": {"user": "a", "token": "old secret"}}`,
			`login = { user = "b", token = "new secret", pin = "secret", extra = [1, unknown("a")] }`+"\nauto = { v = 1, c = 1 }", replace("login.user")))),
	widget{replaces: path.Paths{path.Root("login").AtName("pin")}}.nestedScenario("a write-only field replaces",
		step{State: `{"login": {}}`, Config: `login = { pin = "1" }`, PlanOnly: true, Want: replace("login.pin"), Check: func(t testing.TB, r plantest.Result) {
			if !strings.Contains(r.Plan, "pin = (write-only attribute) # forces replacement") {
				t.Errorf("the plan is\n%s", r.Plan)
			}
		}}),
	widget{}.nestedScenario("an ignored nested field", planned(eachNesting,
		ignoring(`[list[0].v, one["c"]]`, strings.Replace(asConfigured, `"a"`, `"x"`, 2)), noChange)),
	widget{}.nestedScenario("an ignored field that does not exist", planned(``, ignoring(`[one.w]`, ``), fails("Unsupported attribute"))),

	{"all is ignored, a default too", func() plantest.Case {
		return plantest.Case{
			Server6: fwtest.Schema(schema.Schema{Attributes: map[string]schema.Attribute{
				"zone": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("x")},
			}}),
			Steps: []step{planned(`{"zone": "y"}`, ignoring("all", ``), noChange)},
		}
	}},

	plans("list", []element{{"b", ""}}).nestedScenario("a plan may not change a nested field", planned(``, `list = [{ v = "a" }]`, fails("does not match config value"))),
	plans("map", map[string]element{"j": {"a", ""}}).nestedScenario("nor rename a key", planned(``, `map = { k = { v = "a" } }`, fails(invalidPlan))),
	plans("set", []element{{"a", ""}}).nestedScenario("nor drop a set element", planned(``, `set = [{ v = "a" }, { v = "b" }]`, fails("disagrees with count in config"))),
	plans("list", []element{}).nestedScenario("nor know an unknown list", planned(``, `list = unknown([])`, fails("disagrees with count in config"))),
	plans("one", types.ObjectUnknown(map[string]fwattr.Type{"v": types.StringType, "c": types.StringType})).nestedScenario("nor make an object unknown",
		planned(``, `one = { v = "a" }`, fails("unknown for configured value"))),
	returns("auto", element{"b", "c"}).nestedScenario("a result may fill in only what was unknown",
		then(`auto = { v = "a" }`, fails(inconsistentResult))),
}

// OpenTofu 1.11 leaves the whole object unknown, and the builtin engine follows Terraform.
func TestAnUnknownObjectUnderANewKey(t *testing.T) {
	t.Parallel()
	server := fwtest.Schema(schema.Schema{Attributes: map[string]schema.Attribute{
		"m": schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{"v": schema.StringAttribute{Optional: true}},
		}},
	}})
	for _, engine := range builtinAndTerraform() {
		results, err := plantest.Play(t.Context(), plantest.Case{Server6: server, Engine: engine, Steps: []step{planned(``, `m = { k = unknown({}) }`, create)}})
		if err != nil || !slices.Equal(results[0].Changed, []string{`m["k"].v`}) {
			t.Errorf("%s: %v, %+v", engine, err, results)
		}
	}
}

func TestNestedAttributesOnProtocol5(t *testing.T) {
	t.Parallel()
	server := providerserver.NewProtocol5(gadgetProvider{})
	wantFailure(t, plantest.Case{Server: server, Steps: []step{{}}}, "set Case.Server6")
}

type gadgetProvider struct{ widgetProvider }

func (gadgetProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return gadget{} }}
}

// dated cannot read a time that is empty.
type dated struct{ resource.Resource }

func (dated) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var created types.String
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("created"), &created)...)
	if created.Equal(types.StringValue("")) {
		resp.Diagnostics.AddError("Not a time", "")
	}
}

func TestPriorConfig_PlaceholderValues(t *testing.T) {
	t.Parallel()
	r := dated{fwtest.Stub(schema.Schema{Attributes: map[string]schema.Attribute{
		"created": schema.StringAttribute{Computed: true},
		"note":    schema.StringAttribute{Optional: true},
		"zone": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{
			stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace(),
		}},
	}})}
	plantest.Run(t, plantest.Case{
		Server6: fwtest.Server(func() resource.Resource { return r }),
		Steps:   []step{{PriorConfig: `note = "a"`, Config: `note = "b"`, PlanOnly: true, Want: update("note")}},
	})
}

func TestFailuresMaskTheKeysOfASensitiveNestedMap(t *testing.T) {
	t.Parallel()
	server := fwtest.Schema(schema.Schema{Attributes: map[string]schema.Attribute{
		"m": schema.MapNestedAttribute{Optional: true, Sensitive: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{"v": schema.StringAttribute{Optional: true}},
		}},
	}})
	got := failureOf(t, func(t testing.TB) {
		plantest.Run(t, plantest.Case{Server6: server, Steps: []step{planned(`{}`, `m = { secret = { v = "secret" } }`, noChange)}})
	})
	if strings.Contains(got, "secret") || !strings.Contains(got, "got update of m") {
		t.Error(got)
	}
}
