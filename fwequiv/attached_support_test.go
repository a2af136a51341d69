package fwequiv_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

type (
	attributes = map[string]schema.Attribute
	ruleList   = []rule.Rule
	// apiBehavior is what an API does to the value at a path such as pools.*.name.
	apiBehavior func(at string, v tftypes.Value) tftypes.Value
)

// api is a resource whose CRUD stores the API's response unchanged. It has an id,
// a note, and a revision that each write changes. An unknown id in a nested object
// becomes "id-" and the object's name.
type api struct {
	attributes   attributes
	blocks       map[string]schema.Block
	rules        ruleList
	behaviors    []apiBehavior
	meta         any
	isStandalone bool                                      // KeepComputed in place of Attach
	wrap         func(resource.Resource) resource.Resource // around the result of Attach
	modifyPlan   func(resource.ModifyPlanRequest, *resource.ModifyPlanResponse)
	onUpdate     func(context.Context, resource.UpdateRequest, *resource.UpdateResponse)
}

func (a api) run(t *testing.T, steps ...plantest.Step) { t.Helper(); a.start().run(t, steps...) }

func (a api) start() *remote {
	all := attributes{"id": useStateForUnknown, "note": optional(), "revision": computed}
	maps.Copy(all, a.attributes)
	return &remote{api: a, Resource: fwtest.Stub(schema.Schema{Attributes: all, Blocks: a.blocks})}
}

type remote struct {
	api
	resource.Resource
	mutex  sync.Mutex
	object tftypes.Value
	writes int
}

func (r *remote) run(t *testing.T, steps ...plantest.Step) {
	t.Helper()
	plantest.Run(t, plantest.Case{Steps: steps, Server6: fwtest.Server(func() resource.Resource {
		if r.isStandalone {
			return r
		}
		if r.wrap != nil {
			return r.wrap(fwequiv.Attach(r, r.rules...))
		}
		return fwequiv.Attach(r, r.rules...)
	}, fwtest.ProviderData(r.meta))})
}

func (r *remote) drift(h apiBehavior) func() {
	return func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.object = transform(r.object, h)
	}
}

func (r *remote) write(plan tftypes.Value) tftypes.Value {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.writes++
	r.object = transform(plan, func(_ string, v tftypes.Value) tftypes.Value {
		if !v.Type().Is(tftypes.Object{}) || v.IsNull() || !v.IsKnown() {
			return v
		}
		object := maps.Clone(as[map[string]tftypes.Value](v))
		for name, field := range object {
			switch {
			case field.IsKnown():
			case name == "id" && !object["name"].IsNull():
				object[name] = str("id-" + strings.ToLower(as[string](object["name"])))
			case field.Type().Is(tftypes.String):
				object[name] = str(fmt.Sprint("v", r.writes))
			default:
				object[name] = tftypes.NewValue(field.Type(), nil)
			}
		}
		return tftypes.NewValue(v.Type(), object)
	})
	for _, h := range r.behaviors {
		r.object = transform(r.object, h)
	}
	return r.object
}

func (r *remote) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = r.write(req.Plan.Raw)
}

func (r *remote) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if r.onUpdate != nil {
		r.onUpdate(ctx, req, resp)
	}
	if !resp.Diagnostics.HasError() {
		resp.State.Raw = r.write(req.Plan.Raw)
	}
}

func (r *remote) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	resp.State.Raw = r.object
}

func (r *remote) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	r.Resource.(resource.ResourceWithImportState).ImportState(ctx, req, resp)
}

func (r *remote) ModifyPlan(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if r.isStandalone {
		fwequiv.KeepComputed(req, resp)
	}
	if r.modifyPlan != nil {
		r.modifyPlan(req, resp)
	}
}

func transform(v tftypes.Value, h apiBehavior) tftypes.Value {
	v, err := tftypes.Transform(v, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		var steps []string
		for _, step := range at.Steps() {
			name, isName := step.(tftypes.AttributeName)
			if !isName {
				name = "*"
			}
			steps = append(steps, string(name))
		}
		return h(strings.Join(steps, "."), v), nil
	})
	if err != nil {
		panic(err)
	}
	return v
}

func as[T any](v tftypes.Value) (contents T) {
	_ = v.As(&contents)
	return contents
}

func str(text string) tftypes.Value { return tftypes.NewValue(tftypes.String, text) }

// on returns the apiBehavior of giving the value at path other contents.
func on(path string, change func(tftypes.Value) any) apiBehavior {
	return func(at string, v tftypes.Value) tftypes.Value {
		if at != path {
			return v
		}
		return tftypes.NewValue(v.Type(), change(v))
	}
}

func returns(path string, contents any) apiBehavior {
	return on(path, func(tftypes.Value) any { return contents })
}

func fills(path string, contents any) apiBehavior {
	return func(at string, v tftypes.Value) tftypes.Value {
		if v.IsNull() {
			return returns(path, contents)(at, v)
		}
		return v
	}
}

func lowers(path string) apiBehavior {
	return on(path, func(v tftypes.Value) any { return strings.ToLower(as[string](v)) })
}

func reversesX() apiBehavior {
	return on("x", func(v tftypes.Value) any {
		elements := append([]tftypes.Value{}, as[[]tftypes.Value](v)...)
		slices.Reverse(elements)
		return elements
	})
}

func addsKey(path, key string) apiBehavior {
	return on(path, func(v tftypes.Value) any {
		entries := map[string]tftypes.Value{key: str("x")}
		maps.Copy(entries, as[map[string]tftypes.Value](v))
		return entries
	})
}

func isDefault(element string) bool { return element == "default" }

var (
	required           = schema.StringAttribute{Required: true}
	computed           = schema.StringAttribute{Computed: true}
	writeOnly          = schema.StringAttribute{Optional: true, WriteOnly: true}
	useStateForUnknown = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	flagField          = schema.BoolAttribute{Optional: true}
)

func optional(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, PlanModifiers: modifiers}
}

func optionalComputed(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: modifiers}
}

func defaultsTo(value string) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString(value)}
}

func number(modifiers ...planmodifier.Int64) schema.Int64Attribute {
	return schema.Int64Attribute{Optional: true, PlanModifiers: modifiers}
}

func stringList(modifiers ...planmodifier.List) schema.ListAttribute {
	return schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: modifiers}
}

func stringMap(modifiers ...planmodifier.Map) schema.MapAttribute {
	return schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: modifiers}
}

func objectOf(inside attributes, modifiers ...planmodifier.Object) schema.SingleNestedAttribute {
	return schema.SingleNestedAttribute{Optional: true, Attributes: inside, PlanModifiers: modifiers}
}

func listOf(inside attributes, modifiers ...planmodifier.List) schema.ListNestedAttribute {
	return schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inside}, PlanModifiers: modifiers}
}

func setOf(inside attributes, modifiers ...planmodifier.Set) schema.SetNestedAttribute {
	return schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inside}, PlanModifiers: modifiers}
}

func mapOf(inside attributes) schema.MapNestedAttribute {
	return schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inside}}
}

// expectPlanned also checks an attribute's planned value, as JSON with "?" for an unknown string.
func expectPlanned(config string, want plantest.Outcome, attribute, value string) plantest.Step {
	return plantest.Step{Config: config, Want: want, Check: func(t testing.TB, r plantest.Result) {
		t.Helper()
		checkJSON(t, r.Planned.GetAttr(attribute), value)
	}}
}

// expectStored is expectPlanned for the state after the step.
func expectStored(config string, want plantest.Outcome, attribute, value string) plantest.Step {
	return plantest.Step{Config: config, Want: want, Check: func(t testing.TB, r plantest.Result) {
		t.Helper()
		checkJSON(t, r.State.GetAttr(attribute), value)
	}}
}

func checkJSON(t testing.TB, v cty.Value, want string) {
	t.Helper()
	v, _ = cty.Transform(v, func(_ cty.Path, v cty.Value) (cty.Value, error) {
		if !v.IsKnown() && v.Type() == cty.String {
			return cty.StringVal("?"), nil
		}
		return v, nil
	})
	if got, err := ctyjson.Marshal(v, v.Type()); string(got) != want {
		t.Errorf("got %s %v, want %s", got, err, want)
	}
}

func expectImport(config string, want plantest.Outcome) plantest.Step {
	return plantest.Step{Import: "v1", Config: config, Want: want}
}

type planCase struct {
	name  string
	api   api
	steps steps
}

func runCases(t *testing.T, cases []planCase) {
	t.Helper()
	for _, each := range cases {
		t.Run(each.name, func(t *testing.T) {
			t.Parallel()
			each.api.run(t, each.steps...)
		})
	}
}

// withX returns a resource whose attribute x is as given.
func withX(x schema.Attribute, behaviors ...apiBehavior) api {
	return api{attributes: attributes{"x": x}, behaviors: behaviors}
}

func (a api) withRules(rules ...rule.Rule) api { a.rules = rules; return a }

func (a api) withAttribute(name string, attribute schema.Attribute) api {
	a.attributes = maps.Clone(a.attributes)
	a.attributes[name] = attribute
	return a
}

const withNote = "\nnote = \"n\""

// withFailingUpdate returns a resource that does not support Update.
func (a api) withFailingUpdate() api {
	a.onUpdate = func(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
		resp.Diagnostics.AddError("Update is not supported", "")
	}
	return a
}

var updateFails = plantest.Error("not supported")

// runWithControl runs each case under Attach, and on the framework alone.
func runWithControl(t *testing.T, cases []planCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			c.api.run(t, c.steps...)
			control := c.api.start()
			plantest.Run(t, plantest.Case{Steps: c.steps, Server6: fwtest.Server(func() resource.Resource { return control })})
		})
	}
}
