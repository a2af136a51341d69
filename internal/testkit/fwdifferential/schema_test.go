package fwdifferential

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// The kinds of field.
const (
	kindString     = "string"
	kindNumber     = "number"
	kindStrings    = "list of strings"
	kindLabels     = "map of strings"
	kindDynamic    = "dynamic"
	kindDataSource = "datasource object"
	kindObject     = "object"
	kindList       = "list"
	kindSet        = "set"
	kindMap        = "map"
)

// The modes of a field.
const (
	modeRequired         = "required"
	modeOptional         = "optional"
	modeComputed         = "computed"
	modeOptionalComputed = "optional and computed"
	modeDefault          = "default"
	modeWriteOnly        = "write-only"
	modeBlock            = "block"
)

// siblingName is the required string in each object, which custom modifiers read.
const siblingName = "name"

// field describes one attribute or block.
type field struct {
	name, kind, mode string
	modifiers        []string
	fields           []field
}

func choose[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// generateFields returns the fields of one object. parent is the zero field for the resource.
func generateFields(random *rand.Rand, depth int, parent field) []field {
	fields := []field{{name: siblingName, kind: kindString, mode: modeRequired}}
	if parent.mode == modeComputed {
		fields[0].mode = modeComputed
	}
	for i := range 1 + random.IntN(4-depth) {
		f := field{
			name: fmt.Sprint(choose(random, "a", "z"), i), // before and after siblingName, which affects the order in a set
			kind: choose(random, kindString, kindString, kindString, kindNumber, kindStrings, kindLabels),
			mode: choose(random, modeRequired, modeOptional, modeOptional, modeComputed, modeOptionalComputed, modeDefault),
		}
		if depth < 2 && random.IntN(3+2*depth) == 0 {
			f.kind = choose(random, kindObject, kindList, kindSet, kindMap)
		}
		canBeBlock := depth == 0 || parent.mode == modeBlock
		switch {
		case parent.mode == modeComputed:
			f.mode = modeComputed
		case depth == 0 && random.IntN(12) == 0:
			f = choose(random, field{f.name, kindDynamic, modeOptional, nil, nil}, field{f.name, kindDataSource, modeComputed, nil, nil}, field{f.name, kindString, modeWriteOnly, nil, nil})
		case f.isNested() && f.kind != kindMap && canBeBlock && random.IntN(3) == 0:
			f.mode = modeBlock
		case f.mode == modeDefault && (f.isNested() || f.kind == kindLabels):
			f.mode = modeOptionalComputed
		}
		f.modifiers = generateModifiers(random, f, depth)
		if f.isNested() {
			f.fields = generateFields(random, depth+1, f)
		}
		fields = append(fields, f)
	}
	return fields
}

func (f field) isNested() bool {
	return f.kind == kindObject || f.kind == kindList || f.kind == kindSet || f.kind == kindMap
}

func (f field) isComputed() bool {
	return f.mode == modeComputed || f.mode == modeOptionalComputed || f.mode == modeDefault
}

func generateModifiers(random *rand.Rand, f field, depth int) (names []string) {
	if f.isComputed() && f.mode != modeDefault && depth == 0 {
		names = append(names, choose(random, "", "", "", "useStateWhileDeclaredEqual"))
	}
	if f.isComputed() && f.mode != modeDefault {
		names = append(names, choose(random, "", "", "useState", "useState", "useStateWhileSiblingEqual", "copySibling", "unknownAfterDrift"))
	}
	if f.mode == modeRequired || f.mode == modeOptional {
		names = append(names, choose(random, "", "", "", "foldCase"))
	}
	return append(names, choose(random, "", "", "", "", "", "", "replace", "replaceIfConfigured", "replaceIfSibling"))
}

// selectModifiers returns those of names that exist for one type.
func selectModifiers[T any](names []string, available map[string]T) (selected []T) {
	for _, name := range names {
		if modifier, ok := available[name]; ok {
			selected = append(selected, modifier)
		}
	}
	return selected
}

type stringModifier func(context.Context, planmodifier.StringRequest, *planmodifier.StringResponse)

func (stringModifier) Description(context.Context) string         { return "" }
func (stringModifier) MarkdownDescription(context.Context) string { return "" }
func (f stringModifier) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	f(ctx, req, resp)
}

func readSiblings(ctx context.Context, req planmodifier.StringRequest) (planned, prior types.String) {
	at := req.Path.ParentPath().AtName(siblingName)
	req.Plan.GetAttribute(ctx, at, &planned)
	req.State.GetAttribute(ctx, at, &prior)
	return planned, prior
}

// stockDescription must not make a conditional modifier unconditional.
var stockDescription = stringplanmodifier.RequiresReplace().Description(context.Background())

var stringModifiers = map[string]planmodifier.String{
	"useState":            stringplanmodifier.UseStateForUnknown(),
	"replace":             stringplanmodifier.RequiresReplace(),
	"replaceIfConfigured": stringplanmodifier.RequiresReplaceIfConfigured(),
	"replaceIfSibling": stringplanmodifier.RequiresReplaceIf(func(ctx context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		planned, _ := readSiblings(ctx, req)
		resp.RequiresReplace = planned.ValueString() != "a"
	}, stockDescription, stockDescription),
	"useStateWhileSiblingEqual": stringModifier(func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if planned, prior := readSiblings(ctx, req); req.ConfigValue.IsNull() && !req.StateValue.IsNull() && planned.Equal(prior) {
			resp.PlanValue = req.StateValue
		}
	}),
	"useStateWhileDeclaredEqual": stringModifier(func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		var planned, prior types.String // both stay null unless the declared attribute is a string
		req.Plan.GetAttribute(ctx, path.Root(declaredName), &planned)
		req.State.GetAttribute(ctx, path.Root(declaredName), &prior)
		if req.ConfigValue.IsNull() && !req.StateValue.IsNull() && planned.Equal(prior) {
			resp.PlanValue = req.StateValue
		}
	}),
	"copySibling": stringModifier(func(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if req.ConfigValue.IsNull() {
			req.Plan.GetAttribute(ctx, path.Root(siblingName), &resp.PlanValue)
		}
	}),
	// It forces an update after drift.
	"unknownAfterDrift": stringModifier(func(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if req.ConfigValue.IsNull() && req.StateValue.ValueString() == driftedValue {
			resp.PlanValue = types.StringUnknown()
		}
	}),
	"foldCase": stringModifier(func(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if configured := req.ConfigValue.ValueString(); configured != "" && strings.EqualFold(configured, req.StateValue.ValueString()) {
			resp.PlanValue = req.StateValue
		}
	}),
}

var (
	numberModifiers = map[string]planmodifier.Int64{
		"useState": int64planmodifier.UseStateForUnknown(), "replace": int64planmodifier.RequiresReplace(),
		"replaceIfSibling": int64planmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.Int64Request, resp *int64planmodifier.RequiresReplaceIfFuncResponse) {
			resp.RequiresReplace = req.PlanValue.ValueInt64() < req.StateValue.ValueInt64()
		}, stockDescription, stockDescription),
	}
	listModifiers = map[string]planmodifier.List{
		"useState": listplanmodifier.UseStateForUnknown(), "replace": listplanmodifier.RequiresReplace(), "replaceIfConfigured": listplanmodifier.RequiresReplaceIfConfigured(),
	}
	setModifiers    = map[string]planmodifier.Set{"useState": setplanmodifier.UseStateForUnknown(), "replace": setplanmodifier.RequiresReplace()}
	mapModifiers    = map[string]planmodifier.Map{"useState": mapplanmodifier.UseStateForUnknown(), "replace": mapplanmodifier.RequiresReplace()}
	objectModifiers = map[string]planmodifier.Object{"useState": objectplanmodifier.UseStateForUnknown(), "replace": objectplanmodifier.RequiresReplace()}
)

func buildObject(fields []field) schema.NestedBlockObject {
	object := schema.NestedBlockObject{Attributes: map[string]schema.Attribute{}, Blocks: map[string]schema.Block{}}
	for _, f := range fields {
		if f.mode == modeBlock {
			object.Blocks[f.name] = f.buildBlock()
		} else {
			object.Attributes[f.name] = f.buildAttribute()
		}
	}
	return object
}

func (f field) buildBlock() schema.Block {
	object := buildObject(f.fields)
	switch f.kind {
	case kindList:
		return schema.ListNestedBlock{NestedObject: object, PlanModifiers: selectModifiers(f.modifiers, listModifiers)}
	case kindSet:
		return schema.SetNestedBlock{NestedObject: object, PlanModifiers: selectModifiers(f.modifiers, setModifiers)}
	}
	return schema.SingleNestedBlock{Attributes: object.Attributes, Blocks: object.Blocks, PlanModifiers: selectModifiers(f.modifiers, objectModifiers)}
}

func (f field) buildAttribute() schema.Attribute {
	required, computed, hasDefault := f.mode == modeRequired, f.isComputed(), f.mode == modeDefault
	optional := !required && f.mode != modeComputed
	object := schema.NestedAttributeObject{Attributes: buildObject(f.fields).Attributes}
	switch f.kind {
	case kindString:
		a := schema.StringAttribute{Required: required, Optional: optional, Computed: computed, WriteOnly: f.mode == modeWriteOnly, PlanModifiers: selectModifiers(f.modifiers, stringModifiers)}
		if hasDefault {
			a.Default = stringdefault.StaticString("a")
		}
		return a
	case kindNumber:
		a := schema.Int64Attribute{Required: required, Optional: optional, Computed: computed, PlanModifiers: selectModifiers(f.modifiers, numberModifiers)}
		if hasDefault {
			a.Default = int64default.StaticInt64(1)
		}
		return a
	case kindStrings:
		a := schema.ListAttribute{ElementType: types.StringType, Required: required, Optional: optional, Computed: computed, PlanModifiers: selectModifiers(f.modifiers, listModifiers)}
		if hasDefault {
			a.Default = listdefault.StaticValue(types.ListValueMust(types.StringType, []attr.Value{}))
		}
		return a
	case kindLabels:
		return schema.MapAttribute{ElementType: types.StringType, Required: required, Optional: optional, Computed: computed, PlanModifiers: selectModifiers(f.modifiers, mapModifiers)}
	case kindDynamic:
		return schema.DynamicAttribute{Optional: true}
	case kindDataSource:
		return datasourceschema.SingleNestedAttribute{Computed: true, Attributes: map[string]datasourceschema.Attribute{siblingName: datasourceschema.StringAttribute{Computed: true}}}
	case kindList:
		return schema.ListNestedAttribute{NestedObject: object, Required: required, Optional: optional, Computed: computed, PlanModifiers: selectModifiers(f.modifiers, listModifiers)}
	case kindSet:
		return schema.SetNestedAttribute{NestedObject: object, Required: required, Optional: optional, Computed: computed, PlanModifiers: selectModifiers(f.modifiers, setModifiers)}
	case kindMap:
		return schema.MapNestedAttribute{NestedObject: object, Required: required, Optional: optional, Computed: computed, PlanModifiers: selectModifiers(f.modifiers, mapModifiers)}
	}
	return schema.SingleNestedAttribute{Attributes: object.Attributes, Required: required, Optional: optional, Computed: computed, PlanModifiers: selectModifiers(f.modifiers, objectModifiers)}
}

// containsRepairable reports whether fields has what a repair needs: an Optional and
// Computed nested attribute, or a set with a default or with a nested field.
func containsRepairable(fields []field, isInSet bool) bool {
	for _, f := range fields {
		switch {
		case isInSet && f.mode == modeDefault, isInSet && f.isNested(), f.isNested() && f.mode == modeOptionalComputed:
			return true
		case containsRepairable(f.fields, isInSet || f.kind == kindSet):
			return true
		}
	}
	return false
}

// containsForcedChange reports whether a modifier can change a field of an object that has a replacing modifier.
func containsForcedChange(fields []field, isInReplacing bool) bool {
	return slices.ContainsFunc(fields, func(f field) bool {
		canForce := slices.Contains(f.modifiers, "copySibling") || slices.Contains(f.modifiers, "unknownAfterDrift")
		if isInReplacing && canForce {
			return true
		}
		isReplacing := slices.Contains(f.modifiers, "replace") || slices.Contains(f.modifiers, "replaceIfConfigured")
		return containsForcedChange(f.fields, isInReplacing || isReplacing)
	})
}

func formatFields(fields []field, indent string) (formatted string) {
	for _, f := range fields {
		formatted += fmt.Sprintf("%s%s: %s, %s %v\n%s", indent, f.name, f.kind, f.mode, strings.Fields(strings.Join(f.modifiers, " ")), formatFields(f.fields, indent+"  "))
	}
	return formatted
}
