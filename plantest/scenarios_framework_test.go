package plantest_test

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// widget is a framework provider and its one resource. Its misdeeds put values
// in the plan or in the new state.
type widget struct {
	inPlan, inState map[string]any
	replaces        path.Paths
	protected       bool // refuses to plan a destroy
	reads           map[string]any
}

type widgetProvider struct{ widget }

func (widgetProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "test"
}
func (widgetProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (widgetProvider) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.ResourceData = "client"
}
func (widgetProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }
func (p widgetProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return &configuredWidget{widget: p.widget} }}
}

// configuredWidget can check a note only when it has a client.
type configuredWidget struct {
	widget
	client any
}

func (w *configuredWidget) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	w.client = req.ProviderData
}

func (w *configuredWidget) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var note types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("note"), &note)...)
	if w.client != nil && note.ValueString() == "taken" {
		resp.Diagnostics.AddError("The note is taken", "")
	}
}

func (widgetProvider) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return answer{} }}
}

type answer struct{}

func (answer) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "answer"
}

func (answer) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition.Return = function.StringReturn{}
}

func (answer) Run(ctx context.Context, _ function.RunRequest, resp *function.RunResponse) {
	resp.Error = resp.Result.Set(ctx, "n")
}

func (widget) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_widget"
}

func (widget) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	replaces := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	inner := map[string]schema.Attribute{"v": schema.StringAttribute{Optional: true}}
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"serial": schema.StringAttribute{Computed: true},
			"name":   schema.StringAttribute{Optional: true, PlanModifiers: replaces},
			"note":   schema.StringAttribute{Optional: true},
			"secret": schema.StringAttribute{Optional: true, WriteOnly: true},
			"tags":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"zones":  schema.SetAttribute{Optional: true, ElementType: types.StringType},
			"extra":  schema.DynamicAttribute{Optional: true},
		},
		Blocks: map[string]schema.Block{
			"one":  schema.SingleNestedBlock{Attributes: inner},
			"list": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: inner}},
			"set":  schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: inner}},
		},
	}
}

func (w widget) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		if w.protected {
			resp.Diagnostics.AddError("Deletion protection", "")
		}
		return
	}
	for name, value := range w.inPlan {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root(name), value)...)
	}
	resp.RequiresReplace = append(resp.RequiresReplace, w.replaces...)
}

func (w widget) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("serial"), "s")...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "etag", []byte("1"))...)
	for name, value := range w.inState {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), value)...)
	}
}

func (widget) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	etag, diags := req.Private.GetKey(ctx, "etag")
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics.Append(append(diags, resp.State.SetAttribute(ctx, path.Root("serial"), "etag "+string(etag))...)...)
}

func (w widget) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	for name, value := range w.reads {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), value)...)
	}
}

func (widget) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (w widget) scenario(reason string, steps ...step) scenario {
	return scenario{reason, func() plantest.Case {
		return plantest.Case{Server: providerserver.NewProtocol5(widgetProvider{w}), Steps: steps}
	}}
}

type innerBlock struct {
	V string `tfsdk:"v"`
}

const (
	invalidPlan        = "Provider produced invalid plan"
	inconsistentResult = "Provider produced inconsistent result after apply"
	noBlocks           = `"list": [], "set": []`
)

func plans(name string, value any) widget   { return widget{inPlan: map[string]any{name: value}} }
func returns(name string, value any) widget { return widget{inState: map[string]any{name: value}} }

var frameworkScenarios = []scenario{
	widget{}.scenario("a framework resource's life",
		then("name = \"a\"\nsecret = \"s\"", create),
		with(then("name = \"a\"\nnote = unknown(\"n\")", update("note")), "serial", cty.StringVal("etag 1")),
		then(`name = "b"`, replace("name"))),
	widget{}.scenario("null is not empty", planned(`{`+noBlocks+`}`, `tags = {}`, update("tags"))),
	widget{}.scenario("each kind of block", then("one { v = 1 }\nlist { v = unknown(2) }\nset { v = unknown(3) }\nset { v = 4 }", create)),
	widget{}.scenario("a single block is removed", planned(`{"one": {"v": "a"}, `+noBlocks+`}`, ``, update("one"))),
	widget{}.scenario("an unknown single block", then("dynamic \"one\" {\nfor_each = unknown([1])\ncontent { v = 1 }\n}", create)),
	widget{}.scenario("a key of a block is not ignored", planned(``, ignoring(`[one["v"]]`, ``), fails("Invalid index operation"))),
	{"a configured provider validates too", func() plantest.Case {
		c := widget{}.scenario("", planned(``, `note = "taken"`, fails("is taken"))).build()
		c.ProviderConfig = "# configured"
		return c
	}},
	widget{}.scenario("two single blocks", planned(``, "one {}\none {}", fails("Duplicate one block"))),
	widget{}.scenario("an unknown stays inside a map", applied(`{"tags": {"a": "1"}, `+noBlocks+`}`, `tags = { a = 1, b = unknown(2) }`, update(`tags["b"]`))),
	widget{}.scenario("a dynamic attribute", then(`extra = { a = [1, "b"] }`, create), planned(``, `extra = "c"`, update("extra"))),
	widget{replaces: path.Paths{path.Root("note"), path.Root("tags").AtMapKey("a")}}.scenario("only a path that changes replaces",
		planned(`{"note": "n", "tags": {"a": "1"}, `+noBlocks+`}`, "note = \"n\"\ntags = { a = 2 }", replace(`tags["a"]`))),
	widget{replaces: path.Paths{path.Root("nothing")}}.scenario("a path that does not exist", planned(`{}`, ``, fails("non-existent attribute path"))),

	widget{}.scenario("an unknown in a template or in JSON", planned(``, "name = \"a-${unknown(1)}\"\nnote = jsonencode([unknown(1)])", create)),
	widget{protected: true}.scenario("a destroy is planned", step{State: `{}`, Destroy: true, PlanOnly: true, Want: fails("Deletion protection")}),
	plans("note", "n").scenario("a destroy plans the config first", step{State: `{}`, Destroy: true, Want: fails(invalidPlan)}),
	widget{reads: map[string]any{"note": types.StringUnknown()}}.scenario("Read may not return an unknown", applied(`{}`, ``, fails("known"))),

	plans("set", []innerBlock{{"a"}}).scenario("a plan may drop a block of a set", planned(``, "set { v = \"a\" }\nset { v = \"A\" }", create)),
	plans("note", "n").scenario("a replacement is checked only at apply", planned(`{"note": "n", `+noBlocks+`}`, "name = 1\nnote = \"N\"", replace("name"))),
	plans("note", "n").scenario("a plan may keep the prior value", planned(`{"note": "n", `+noBlocks+`}`, `note = "N"`, update("serial"))),
	plans("note", "n").scenario("but not add one", planned(``, `note = "N"`, fails("does not match config value"))),
	plans("note", "n").scenario("nor fill in an argument", planned(``, ``, fails("for a non-computed attribute"))),
	plans("list", []innerBlock{{"a"}}).scenario("nor add a block", planned(``, ``, fails("disagrees with count in config (0)"))),
	plans("list", []innerBlock{{"a"}}).scenario("nor change one", planned(``, `list { v = "b" }`, fails(invalidPlan))),
	plans("one", innerBlock{"a"}).scenario("nor add a single block", planned(``, ``, fails(invalidPlan))),
	plans("set", []innerBlock{{"a"}}).scenario("nor know an unknown block", planned(``, "dynamic \"set\" {\nfor_each = unknown([])\ncontent {}\n}", fails(invalidPlan))),
	returns("note", "n").scenario("a result may not differ", then(`note = "N"`, fails(inconsistentResult))),
	returns("note", "n").scenario("nor fill in a null", then(``, fails("was null, but now"))),
	returns("tags", map[string]string{"b": "1"}).scenario("nor swap a key", then(`tags = { a = 1 }`, fails("has vanished"))),
	returns("zones", []string{"a", "c"}).scenario("nor swap an element", then(`zones = ["a", "b"]`, fails("does not correlate with any element"))),
	returns("extra", types.DynamicValue(types.BoolValue(true))).scenario("nor change its type", then(`extra = "true"`, fails("wrong final value type"))),
	returns("extra", types.DynamicValue(types.BoolValue(true))).scenario("but may fill in a dynamic null", then(``, fails("perpetual diff"))),
	returns("serial", types.StringUnknown()).scenario("nor stay unknown", then(``, fails("Provider returned invalid result object after apply"))),
}
