package rule_test

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	fw "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// field describes an attribute or a list of blocks, for both SDKs. It is Optional unless it is an output.
type field struct {
	kind     sdk.ValueType
	computed bool // and Optional
	output   bool // only Computed
	folded   bool // case does not count
	replaces bool
	fallback string // its Default
	omitted  string // its OmittedIs
	block    fields
}

type fields map[string]field

// usedBy leaves out what a case does not name, which makes it several times faster.
func (fs fields) usedBy(text string) fields {
	used := fields{}
	for name, f := range fs {
		if strings.Contains(text, name) {
			used[name] = f
		}
	}
	return used
}

func onSDK(fs fields, meta any, rules []rule.Rule) plantest.Case {
	r := &sdk.Resource{
		Schema:        sdkFields(fs),
		CreateContext: func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics { d.SetId("1"); return nil },
		ReadContext:   sdk.NoopContext, UpdateContext: sdk.NoopContext, DeleteContext: sdk.NoopContext,
	}
	return plantest.Case{Provider: &sdk.Provider{
		ResourcesMap:         map[string]*sdk.Resource{"test_resource": customizediff.Attach(r, rules...)},
		ConfigureContextFunc: func(context.Context, *sdk.ResourceData) (any, diag.Diagnostics) { return meta, nil },
	}}
}

func sdkFields(fs fields) map[string]*sdk.Schema {
	built := map[string]*sdk.Schema{}
	for name, f := range fs {
		s := &sdk.Schema{Type: f.kind, Optional: !f.output, Computed: f.computed || f.output, ForceNew: f.replaces}
		switch {
		case f.block != nil:
			s.Elem = &sdk.Resource{Schema: sdkFields(f.block)}
		case f.kind == sdk.TypeList || f.kind == sdk.TypeMap:
			s.Elem = &sdk.Schema{Type: sdk.TypeString}
		case f.folded:
			s.DiffSuppressFunc = diffsuppress.FoldCase
		case f.omitted != "":
			s.DiffSuppressFunc = diffsuppress.OmittedIs(f.omitted)
		case f.fallback != "":
			s.Default = f.fallback
		}
		built[name] = s
	}
	return built
}

func onFramework(fs fields, meta any, rules []rule.Rule) plantest.Case {
	object := frameworkFields(fs)
	object.Attributes["id"] = fw.StringAttribute{Computed: true}
	r := fwtest.Stub(fw.Schema{Attributes: object.Attributes, Blocks: object.Blocks})
	return plantest.Case{Server6: fwtest.Server(func() resource.Resource { return fwequiv.Attach(r, rules...) }, fwtest.ProviderData(meta))}
}

func frameworkFields(fs fields) fw.NestedBlockObject {
	built := fw.NestedBlockObject{Attributes: map[string]fw.Attribute{}, Blocks: map[string]fw.Block{}}
	for name, f := range fs {
		switch {
		case f.block != nil:
			built.Blocks[name] = fw.ListNestedBlock{NestedObject: frameworkFields(f.block)}
		case f.kind == sdk.TypeInt:
			built.Attributes[name] = fw.Int64Attribute{Optional: true}
		case f.kind == sdk.TypeBool:
			built.Attributes[name] = fw.BoolAttribute{Optional: true}
		case f.kind == sdk.TypeList:
			built.Attributes[name] = fw.ListAttribute{Optional: true, ElementType: types.StringType}
		case f.kind == sdk.TypeMap:
			built.Attributes[name] = fw.MapAttribute{Optional: !f.output, Computed: f.output, ElementType: types.StringType}
		default:
			built.Attributes[name] = frameworkString(f)
		}
	}
	return built
}

func frameworkString(f field) fw.Attribute {
	a := fw.StringAttribute{Optional: !f.output, Computed: f.computed || f.output || f.fallback != ""}
	switch {
	case f.folded:
		a.PlanModifiers = []planmodifier.String{fwequiv.By(equiv.FoldCase)}
	case f.omitted != "":
		a.PlanModifiers = []planmodifier.String{fwequiv.OmittedIs(f.omitted)}
	case f.replaces:
		a.PlanModifiers = []planmodifier.String{stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace()}
	case f.fallback != "":
		a.Default = stringdefault.StaticString(f.fallback)
	}
	return a
}
