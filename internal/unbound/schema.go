package unbound

import (
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Hook is the argument of a suppressor, a CustomizeDiffFunc or a CRUD function.
type Hook interface {
	*schema.ResourceData | *schema.ResourceDiff
}

// SuppressorResolver returns a suppressor that can be called, given the code pointer of one.
type SuppressorResolver func(code uintptr) schema.SchemaDiffSuppressFunc

// Attribute returns a copy of the schema of the top-level attribute name, of
// type ty. It holds the types, the flags and the Default. Functions cannot be
// called by reflection, so the copy has a stub for each, and knows only the
// types inside a nested SchemaFunc. Where a default cannot be read, DefaultValue fails.
func Attribute[D Hook](d D, name string, ty cty.Type, resolve SuppressorResolver) *schema.Schema {
	return copier(resolve).field(getSchemaMap(d), name, ty)
}

// HasAttribute reports whether the schema of d declares the top-level attribute name.
func HasAttribute[D Hook](d D, name string) bool {
	fields := getSchemaMap(d)
	return fields.Kind() == reflect.Map && fields.MapIndex(reflect.ValueOf(name)).IsValid()
}

// Address tells one schema map from another, for as long as both are in use. It is 0 if it cannot be read.
func Address[D Hook](d D) uintptr {
	if source := getSchemaMap(d); source.Kind() == reflect.Map {
		return source.Pointer()
	}
	return 0
}

func getSchemaMap(d any) reflect.Value { return reflect.ValueOf(d).Elem().FieldByName("schema") }

// fieldIndexes saves looking a field of schema.Schema up by name for each attribute.
var fieldIndexes = sync.OnceValue(func() map[string]int {
	byName := make(map[string]int)
	for field := range reflect.TypeFor[schema.Schema]().Fields() {
		byName[field.Name] = field.Index[0]
	}
	return byName
})

type copier SuppressorResolver

func (c copier) field(fields reflect.Value, name string, ty cty.Type) *schema.Schema {
	var source reflect.Value
	if fields.Kind() == reflect.Map {
		source = reflect.Indirect(fields.MapIndex(reflect.ValueOf(name)))
	}
	return c.schema(source, ty)
}

// schema takes the structure from ty, so that it is whole even with no source.
func (c copier) schema(source reflect.Value, ty cty.Type) *schema.Schema {
	s := &schema.Schema{Type: toValueType(ty), Optional: true, DefaultFunc: failDefault}
	var elem reflect.Value
	if source.IsValid() {
		c.copyFlags(s, source)
		elem = reflect.Indirect(source.Field(fieldIndexes()["Elem"]).Elem())
	}
	switch {
	case !ty.IsCollectionType():
	case ty.ElementType().IsObjectType():
		s.Elem = c.block(elem, ty.ElementType())
	case elem.IsValid() && elem.Type() == reflect.TypeFor[schema.Schema]():
		s.Elem = c.schema(elem, ty.ElementType())
	default:
		s.Elem = c.schema(reflect.Value{}, ty.ElementType())
	}
	return s
}

func (c copier) block(source reflect.Value, ty cty.Type) *schema.Resource {
	var sourceFields reflect.Value
	if source.IsValid() && source.FieldByName("SchemaFunc").IsNil() {
		sourceFields = source.FieldByName("Schema")
	}
	fields := make(map[string]*schema.Schema)
	for name, fieldType := range ty.AttributeTypes() {
		fields[name] = c.field(sourceFields, name, fieldType)
	}
	if !sourceFields.IsValid() {
		return &schema.Resource{SchemaFunc: func() map[string]*schema.Schema { return fields }}
	}
	return &schema.Resource{Schema: fields}
}

func (c copier) copyFlags(s *schema.Schema, source reflect.Value) {
	index := fieldIndexes()
	s.Type = schema.ValueType(source.Field(index["Type"]).Int())
	s.ConfigMode = schema.SchemaConfigMode(source.Field(index["ConfigMode"]).Int())
	s.Optional = source.Field(index["Optional"]).Bool()
	s.Required = source.Field(index["Required"]).Bool()
	s.Computed = source.Field(index["Computed"]).Bool()
	s.ForceNew = source.Field(index["ForceNew"]).Bool()
	s.WriteOnly = source.Field(index["WriteOnly"]).Bool()
	s.Sensitive = source.Field(index["Sensitive"]).Bool()
	s.MaxItems = int(source.Field(index["MaxItems"]).Int())
	s.Default = readPrimitive(source.Field(index["Default"]).Elem())
	if source.Field(index["DefaultFunc"]).IsNil() {
		s.DefaultFunc = nil
	}
	if !source.Field(index["StateFunc"]).IsNil() {
		s.StateFunc = func(v any) string { return fmt.Sprint(v) }
	}
	if !source.Field(index["Set"]).IsNil() {
		s.Set = func(any) int { return 0 }
	}
	if code := source.Field(index["DiffSuppressFunc"]).Pointer(); code != 0 {
		s.DiffSuppressFunc = c(code)
	}
}

func readPrimitive(v reflect.Value) any {
	switch {
	case v.Kind() == reflect.String:
		return v.String()
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.CanInt():
		return v.Int()
	case v.CanFloat():
		return v.Float()
	}
	return nil
}

func toValueType(ty cty.Type) schema.ValueType {
	switch {
	case ty == cty.String:
		return schema.TypeString
	case ty == cty.Bool:
		return schema.TypeBool
	case ty == cty.Number: // it may be a float, but every rule that takes one takes an int too
		return schema.TypeInt
	case ty.IsSetType():
		return schema.TypeSet
	case ty.IsMapType():
		return schema.TypeMap
	}
	return schema.TypeList
}

func failDefault() (any, error) {
	return nil, errors.New("a DefaultFunc or nested SchemaFunc cannot be read from inside a plan")
}
