package fw

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

// schemaRewriter builds the schema that the framework serves. It runs for every
// resource when a provider starts, so it avoids compiling the rules.
type schemaRewriter struct {
	*attached
	ctx     context.Context
	source  schema.Schema
	binding *binding // nil until it is needed
}

// rewrite returns s itself if it has no declaration, and otherwise a copy with guards.
func (w *schemaRewriter) rewrite(s schema.Schema) schema.Schema {
	if len(w.rules) == 0 && !containsHelper(s) {
		return s
	}
	w.source = s
	s.Attributes, s.Blocks = rewriteEach(s.Attributes, w.rewriteTopLevel), rewriteEach(s.Blocks, w.rewriteTopLevel)
	if !addSentinel(s.Attributes, w.attached) {
		addSentinel(s.Blocks, w.attached)
	}
	return s
}

func (w *schemaRewriter) rewriteTopLevel(name string, definition any) any {
	hasHelper := containsHelper(definition)
	if !hasHelper && len(w.rules) == 0 {
		return definition
	}
	return copyDefinition(definition, false, func(v reflect.Value, isInSet bool) {
		switch modifiers := getFieldOfValue(v, "PlanModifiers"); {
		case !modifiers.IsValid() || modifiers.Len() == 0:
		case hasHelper && hasChildren(definition): // always deferred
			modifiers.SetZero()
		default:
			guards := reflect.MakeSlice(modifiers.Type(), modifiers.Len(), modifiers.Len())
			for i := range modifiers.Len() {
				guards.Index(i).Set(reflect.ValueOf(guard{Describer: modifiers.Index(i).Interface().(planmodifier.Describer), attached: w.attached}))
			}
			modifiers.Set(guards)
		}
		// In a set the framework writes defaults over configured values, and then rejects the duplicates.
		if value := getFieldOfValue(v, "Default"); isInSet && value.IsValid() && !value.IsNil() && w.isAlwaysDeferred(name) {
			value.SetZero()
		}
	})
}

func (w *schemaRewriter) isAlwaysDeferred(name string) bool {
	if w.binding == nil {
		w.binding = newBinding(w.ctx, w.source, true, w.rules)
	}
	return getOrigin(w.binding.root.Fields[w.binding.root.FieldIndex(name)]).isAlwaysDeferred
}

// addSentinel appends the sentinel to one of definitions, and reports whether any accepts a plan modifier.
func addSentinel[T any](definitions map[string]T, r *attached) bool {
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		if !getField(definitions[name], "PlanModifiers").IsValid() {
			continue
		}
		added := reflect.ValueOf(guard{sentinel{}, r})
		definitions[name] = copyStruct(definitions[name], func(v reflect.Value) {
			modifiers := getFieldOfValue(v, "PlanModifiers")
			modifiers.Set(reflect.Append(modifiers.Slice3(0, modifiers.Len(), modifiers.Len()), added))
		}).(T)
		return true
	}
	return false
}

// rewriteEach always returns a new map, whose address identifies the served schema.
func rewriteEach[T any](definitions map[string]T, rewrite func(name string, definition any) any) map[string]T {
	rewritten := make(map[string]T, len(definitions))
	for name, definition := range definitions {
		rewritten[name] = rewrite(name, definition).(T)
	}
	return rewritten
}

// copyDefinition returns a deep copy of an attribute, block or nested object. It calls edit on each struct in it.
func copyDefinition(definition any, isInSet bool, edit func(v reflect.Value, isInSet bool)) any {
	modifiers := getField(definition, "PlanModifiers")
	if !modifiers.IsValid() { // a type of datasource/schema
		return definition
	}
	if modifiers.Len() == 0 && !isInSet && !hasChildren(definition) {
		return definition
	}
	return copyStruct(definition, func(v reflect.Value) {
		edit(v, isInSet)
		copyChild := func(_ string, child any) any { return copyDefinition(child, isInSet, edit) }
		if object := getFieldOfValue(v, "NestedObject"); object.IsValid() {
			isSet := modifiers.Type().Elem() == reflect.TypeFor[planmodifier.Set]()
			object.Set(reflect.ValueOf(copyDefinition(object.Interface(), isInSet || isSet, edit)))
		}
		if attributes := getFieldOfValue(v, "Attributes"); attributes.IsValid() {
			attributes.Set(reflect.ValueOf(rewriteEach(attributes.Interface().(map[string]schema.Attribute), copyChild)))
		}
		if blocks := getFieldOfValue(v, "Blocks"); blocks.IsValid() {
			blocks.Set(reflect.ValueOf(rewriteEach(blocks.Interface().(map[string]schema.Block), copyChild)))
		}
	})
}

func hasChildren(definition any) bool {
	return getField(definition, "NestedObject").IsValid() || getField(definition, "Attributes").IsValid()
}

// copyStruct returns an edited copy of a struct, or of the struct behind a pointer.
func copyStruct(original any, edit func(reflect.Value)) any {
	v := reflect.ValueOf(original)
	copied := reflect.New(reflect.Indirect(v).Type())
	copied.Elem().Set(reflect.Indirect(v))
	edit(copied.Elem())
	if v.Kind() == reflect.Pointer {
		return copied.Interface()
	}
	return copied.Elem().Interface()
}

// containsHelper reports whether a schema, attribute, block or nested object has a modifier or type of package fwequiv.
func containsHelper(definition any) bool {
	if modifiers := getField(definition, "PlanModifiers"); modifiers.IsValid() {
		for i := range modifiers.Len() {
			if getHelper(modifiers.Index(i).Interface()) != nil {
				return true
			}
		}
	}
	if object := getField(definition, "NestedObject"); object.IsValid() {
		return containsHelper(object.Interface())
	}
	if !getField(definition, "Attributes").IsValid() {
		attribute, ok := definition.(schema.Attribute)
		return ok && containsHelperType(attribute.GetType())
	}
	return containsHelperInField[schema.Attribute](definition, "Attributes") || containsHelperInField[schema.Block](definition, "Blocks")
}

func containsHelperInField[T any](definition any, name string) bool {
	if field := getField(definition, name); field.IsValid() {
		children, _ := field.Interface().(map[string]T)
		for _, child := range children {
			if containsHelper(child) {
				return true
			}
		}
	}
	return false
}

func containsHelperType(t attr.Type) bool {
	switch t := t.(type) {
	case attr.TypeWithElementType:
		return containsHelperType(t.ElementType())
	case attr.TypeWithAttributeTypes:
		return slices.ContainsFunc(slices.Collect(maps.Values(t.AttributeTypes())), containsHelperType)
	}
	return getHelper(t) != nil
}
