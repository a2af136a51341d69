package plantest_test

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// These builders keep each schema in a table down to a line or two.

type (
	fields     = map[string]*schema.Schema
	option     func(*schema.Schema)
	data       = *schema.ResourceData
	suppressor = schema.SchemaDiffSuppressFunc
)

func attr(ty schema.ValueType, elem any, options []option) *schema.Schema {
	s := &schema.Schema{Type: ty, Elem: elem, Optional: true}
	for _, apply := range options {
		apply(s)
	}
	return s
}

func text(o ...option) *schema.Schema    { return attr(schema.TypeString, nil, o) }
func integer(o ...option) *schema.Schema { return attr(schema.TypeInt, nil, o) }
func float(o ...option) *schema.Schema   { return attr(schema.TypeFloat, nil, o) }
func flag(o ...option) *schema.Schema    { return attr(schema.TypeBool, nil, o) }

func listOf(s *schema.Schema, o ...option) *schema.Schema { return attr(schema.TypeList, asElem(s), o) }
func setOf(s *schema.Schema, o ...option) *schema.Schema  { return attr(schema.TypeSet, asElem(s), o) }
func mapOf(s *schema.Schema, o ...option) *schema.Schema  { return attr(schema.TypeMap, asElem(s), o) }

func asElem(s *schema.Schema) *schema.Schema {
	s.Optional = false
	return s
}

func blocks(f fields, o ...option) *schema.Schema   { return attr(schema.TypeList, resourceOf(f), o) }
func blockSet(f fields, o ...option) *schema.Schema { return attr(schema.TypeSet, resourceOf(f), o) }
func resourceOf(f fields) *schema.Resource          { return &schema.Resource{Schema: f} }

func providerOf(r *schema.Resource) *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": r}}
}

func required(s *schema.Schema)   { s.Required, s.Optional = true, false }
func computed(s *schema.Schema)   { s.Computed = true }
func readOnly(s *schema.Schema)   { s.Computed, s.Optional = true, false }
func forceNew(s *schema.Schema)   { s.ForceNew = true }
func sensitive(s *schema.Schema)  { s.Sensitive = true }
func writeOnly(s *schema.Schema)  { s.WriteOnly = true }
func single(s *schema.Schema)     { s.MaxItems = 1 }
func asAttr(s *schema.Schema)     { s.ConfigMode = schema.SchemaConfigModeAttr }
func onRefresh(s *schema.Schema)  { s.DiffSuppressOnRefresh = true }
func deprecated(s *schema.Schema) { s.Deprecated = "Use another." }

func byDefault(v any) option             { return func(s *schema.Schema) { s.Default = v } }
func suppress(f suppressor) option       { return func(s *schema.Schema) { s.DiffSuppressFunc = f } }
func hash(f schema.SchemaSetFunc) option { return func(s *schema.Schema) { s.Set = f } }
func atLeast(n int) option               { return func(s *schema.Schema) { s.MinItems = n } }
func conflicts(keys ...string) option    { return func(s *schema.Schema) { s.ConflictsWith = keys } }
func exactlyOne(keys ...string) option   { return func(s *schema.Schema) { s.ExactlyOneOf = keys } }
func needs(keys ...string) option        { return func(s *schema.Schema) { s.RequiredWith = keys } }
func when(f func(o, n string) bool) option {
	return suppress(func(_, o, n string, _ data) bool { return f(o, n) })
}
func stateFunc(f func(string) string) option {
	return func(s *schema.Schema) { s.StateFunc = func(v any) string { return f(v.(string)) } }
}

func valid(f func(any, string) ([]string, []error)) option {
	return func(s *schema.Schema) { s.ValidateFunc = f }
}

var (
	foldCase = when(strings.EqualFold)
	always   = when(func(_, _ string) bool { return true })
	ifUnset  = when(func(_, n string) bool { return n == "" })
	ifNew    = when(func(o, _ string) bool { return o == "" })
)
