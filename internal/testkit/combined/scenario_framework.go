package combined

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// frameworkResource has the CRUD methods of a scenario on the framework.
type frameworkResource struct {
	resource.ResourceWithImportState
	schema     *ScenarioSchema
	api        *scenarioAPI
	usesBlocks bool
}

func newFrameworkServer(s *ScenarioSchema, api *scenarioAPI, usesBlocks bool) func() tfprotov6.ProviderServer {
	stub := fwtest.Stub(buildFrameworkSchema(s, usesBlocks)).(resource.ResourceWithImportState)
	r, rules := &frameworkResource{stub, s, api, usesBlocks}, s.buildRules(api)
	switch s.NullRule {
	case NullEqualsEmpty:
		rules = append(rules, fwequiv.NullEqualsEmpty())
	case NullEqualsZero:
		rules = append(rules, fwequiv.NullEqualsZero())
	}
	return fwtest.Server(func() resource.Resource { return fwequiv.Attach(r, rules...) })
}

func buildFrameworkSchema(s *ScenarioSchema, usesBlocks bool) schema.Schema {
	built := schema.Schema{Attributes: buildFrameworkAttributes(s.Attributes, ""), Blocks: map[string]schema.Block{}}
	built.Attributes["id"] = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	if s.hasBlocks() {
		addFrameworkBlocks(built, s, usesBlocks)
	}
	if s.hasLabels() {
		labels := schema.MapAttribute{ElementType: types.StringType, Optional: true, Sensitive: s.HasSensitiveLabels}
		if s.FoldsLabels {
			labels.PlanModifiers = []planmodifier.Map{fwequiv.By(equiv.FoldCase)}
		}
		built.Attributes[labelsName] = labels
	}
	if s.HasKeyAlias {
		built.Attributes[aliasName] = schema.StringAttribute{Optional: true, Sensitive: s.HasSensitiveLabels}
	}
	if s.HasDefaultLabels {
		built.Attributes[allLabelsName] = schema.MapAttribute{ElementType: types.StringType, Computed: true, Sensitive: s.HasSensitiveLabels}
	}
	if s.SlugInput != nil {
		built.Attributes[slugName] = schema.StringAttribute{Computed: true}
	}
	return built
}

func addFrameworkBlocks(built schema.Schema, s *ScenarioSchema, usesBlocks bool) {
	fields, uid := buildFrameworkAttributes(s.BlockAttributes, blockPrefix), schema.StringAttribute{Computed: true}
	// Without a key, UseStateForUnknown goes by index.
	if s.Key != "" {
		uid.PlanModifiers = []planmodifier.String{stringplanmodifier.UseStateForUnknown()}
	}
	fields[uidName] = uid
	var modifiers []fwequiv.Modifier
	switch {
	case s.HasServerElement:
		modifiers = append(modifiers, fwequiv.IgnoreOrder(fwequiv.Key(s.Key)), fwequiv.IgnoreExtra(isServerKey))
	case s.Order == UnorderedList:
		modifiers = append(modifiers, fwequiv.IgnoreOrder(fwequiv.Fields(nil)))
	case s.Order == UnorderedWhileOn:
		modifiers = append(modifiers, fwequiv.When(WhenOn.buildCondition(""), fwequiv.IgnoreOrder(fwequiv.Fields(nil))))
	}
	block, nested := schema.NestedBlockObject{Attributes: fields}, schema.NestedAttributeObject{Attributes: fields}
	switch {
	case usesBlocks && s.Order == UnorderedSet:
		built.Blocks[usersName] = schema.SetNestedBlock{NestedObject: block}
	case usesBlocks:
		built.Blocks[usersName] = schema.ListNestedBlock{NestedObject: block, PlanModifiers: each[planmodifier.List](modifiers)}
	case s.Order == UnorderedSet:
		built.Attributes[usersName] = schema.SetNestedAttribute{Optional: true, NestedObject: nested}
	default:
		built.Attributes[usersName] = schema.ListNestedAttribute{Optional: true, NestedObject: nested, PlanModifiers: each[planmodifier.List](modifiers)}
	}
}

func buildFrameworkAttributes(attributes []*Attribute, prefix string) map[string]schema.Attribute {
	built := map[string]schema.Attribute{}
	settings := schema.MapAttribute{ElementType: types.StringType, Optional: true, Sensitive: hasSensitiveMapKey(attributes)}
	for _, a := range attributes {
		modifiers := buildModifiers(a, prefix)
		switch {
		case a.IsMapKey:
			for _, modifier := range modifiers {
				settings.PlanModifiers = append(settings.PlanModifiers, fwequiv.AtKey(a.Name, modifier))
			}
			built[settingsName] = settings
		case a.Helper == IntegerHelper:
			built[a.Name] = schema.Int64Attribute{Required: a.IsRequired, Optional: !a.IsRequired, PlanModifiers: each[planmodifier.Int64](modifiers)}
		case a.Helper == Float32Helper:
			built[a.Name] = schema.Float64Attribute{Optional: true, PlanModifiers: each[planmodifier.Float64](modifiers)}
		default:
			built[a.Name] = schema.StringAttribute{
				Required: a.IsRequired, Optional: !a.IsRequired, Computed: a.Helper == OmittedKeepsHelper,
				Sensitive: a.IsSensitive, WriteOnly: a.isWriteOnly(), PlanModifiers: each[planmodifier.String](modifiers),
			}
		}
		if a.IsRenamed {
			built[a.oldName()] = schema.StringAttribute{Optional: true, Sensitive: a.IsSensitive}
		}
		if a.Helper == TrackWriteOnlyHelper {
			built[a.digestName()] = schema.StringAttribute{Computed: true}
		}
	}
	return built
}

func buildModifiers(a *Attribute, prefix string) (modifiers []fwequiv.Modifier) {
	modifier, hasModifier := map[Helper]fwequiv.Modifier{
		FoldCaseHelper:         fwequiv.By(equiv.FoldCase),
		JSONHelper:             fwequiv.By(equiv.JSON),
		Float32Helper:          fwequiv.By(equiv.Float32),
		OmittedIsHelper:        fwequiv.OmittedIs(serverDefault),
		OmittedKeepsHelper:     fwequiv.OmittedKeeps(),
		IgnoreHelper:           fwequiv.IgnoreAfterCreate(),
		IgnoreUnrecordedHelper: fwequiv.IgnoreUnrecorded(),
	}[a.Helper]
	switch a.Guard {
	case WhenOn, WhenConfigured:
		modifier = fwequiv.When(a.Guard.buildCondition(prefix), modifier)
	case WhileOn:
		modifier = fwequiv.IgnoreWhile(modeName, "on")
	case UnlessOff:
		modifier = fwequiv.IgnoreUnless(modeName, "off")
	case WhileSet:
		modifier = fwequiv.IgnoreWhileSet(modeName)
	}
	if hasModifier {
		modifiers = append(modifiers, modifier)
	}
	if a.Rule == StaticReplace {
		modifiers = append(modifiers, fwequiv.RequiresReplace(fwequiv.Modifier{}))
	}
	return modifiers
}

func (r *frameworkResource) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = r.write(req.Plan.Raw, req.Config.Raw)
}

func (r *frameworkResource) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = r.read(req.State.Raw.Type())
}

func (r *frameworkResource) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = r.write(req.Plan.Raw, req.Config.Raw)
}

func (r *frameworkResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {
	r.api.object = nil
}

func (r *frameworkResource) write(plan, config tftypes.Value) tftypes.Value {
	planned := asObject(fromFramework(plan))
	r.schema.addWriteOnlyValues(planned, asObject(fromFramework(config)))
	r.api.write(r.schema.flatten(planned))
	return r.read(plan.Type())
}

// read returns null for the values that the API does not return, because Attach preserves them.
func (r *frameworkResource) read(resourceType tftypes.Type) tftypes.Value {
	response := with(r.api.read(nil), "id", scenarioID)
	if r.schema.NullRule == NullIsDistinct && isEmpty(response[labelsName]) {
		delete(response, labelsName)
	}
	if r.schema.hasBlocks() && isEmpty(response[usersName]) {
		response[usersName] = []any{}
		if r.schema.NullRule == NullIsDistinct && !r.usesBlocks {
			response[usersName] = nil
		}
	}
	return toFramework(resourceType, response)
}
