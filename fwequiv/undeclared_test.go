package fwequiv_test

import (
	"bytes"
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// readSibling returns the planned and the prior value of a string in the object of req.
func readSibling(req planmodifier.StringRequest, name string) (planned, prior types.String) {
	req.Plan.GetAttribute(context.Background(), req.Path.ParentPath().AtName(name), &planned)
	req.State.GetAttribute(context.Background(), req.Path.ParentPath().AtName(name), &prior)
	return planned, prior
}

var useStateWhileSubnetIsEqual = stringModifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if planned, prior := readSibling(req, "subnet"); planned.Equal(prior) {
		resp.PlanValue = req.StateValue
	}
})

// listCustomModifierCases returns cases that the framework alone passes.
func listCustomModifierCases() []planCase {
	stockDescription := replacesString.Description(context.Background())
	replaceUnlessNetwork := stringplanmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		kind, _ := readSibling(req, "kind")
		resp.RequiresReplace = kind.ValueString() != "network"
	}, stockDescription, stockDescription)
	unknownWhenNoteChanges := stringModifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		var planned, prior types.String
		req.Plan.GetAttribute(context.Background(), path.Root("note"), &planned)
		req.State.GetAttribute(context.Background(), path.Root("note"), &prior)
		if !planned.Equal(prior) {
			resp.PlanValue = types.StringUnknown()
		}
	})
	status := objectOf(attributes{"etag": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{unknownWhenNoteChanges}}}, objectplanmodifier.UseStateForUnknown())
	status.Computed = true
	options := objectOf(attributes{"mode": optional(), "tier": defaultsTo("standard")})
	options.Computed, options.Default = true, objectdefault.StaticValue(types.ObjectValueMust(
		map[string]attr.Type{"mode": types.StringType, "tier": types.StringType},
		map[string]attr.Value{"mode": types.StringValue("strict"), "tier": types.StringNull()}))
	owner := datasourceschema.SingleNestedAttribute{Computed: true, Attributes: map[string]datasourceschema.Attribute{"team": datasourceschema.StringAttribute{Computed: true}}}

	return []planCase{
		{"a modifier in a set reads its sibling", withX(setOf(attributes{"id": computed, "kind": required, "tier": optional(replaceUnlessNetwork)})), steps{
			step(`x = [{kind = "network", tier = "slow"}]`, create), step(`x = [{kind = "network", tier = "fast"}]`, update), step(`x = [{kind = "local", tier = "slow"}]`, replace),
		}},
		{"a condition with the stock description", withX(optional(replaceUnlessNetwork)).withAttribute("kind", required), steps{
			step(`kind = "network"`, create), step("kind = \"network\"\nx = \"a\"", update),
		}},
		{"a swap of replacing fields in a set", withX(setOf(attributes{"name": required, "zone": optional(replacesString)})), steps{
			step(`x = [{name = "a", zone = "1"}, {name = "b", zone = "2"}]`, create), step(`x = [{name = "a", zone = "2"}, {name = "b", zone = "1"}]`, replace),
		}},
		{"RequiresReplace after a custom modifier", withX(optionalComputed(useStateWhileSubnetIsEqual, replacesString)).withAttribute("subnet", required), steps{
			step(`subnet = "a"`, create), step(`subnet = "a"`+withNote, update), step(`subnet = "b"`, plantest.Replace("x")),
		}},
		{"a field of a preserved object", withX(status, fills("x", map[string]tftypes.Value{"etag": str("e")})), steps{
			step(``, create), expectPlanned(withNote, update, "x", `{"etag":"?"}`),
		}},
		{"a null field of a default object", withX(options), steps{expectPlanned(``, create, "x", `{"mode":"strict","tier":null}`)}},
		{"ids in a set stay known", withX(setOf(attributes{"id": computed, "name": required})), steps{
			step(`x = [{name = "a"}]`, create), expectPlanned(`x = [{name = "a"}]`+withNote, update, "x", `[{"id":"id-a","name":"a"}]`),
		}},
		{"a datasource attribute", withX(owner), steps{step(``, create), step(withNote, update)}},
	}
}

func TestCustomModifiers_Undeclared(t *testing.T) {
	t.Parallel()
	runWithControl(t, listCustomModifierCases())
}

func TestCustomModifiers_InDeclaredAttribute(t *testing.T) {
	t.Parallel()
	cases := listCustomModifierCases()
	for i := range cases {
		cases[i].api = cases[i].api.withRules(nullEqualsEmpty)
	}
	runCases(t, cases)
}

func TestCustomModifiers_BesideSuppressedChange(t *testing.T) {
	t.Parallel()
	rotates := stringModifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if req.StateValue.ValueString() == "expired" {
			resp.PlanValue = types.StringUnknown()
		}
	})
	siblingChanged := stringModifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		planned, prior := readSibling(req, "zone")
		resp.RequiresReplace = !prior.IsNull() && !planned.Equal(prior)
	})
	readsState := stringModifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		var elements []struct {
			Name string `tfsdk:"name"`
		}
		resp.Diagnostics.Append(req.State.GetAttribute(t.Context(), path.Root("x"), &elements)...)
	})
	rotating := withX(optional(fold)).withAttribute("token", optionalComputed(rotates)).withAttribute("zone", optionalComputed(replacesString))
	runCases(t, []planCase{
		{"a forced update stays", rotating, steps{
			{State: `{"x": "a", "token": "t", "zone": "z"}`, Config: `x = "A"`, PlanOnly: true, Want: noChange},
			{State: `{"x": "a", "token": "expired", "zone": "z"}`, Config: `x = "A"`, PlanOnly: true, Want: plantest.Update("token")},
		}},
		{"the prior sibling is that of the matched element", withX(listOf(attributes{"name": required, "zone": required, "tier": optional(siblingChanged)}, fwequiv.Key("name"))), steps{
			step(`x = [{name = "a", zone = "1"}, {name = "b", zone = "2"}]`, create),
			step(`x = [{name = "c", zone = "3", tier = "t"}, {name = "b", zone = "2", tier = "t"}, {name = "a", zone = "1", tier = "t"}]`, update),
			step(`x = [{name = "a", zone = "3", tier = "u"}]`, replace),
		}},
		{"a computed value that depends on the suppressed edit", withX(optionalComputed(useStateWhileSubnetIsEqual, replacesString)).withAttribute("subnet", optional(fold)), steps{
			step(`subnet = "a"`, create), step(`subnet = "A"`+withNote, update), step(`subnet = "b"`, replace),
		}},
		{"a modifier that reads the whole state", withX(listOf(attributes{"name": optional(readsState)}, fwequiv.Key("name"))), steps{
			step(`x = [{name = "a"}, {name = "b"}]`, create), step(`x = [{name = "c"}, {name = "b"}, {name = "d"}, {name = "a"}]`, update),
		}},
		{"edits of other fields in a set", withX(setOf(attributes{"a": number(), "name": optional(fold, replacesString)})), steps{
			step(`x = [{a = 1, name = "p"}, {a = 2, name = "q"}]`, create), step(`x = [{a = 4, name = "p"}, {a = 3, name = "q"}]`, update),
		}},
	})
}

// forwardsConfigure is a wrapper that has Configure, but not ModifyPlan.
type forwardsConfigure struct {
	resource.ResourceWithConfigure
}

func TestWrapperAroundAttach_FailsSafe(t *testing.T) {
	t.Parallel()
	bypassed := plantest.Error("does not forward ModifyPlan")
	planOnly := plantest.Step{State: `{"x": "a"}`, Config: `x = "b"`, PlanOnly: true, Want: replace}
	hideAll := func(a api) api {
		a.wrap = func(r resource.Resource) resource.Resource { return struct{ resource.Resource }{r} }
		return a
	}
	hidePlan := func(a api) api {
		a.wrap = func(r resource.Resource) resource.Resource {
			return forwardsConfigure{r.(resource.ResourceWithConfigure)}
		}
		return a
	}
	runCases(t, []planCase{
		{"no declaration", hideAll(withX(optional(replacesString))), steps{step(`x = "a"`, create), step(`x = "b"`, replace)}},
		{"the framework's RequiresReplace", hideAll(withX(optional(fold, replacesString))), steps{planOnly}},
		{"beside a rule", hideAll(withX(optional(replacesString)).withRules(nullEqualsEmpty)), steps{planOnly}},
		{"the library's RequiresReplace", hideAll(withX(optional(fwequiv.RequiresReplace(fold)))), steps{planOnly}},
		{"Create", hideAll(withX(optional(fold))), steps{step(``, bypassed)}},
		{"a rule", hidePlan(withX(optional()).withRules(rule.ReplaceIf(rule.Always, "x"))), steps{step(`x = "a"`, create), step(`x = "b"`, bypassed)}},
		{"a keyed list", hidePlan(withX(listOf(attributes{"name": required, "zone": optional(replacesString)}, fwequiv.Key("name")))), steps{
			step(`x = [{name = "a"}]`, create), step(`x = [{name = "a", zone = "z"}]`, bypassed),
		}},
	})
}

// identityInRead sets the identity in Read only, so that an update starts with none.
type identityInRead struct{ resource.Resource }

func (identityInRead) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = identityschema.Schema{Attributes: map[string]identityschema.Attribute{"name": identityschema.StringAttribute{RequiredForImport: true}}}
}

func (identityInRead) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("name"), "web")...)
}

func TestStateOnlyUpdate_KeepsIdentity(t *testing.T) {
	t.Parallel()
	s := schema.Schema{Attributes: attributes{"x": optional(replacesString)}}
	server := fwtest.Server(func() resource.Resource { return fwequiv.Attach(identityInRead{fwtest.Stub(s)}, nullEqualsEmpty) })()
	encode := func(x any) *tfprotov6.DynamicValue {
		objectType := s.Type().TerraformType(t.Context())
		value, _ := tfprotov6.NewDynamicValue(objectType, tftypes.NewValue(objectType, map[string]tftypes.Value{"x": tftypes.NewValue(tftypes.String, x)}))
		return &value
	}
	// Like OpenTofu 1.11, these requests have no identity.
	plan, err := server.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{TypeName: "test_resource", PriorState: encode(nil), Config: encode(""), ProposedNewState: encode("")})
	if err != nil || len(plan.Diagnostics)+len(plan.RequiresReplace) > 0 {
		t.Fatalf("plan: %v, %+v", err, plan)
	}
	applied, err := server.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "test_resource", PriorState: encode(nil), Config: encode(""), PlannedState: plan.PlannedState, PlannedPrivate: plan.PlannedPrivate,
	})
	if err != nil || len(applied.Diagnostics) > 0 || !bytes.Contains(applied.NewIdentity.IdentityData.MsgPack, []byte("web")) {
		t.Errorf("expected the identity from Read, got %v, %+v", err, applied)
	}
}

func TestRepairs(t *testing.T) {
	t.Parallel()
	backup := objectOf(attributes{"schedule": optional()})
	backup.Computed = true
	status := schema.SingleNestedAttribute{Computed: true, Attributes: attributes{"code": computed}}
	const rules = `x = [{name = "ssh", when = "w"}, {name = "dns"}]`
	for _, c := range []planCase{
		{"a default overwrites a configured value in a set", withX(setOf(attributes{"mode": defaultsTo("rw"), "name": required, "when": defaultsTo("")})), steps{
			step(rules, create), step(rules+withNote, plantest.Update("note")), step(`x = [{name = "ssh"}, {name = "dns"}]`, update),
		}},
		{"a nested attribute that the server sets is taken for deleted", withX(backup, fills("x", map[string]tftypes.Value{"schedule": str("daily")})), steps{
			step(``, create), step(`x = {schedule = "weekly"}`, update), step(``, update),
		}},
		{"Terraform cannot match an unchanged element of a set", withX(setOf(attributes{"name": required, "status": status}), fills("x.*.status", map[string]tftypes.Value{"code": str("up")})).
			withRules(nullEqualsEmpty), steps{step(`x = [{name = "a"}]`, create), step(`x = [{name = "b"}]`, update)}},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.api.run(t, c.steps...)
			control := c.api.start()
			plantest.Run(t, plantest.Case{Server6: fwtest.Server(func() resource.Resource { return control }), Steps: steps{step(c.steps[0].Config, plantest.Error("perpetual diff"))}})
		})
	}
}

func TestNoRepair_OmittedObjectWithDefaultInSet(t *testing.T) {
	t.Parallel()
	backup := objectOf(attributes{"mode": defaultsTo("rw"), "schedule": required}, objectplanmodifier.UseStateForUnknown())
	backup.Computed = true
	r := withX(setOf(attributes{"backup": backup, "name": required})).withAttribute("revision", useStateForUnknown)
	deletion := steps{step(`x = [{name = "a", backup = {schedule = "daily"}}]`, create), step(`x = [{name = "a"}]`, noChange)}
	r.run(t, deletion...)
	control := r.start()
	plantest.Run(t, plantest.Case{Server6: fwtest.Server(func() resource.Resource { return control }), Steps: deletion})
}
