package unbound

import (
	"fmt"
	"maps"
	"reflect"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/convert"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// HasConfig reports whether d has the SDK's own copy of the configuration, as it has during a diff.
func HasConfig[D Hook](d D) bool { return getConfigMap(d).IsValid() }

func getConfigMap(d any) reflect.Value {
	config := reflect.Indirect(reflect.ValueOf(d).Elem().FieldByName("config"))
	if !config.IsValid() {
		return config
	}
	return config.FieldByName("Config")
}

// Config converts the SDK's own copy of the configuration to resourceType. It returns
// cty.NilVal if resourceType is cty.NilType, or if a value does not have its type.
func Config[D Hook](d D, resourceType cty.Type) cty.Value {
	if resourceType == cty.NilType {
		return cty.NilVal
	}
	config, err := convert.Convert(toCty(getConfigMap(d), resourceType), resourceType)
	if err != nil {
		return cty.NilVal
	}
	return config
}

// toCty returns a value that can be converted to ty if source is valid for it.
func toCty(source reflect.Value, ty cty.Type) cty.Value {
	if source.Kind() == reflect.Interface {
		source = source.Elem()
	}
	switch {
	case !source.IsValid():
		return cty.NullVal(ty)
	case source.Kind() == reflect.String && source.String() == model.UnknownMarker:
		return cty.UnknownVal(ty)
	case source.Kind() == reflect.Map && ty.IsObjectType():
		fields := make(map[string]cty.Value)
		for name, fieldType := range ty.AttributeTypes() {
			fields[name] = toCty(source.MapIndex(reflect.ValueOf(name)), fieldType)
		}
		return cty.ObjectVal(fields)
	case source.Kind() == reflect.Map && ty.IsMapType():
		entries := make(map[string]cty.Value)
		for key, entry := range source.Seq2() {
			entries[key.String()] = toCty(entry, ty.ElementType())
		}
		return cty.ObjectVal(entries)
	case source.Kind() == reflect.Slice && ty.IsCollectionType():
		elements := make([]cty.Value, source.Len())
		for i := range elements {
			elements[i] = toCty(source.Index(i), ty.ElementType())
		}
		return cty.TupleVal(elements)
	}
	return cty.StringVal(fmt.Sprint(readPrimitive(source)))
}

// ResourceType returns the type of the resource of d. It is cty.NilType if the schema has a nested SchemaFunc.
func ResourceType[D Hook](d D) cty.Type {
	ty := getObjectType(getSchemaMap(d))
	if ty == cty.NilType || ty.HasAttribute("id") {
		return ty
	}
	fields := map[string]cty.Type{"id": cty.String}
	maps.Copy(fields, ty.AttributeTypes())
	return cty.Object(fields)
}

func getObjectType(fields reflect.Value) cty.Type {
	if fields.Kind() != reflect.Map {
		return cty.NilType
	}
	fieldTypes := make(map[string]cty.Type, fields.Len())
	for name, field := range fields.Seq2() {
		fieldTypes[name.String()] = getType(field.Elem())
		if fieldTypes[name.String()] == cty.NilType {
			return cty.NilType
		}
	}
	return cty.Object(fieldTypes)
}

func getType(s reflect.Value) cty.Type {
	valueType := schema.ValueType(s.FieldByName("Type").Int())
	switch valueType {
	case schema.TypeString:
		return cty.String
	case schema.TypeBool:
		return cty.Bool
	case schema.TypeInt, schema.TypeFloat:
		return cty.Number
	}
	elementType := cty.String
	switch elem := reflect.Indirect(s.FieldByName("Elem").Elem()); {
	case !elem.IsValid():
	case elem.Type() == reflect.TypeFor[schema.Schema]():
		elementType = getType(elem)
	case elem.Type() != reflect.TypeFor[schema.Resource](), valueType == schema.TypeMap:
	case elem.FieldByName("SchemaFunc").IsNil():
		elementType = getObjectType(elem.FieldByName("Schema"))
	default:
		return cty.NilType
	}
	switch {
	case elementType == cty.NilType:
		return cty.NilType
	case valueType == schema.TypeMap:
		return cty.Map(elementType)
	case valueType == schema.TypeSet:
		return cty.Set(elementType)
	}
	return cty.List(elementType)
}
