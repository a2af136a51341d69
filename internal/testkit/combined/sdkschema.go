package combined

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// Each function here returns what it built, and the same as Go-like text.

var (
	sdkTypes = map[Type]schema.ValueType{
		String: schema.TypeString, Int: schema.TypeInt, Bool: schema.TypeBool,
		Map: schema.TypeMap, List: schema.TypeList, Set: schema.TypeSet,
	}
	modeNames = [...]string{
		Optional: "Optional", Required: "Required", OptionalComputed: "Optional, Computed",
		Computed: "Computed", SchemaDefault: "Optional", ServerDefault: "Optional",
	}
	equivForms = [...]equiv.Form{Exact: equiv.Exact, FoldCase: equiv.FoldCase, TrimSpace: equiv.TrimSpace, Duration: equiv.Duration}
	formNames  = [...]string{Exact: "Exact", FoldCase: "FoldCase", TrimSpace: "TrimSpace", Duration: "Duration", Reference: "NameOrPath"}
)

func sdkBlock(fields []*Field, indent string) (*schema.Resource, string) {
	block := &schema.Resource{Schema: map[string]*schema.Schema{}}
	var source strings.Builder
	for _, f := range fields {
		s, text := sdkField(f, indent)
		block.Schema[f.Name] = s
		fmt.Fprintf(&source, "%s%q: {%s},\n", indent, f.Name, text)
	}
	return block, source.String()
}

func sdkField(f *Field, indent string) (*schema.Schema, string) {
	s := &schema.Schema{
		Type:     sdkTypes[f.Type],
		Required: f.Mode == Required,
		Optional: f.Mode != Required && f.Mode != Computed,
		Computed: f.Mode == Computed || f.Mode == OptionalComputed,
		ForceNew: f.ForceNew,
	}
	text := fmt.Sprintf("Type%s, %s", f.Type, modeNames[f.Mode])
	if f.ForceNew {
		text += ", ForceNew"
	}
	if f.Mode == SchemaDefault {
		s.Default, text = f.Default, text+", Default: "+expression(f.Default)
	}
	if f.Single {
		s.MaxItems, text = 1, text+", MaxItems: 1"
	}
	var h helpers
	switch {
	case f.Elem == Block:
		block, source := sdkBlock(f.Fields, indent+"  ")
		s.Elem = block
		h.forBlocks(f, block)
		return s, text + h.assign(s) + ", Elem: {\n" + source + indent + "}"
	case !f.Above:
		h.forAttribute(f)
	}
	if !f.isPrimitive() {
		s.Elem, text = &schema.Schema{Type: sdkTypes[f.Elem]}, text+", Elem: Type"+string(f.Elem)
	}
	return s, text + h.assign(s)
}

// helpers collects what goes on one field.
type helpers struct {
	suppressors []schema.SchemaDiffSuppressFunc
	hash        schema.SchemaSetFunc
	names       []string
}

func (h *helpers) add(f schema.SchemaDiffSuppressFunc, format string, args ...any) {
	h.suppressors, h.names = append(h.suppressors, f), append(h.names, fmt.Sprintf(format, args...))
}

func (h *helpers) assign(s *schema.Schema) string {
	text := strings.Join(h.names, ", ")
	switch {
	case h.hash != nil:
		s.Set = h.hash
		return ", Set: " + text
	case len(h.suppressors) == 0:
		return ""
	case len(h.suppressors) == 1:
		s.DiffSuppressFunc = h.suppressors[0]
	default:
		s.DiffSuppressFunc, text = diffsuppress.Any(h.suppressors...), "Any("+text+")"
	}
	return ", DiffSuppressFunc: " + text
}

func isServers(element string) bool { return strings.EqualFold(element, serverElement) }

func (h *helpers) forAttribute(f *Field) {
	name := formNames[f.Form]
	switch {
	case f.Type == Set && f.Explicit:
		h.hash, h.names = setutil.Hash(equivForms[f.Form]), []string{"Hash(" + name + ")"}
	case f.Unordered && f.Extra:
		h.add(diffsuppress.IgnoreOrderAndExtra(equivForms[f.Form], isServers), "IgnoreOrderAndExtra(%s, %q)", name, serverElement)
	case f.Unordered && f.Form != Exact:
		h.add(diffsuppress.IgnoreOrderBy(equivForms[f.Form]), "IgnoreOrderBy(%s)", name)
	case f.Unordered:
		h.add(diffsuppress.IgnoreOrder, "IgnoreOrder")
	case f.Type == List && f.Extra:
		h.add(diffsuppress.IgnoreExtra(isServers), "IgnoreExtra(%q)", serverElement)
	case f.Form == Reference:
		h.add(diffsuppress.Matching(equiv.NameOrPath), "Matching(%s)", name)
	case f.Form == FoldCase && !f.Explicit:
		h.add(diffsuppress.FoldCase, "FoldCase")
	case f.Form == TrimSpace && !f.Explicit:
		h.add(diffsuppress.TrimSpace, "TrimSpace")
	case f.Form != Exact:
		h.add(diffsuppress.By(equivForms[f.Form]), "By(%s)", name)
	}
	if f.Type == Map && f.Extra {
		h.add(diffsuppress.IgnoreKeyPrefixes(serverPrefix), "IgnoreKeyPrefixes(%q)", serverPrefix)
	}
	if f.Mode == ServerDefault {
		h.add(omittedIs(f.Default), "OmittedIs(%#v)", f.Default)
	}
}

func omittedIs(v any) schema.SchemaDiffSuppressFunc {
	switch v := v.(type) {
	case string:
		return diffsuppress.OmittedIs(v)
	case int:
		return diffsuppress.OmittedIs(v)
	}
	return diffsuppress.OmittedIs(v.(bool))
}

func (h *helpers) forBlocks(f *Field, block *schema.Resource) {
	if !f.hasNoOrder() {
		return
	}
	how, parts := declaredAbove(f)
	if f.Keyed && !f.needsPairBy() {
		how.Key, parts = f.key().Name, append(parts, fmt.Sprintf("Key: %q", f.key().Name))
	}
	if f.Extra {
		how.IgnoreExtra, parts = isServers, append(parts, fmt.Sprintf("IgnoreExtra: %q", serverElement))
	}
	switch needed := f.Explicit || len(parts) > 0; {
	case needed && f.Type == Set:
		h.hash, h.names = setutil.HashBlock(block, how.Forms), []string{"HashBlock(" + strings.Join(parts, ", ") + ")"}
	case needed:
		h.add(diffsuppress.IgnoreBlockOrder(block, how), "IgnoreBlockOrder(%s)", strings.Join(parts, ", "))
	case f.Unordered:
		h.add(diffsuppress.IgnoreOrder, "IgnoreOrder")
	}
}

// declaredAbove gathers what the fields in f leave for f to declare.
func declaredAbove(f *Field) (how diffsuppress.Blocks, parts []string) {
	how = diffsuppress.Blocks{Forms: map[string]equiv.Form{}, Matches: map[string]equiv.Match{}, OmittedIs: map[string]any{}}
	for _, p := range paths(nil, f.Fields) {
		inner, at := p.last(), p.String()
		if !inner.Above || slices.ContainsFunc(p.parents(), (*Field).hasNoOrder) {
			continue
		}
		if inner.Unordered {
			how.Unordered, parts = append(how.Unordered, at), append(parts, fmt.Sprintf("Unordered: %q", at))
		}
		if inner.Mode == ServerDefault {
			how.OmittedIs[at], parts = inner.Default, append(parts, fmt.Sprintf("OmittedIs[%q]: %#v", at, inner.Default))
		}
		if !inner.isPrimitive() {
			at += ".*"
		}
		if inner.Form == Reference {
			how.Matches[at], parts = equiv.NameOrPath, append(parts, fmt.Sprintf("Matches[%q]: NameOrPath", at))
		} else if inner.Form != Exact {
			how.Forms[at], parts = equivForms[inner.Form], append(parts, fmt.Sprintf("Forms[%q]: %s", at, formNames[inner.Form]))
		}
	}
	return how, parts
}
