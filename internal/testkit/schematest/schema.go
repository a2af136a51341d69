// Package schematest builds schemas in a line each and plays table rows through
// plantest. Only tests import it.
package schematest

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// Fields is the schema of a resource or a block.
type Fields = map[string]*schema.Schema

// Option changes a schema, which starts as Optional.
type Option func(*schema.Schema)

// The flags of a schema.
var (
	Computed     Option = func(s *schema.Schema) { s.Computed = true }
	ComputedOnly Option = func(s *schema.Schema) { s.Computed, s.Optional = true, false }
	Required     Option = func(s *schema.Schema) { s.Required, s.Optional = true, false }
	ForceNew     Option = func(s *schema.Schema) { s.ForceNew = true }
	WriteOnly    Option = func(s *schema.Schema) { s.WriteOnly = true }
	Sensitive    Option = func(s *schema.Schema) { s.Sensitive = true }
	Single       Option = func(s *schema.Schema) { s.MaxItems = 1 }
	AsAttribute  Option = func(s *schema.Schema) { s.ConfigMode = schema.SchemaConfigModeAttr }
	// AsSet turns a list into a set.
	AsSet Option = func(s *schema.Schema) { s.Type = schema.TypeSet }
	// Lazy moves the fields of a block into a SchemaFunc that shares them.
	Lazy Option = func(s *schema.Schema) {
		fields := s.Elem.(*schema.Resource).Schema
		s.Elem = &schema.Resource{SchemaFunc: func() Fields { return fields }}
	}
)

// Default sets the schema's Default.
func Default[T any](value T) Option { return func(s *schema.Schema) { s.Default = value } }

// DefaultFunc sets a DefaultFunc that returns value.
func DefaultFunc[T any](value T) Option {
	return func(s *schema.Schema) { s.DefaultFunc = func() (any, error) { return value, nil } }
}

// Suppress sets the schema's DiffSuppressFunc.
func Suppress(f schema.SchemaDiffSuppressFunc) Option {
	return func(s *schema.Schema) { s.DiffSuppressFunc = f }
}

// String returns a TypeString.
func String(options ...Option) *schema.Schema { return build(schema.TypeString, nil, options) }

// Int returns a TypeInt.
func Int(options ...Option) *schema.Schema { return build(schema.TypeInt, nil, options) }

// Float returns a TypeFloat.
func Float(options ...Option) *schema.Schema { return build(schema.TypeFloat, nil, options) }

// Bool returns a TypeBool.
func Bool(options ...Option) *schema.Schema { return build(schema.TypeBool, nil, options) }

// Strings returns a list of strings.
func Strings(options ...Option) *schema.Schema { return List(String(), options...) }

// List returns a list of elem.
func List(elem *schema.Schema, options ...Option) *schema.Schema {
	elem.Optional = false
	return build(schema.TypeList, elem, options)
}

// Map returns a map of strings.
func Map(options ...Option) *schema.Schema {
	return build(schema.TypeMap, &schema.Schema{Type: schema.TypeString}, options)
}

// Blocks returns a list of blocks.
func Blocks(fields Fields, options ...Option) *schema.Schema {
	return build(schema.TypeList, &schema.Resource{Schema: fields}, options)
}

func build(ty schema.ValueType, elem any, options []Option) *schema.Schema {
	s := &schema.Schema{Type: ty, Optional: true, Elem: elem}
	for _, option := range options {
		option(s)
	}
	return s
}
