package plantest_test

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// echo plans what is proposed and stores what is planned. It has the kinds of
// schema that neither the SDK nor the framework can publish.
type echo struct {
	tfprotov5.ProviderServer
	schema       *tfprotov5.Schema
	plansDestroy bool
	// These replace its answers, unless they are nil.
	upgraded, planned, applied *tfprotov5.DynamicValue
}

var echoSchema = func() *tfprotov5.Schema {
	inner := &tfprotov5.SchemaBlock{Attributes: []*tfprotov5.SchemaAttribute{
		{Name: "v", Type: tftypes.String, Optional: true},
		{Name: "c", Type: tftypes.String, Computed: true},
	}}
	return &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{
		Attributes: []*tfprotov5.SchemaAttribute{
			{Name: "pair", Type: tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.String, tftypes.Number}}, Optional: true},
			{Name: "secret", Type: tftypes.String, Optional: true, WriteOnly: true},
		},
		BlockTypes: []*tfprotov5.SchemaNestedBlock{
			{TypeName: "named", Nesting: tfprotov5.SchemaNestedBlockNestingModeMap, Block: inner},
			{TypeName: "group", Nesting: tfprotov5.SchemaNestedBlockNestingModeGroup, Block: inner},
		},
	}}
}()

func (e echo) GetProviderSchema(context.Context, *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return &tfprotov5.GetProviderSchemaResponse{
		Provider:           &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{}},
		ResourceSchemas:    map[string]*tfprotov5.Schema{"echo": e.schema},
		ServerCapabilities: &tfprotov5.ServerCapabilities{PlanDestroy: e.plansDestroy},
	}, nil
}

func (echo) ValidateResourceTypeConfig(context.Context, *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return &tfprotov5.ValidateResourceTypeConfigResponse{}, nil
}

func (e echo) UpgradeResourceState(_ context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return &tfprotov5.UpgradeResourceStateResponse{UpgradedState: cmp.Or(e.upgraded, &tfprotov5.DynamicValue{JSON: req.RawState.JSON})}, nil
}

func (echo) ReadResource(_ context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return &tfprotov5.ReadResourceResponse{NewState: req.CurrentState}, nil
}

func (e echo) PlanResourceChange(_ context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return &tfprotov5.PlanResourceChangeResponse{PlannedState: cmp.Or(e.planned, req.ProposedNewState)}, nil
}

func (e echo) ApplyResourceChange(_ context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return &tfprotov5.ApplyResourceChangeResponse{NewState: cmp.Or(e.applied, req.PlannedState), UnsafeToUseLegacyTypeSystem: e.applied != nil}, nil
}

func (e echo) scenario(reason string, steps ...step) scenario {
	server := func() tfprotov5.ProviderServer {
		e := e
		e.ProviderServer = schema.NewGRPCProviderServer(&schema.Provider{})
		return e
	}
	return scenario{reason, func() plantest.Case { return plantest.Case{Server: server, Steps: steps} }}
}

var echoed = echo{schema: echoSchema}.scenario

// blocksOf has the blocks b, each with the attribute v.
func blocksOf(nesting tfprotov5.SchemaNestedBlockNestingMode, v tftypes.Type) *tfprotov5.Schema {
	return &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{BlockTypes: []*tfprotov5.SchemaNestedBlock{{
		TypeName: "b", Nesting: nesting, Block: &tfprotov5.SchemaBlock{Attributes: []*tfprotov5.SchemaAttribute{
			{Name: "v", Type: v, Optional: true, Computed: true},
		}},
	}}}}
}

func withBlocks(b cty.Value) *tfprotov5.DynamicValue {
	object := cty.ObjectVal(map[string]cty.Value{"b": b})
	data, _ := msgpack.Marshal(object, object.Type())
	return &tfprotov5.DynamicValue{MsgPack: data}
}

var setOfEchoes = &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{BlockTypes: []*tfprotov5.SchemaNestedBlock{{
	TypeName: "b", Nesting: tfprotov5.SchemaNestedBlockNestingModeSet, Block: &tfprotov5.SchemaBlock{
		Attributes: []*tfprotov5.SchemaAttribute{{Name: "uid", Type: tftypes.String, Computed: true}},
		BlockTypes: blocksOf(tfprotov5.SchemaNestedBlockNestingModeSingle, tftypes.String).Block.BlockTypes,
	},
}}}}

var (
	listed       = blocksOf(tfprotov5.SchemaNestedBlockNestingModeList, tftypes.String)
	listedBlock  = cty.Object(map[string]cty.Type{"v": cty.String})
	noBlock      = withBlocks(cty.ListValEmpty(listedBlock))
	nullBlocks   = withBlocks(cty.NullVal(cty.List(listedBlock)))
	refinedBlock = withBlocks(cty.ListVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"v": cty.UnknownVal(cty.String).RefineNotNull()})}))
	unknownBlock = withBlocks(cty.ListVal([]cty.Value{cty.UnknownVal(listedBlock)}))
)

var protocolScenarios = []scenario{
	echoed("labelled blocks", applied(`{"named": {"a": {"v": "1", "c": "c"}}, "group": {}}`,
		"named \"a\" { v = 1 }\nnamed \"b\" { v = unknown(2) }", update(`named["b"].v`))),
	echoed("a group is never null", then(``, create), planned(``, `group { v = 1 }`, update("group.v"))),
	echoed("a tuple", planned(`{"pair": ["a", 1], "named": {}, "group": {}}`, ignoring("[pair[0]]", `pair = ["b", 2]`), update("pair.1"))),
	echoed("a write-only value may not be planned", planned(``, `secret = "s"`, fails("write-only attribute"))),
	echo{schema: blocksOf(tfprotov5.SchemaNestedBlockNestingModeList, tftypes.DynamicPseudoType)}.scenario("blocks of two types",
		then("b { v = 1 }\nb { v = unknown(true) }", create), planned(``, "dynamic \"b\" {\nfor_each = unknown([])\ncontent {}\n}", update("b"))),
	echo{schema: blocksOf(tfprotov5.SchemaNestedBlockNestingModeMap, tftypes.DynamicPseudoType)}.scenario("labelled blocks of two types",
		planned(``, "b \"x\" { v = 1 }\nb \"y\" { v = true }", create)),

	echo{schema: setOfEchoes}.scenario("a set element that lost a block is another element",
		planned(`{"b": [{"uid": "u", "b": {"v": "a"}}]}`, `b {}`, update("b.*.uid"))),

	echo{schema: listed, planned: nullBlocks}.scenario("blocks may not be planned null", planned(``, ``, fails("must be"))),
	echo{schema: listed, planned: unknownBlock}.scenario("a block may not be planned unknown", planned(``, `b {}`, fails("must not be unknown itself"))),
	echo{schema: listed, planned: noBlock, plansDestroy: true}.scenario("a destroy may not plan an object", step{State: `{"b": []}`, Destroy: true, PlanOnly: true, Want: fails("non-null destroy value")}),
	echo{schema: listed, planned: noBlock}.scenario("a provider must ask to plan a destroy", step{State: `{"b": []}`, Destroy: true, PlanOnly: true, Want: deleted}),
	echo{schema: listed, planned: refinedBlock}.scenario("a provider refines an unknown", planned(``, `b { v = unknown("a") }`, create)),
	echo{schema: listed, applied: noBlock}.scenario("Delete may not leave an object", step{State: `{"b": []}`, Destroy: true, Want: fails("invalid result object after apply")}),
	echo{schema: listed, applied: &tfprotov5.DynamicValue{JSON: []byte("null")}}.scenario("not even the SDK may create nothing", then(``, fails("invalid result object after apply"))),
}
