package combined

import (
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
)

// schemaWriter builds a framework schema, and the same as text.
type schemaWriter struct {
	blocks bool
	source strings.Builder
}

func frameworkSchema(fields []*Field, blocks bool) (schema.Schema, string) {
	w := &schemaWriter{blocks: blocks}
	object := w.object(fields, "")
	object.Attributes["id"] = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	return schema.Schema{Attributes: object.Attributes, Blocks: object.Blocks}, w.source.String()
}

func (w *schemaWriter) object(fields []*Field, indent string) schema.NestedBlockObject {
	object := schema.NestedBlockObject{Attributes: map[string]schema.Attribute{}, Blocks: map[string]schema.Block{}}
	for _, f := range fields {
		m, names := modifiersOf(f)
		fmt.Fprintf(&w.source, "%s%q: %s %s, %s, default %v, %v\n", indent, f.Name, f.Type, f.Elem, modeNames[f.Mode], f.Default, names)
		if f.Elem != Block {
			object.Attributes[f.Name] = frameworkAttribute(f, m, indent == "")
			continue
		}
		inner := w.object(f.Fields, indent+"  ")
		nested := schema.NestedAttributeObject{Attributes: inner.Attributes}
		switch {
		case w.blocks && f.Type == List:
			object.Blocks[f.Name] = schema.ListNestedBlock{NestedObject: inner, PlanModifiers: each[planmodifier.List](m)}
		case w.blocks:
			object.Blocks[f.Name] = schema.SetNestedBlock{NestedObject: inner, PlanModifiers: each[planmodifier.Set](m)}
		case f.Type == List:
			object.Attributes[f.Name] = schema.ListNestedAttribute{Optional: true, NestedObject: nested, PlanModifiers: each[planmodifier.List](m)}
		default:
			object.Attributes[f.Name] = schema.SetNestedAttribute{Optional: true, NestedObject: nested, PlanModifiers: each[planmodifier.Set](m)}
		}
	}
	return object
}

func each[T any](modifiers []fwequiv.Modifier) (typed []T) {
	for _, m := range modifiers {
		typed = append(typed, any(m).(T))
	}
	return typed
}

// computedOnFramework is true for every default, and for half of the server's defaults.
func (f *Field) computedOnFramework() bool {
	return f.Mode != Required && f.Mode != Optional && (f.Mode != ServerDefault || f.Explicit)
}

func frameworkAttribute(f *Field, m []fwequiv.Modifier, top bool) schema.Attribute {
	required := f.Mode == Required
	optional := !required && f.Mode != Computed
	computed := f.computedOnFramework()
	elem := map[Type]attr.Type{String: types.StringType, Int: types.Int64Type}[f.Elem]
	switch f.Type {
	case String:
		a := schema.StringAttribute{Required: required, Optional: optional, Computed: computed, PlanModifiers: each[planmodifier.String](m)}
		if f.Mode == SchemaDefault {
			a.Default = stringdefault.StaticString(f.Default.(string))
		}
		if f.ForceNew && top { // there the framework's own is the same as ours, which is last
			a.PlanModifiers[len(m)-1] = stringplanmodifier.RequiresReplace()
		}
		return a
	case Int:
		a := schema.Int64Attribute{Required: required, Optional: optional, Computed: computed, PlanModifiers: each[planmodifier.Int64](m)}
		if f.Mode == SchemaDefault {
			a.Default = int64default.StaticInt64(int64(f.Default.(int)))
		}
		return a
	case Bool:
		a := schema.BoolAttribute{Required: required, Optional: optional, Computed: computed, PlanModifiers: each[planmodifier.Bool](m)}
		if f.Mode == SchemaDefault {
			a.Default = booldefault.StaticBool(f.Default.(bool))
		}
		return a
	case Map:
		return schema.MapAttribute{ElementType: elem, Optional: true, Computed: computed, PlanModifiers: each[planmodifier.Map](m)}
	case List:
		return schema.ListAttribute{ElementType: elem, Optional: true, Computed: computed, PlanModifiers: each[planmodifier.List](m)}
	}
	return schema.SetAttribute{ElementType: elem, Optional: true, Computed: computed, PlanModifiers: each[planmodifier.Set](m)}
}

func modifiersOf(f *Field) (modifiers []fwequiv.Modifier, names []string) {
	add := func(wanted bool, name string, m func() fwequiv.Modifier) {
		if wanted {
			modifiers, names = append(modifiers, m()), append(names, name)
		}
	}
	type modifier = fwequiv.Modifier
	add(f.Form == Reference, "Matching", func() modifier { return fwequiv.Matching(equiv.NameOrPath) })
	add(f.Form != Reference && f.Form != Exact, formNames[f.Form], func() modifier { return fwequiv.By(equivForms[f.Form]) })
	add(f.Unordered, "IgnoreOrder", func() modifier { return fwequiv.IgnoreOrder(modifier{}) })
	add(f.Keyed && !f.needsPairBy(), "Key", func() modifier { return fwequiv.Key(f.key().Name) })
	add(f.Extra && f.Type == Map, "IgnoreKeyPrefixes", func() modifier { return fwequiv.IgnoreKeyPrefixes(serverPrefix) })
	add(f.Extra && f.Type != Map, "IgnoreExtra", func() modifier { return fwequiv.IgnoreExtra(isServers) })
	add(f.Mode == OptionalComputed && f.Explicit, "OmittedKeeps", fwequiv.OmittedKeeps)
	add(f.Mode == ServerDefault, fmt.Sprint("OmittedIs, Computed: ", f.Explicit), func() modifier {
		switch value := f.Default.(type) {
		case string:
			return fwequiv.OmittedIs(value)
		case int:
			return fwequiv.OmittedIs(value)
		}
		return fwequiv.OmittedIs(f.Default.(bool))
	})
	add(f.ForceNew, "RequiresReplace", func() modifier { return fwequiv.RequiresReplace(modifier{}) })
	return modifiers, names
}
