package sdkv2

import (
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/unbound"
)

// unattachedCache is the part of a diffCache for helpers that Attach has not bound.
type unattachedCache struct {
	// schemas contains the reflected schema of each top-level attribute.
	schemas     map[string]*schema.Schema
	suppressors map[assignment]*boundSuppressor
	calls       map[*Helper]*callSequence
}

// assignment is a helper on one schema.
type assignment struct {
	helper *Helper
	schema *schema.Schema
}

// callSequence is the consecutive calls that the SDK makes to a helper for one attribute.
type callSequence struct {
	// suppressor is nil if the helper cannot work at this path.
	suppressor *boundSuppressor
	key        string
	// pathInSet is the path of the helper, if it is in or on a set.
	pathInSet attrpath.Path
	// unsuppressedKeys is set if the helper may be assigned at several depths. A key
	// that is passed again starts the sequence of an outer block.
	unsuppressedKeys map[string]bool
}

var unattachedScope = new(scope)

func (h *Helper) suppressUnattached(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return withDiffCache(d, unattachedScope, func(cache *diffCache) bool {
		if !h.needsModel && cache.explained == nil {
			return false
		}
		calls := cache.unattached.calls[h]
		if calls == nil || !calls.continuesWith(k) {
			calls = cache.startCallSequence(h, k)
		}
		if oldValue != newValue {
			cache.explainUnattached(h, calls)
		}
		isSuppressed := h.needsModel && calls.suppressor != nil && calls.suppressor.suppressFromModel(k, oldValue, newValue, d)
		if !isSuppressed && calls.unsuppressedKeys != nil {
			calls.unsuppressedKeys[k] = true
		}
		return isSuppressed
	})
}

func (s *callSequence) continuesWith(key string) bool {
	if s.unsuppressedKeys[key] {
		return false
	}
	rest, hasPrefix := strings.CutPrefix(key, s.key)
	return hasPrefix && strings.HasPrefix(rest+".", ".")
}

func (c *diffCache) startCallSequence(h *Helper, k string) *callSequence {
	cache := &c.unattached
	if cache.calls == nil {
		*cache = unattachedCache{make(map[string]*schema.Schema), make(map[assignment]*boundSuppressor), make(map[*Helper]*callSequence)}
	}
	calls := &callSequence{key: k}
	cache.calls[h] = calls
	path := parseKey(c.config.Type(), k)
	if path == nil {
		return calls
	}
	name := path[0].Name
	if cache.schemas[name] == nil {
		cache.schemas[name] = reflectAttribute(c.d, c.config.Type(), name)
	}
	levels := listSchemaLevels(cache.schemas[name], path)
	depth, isAmbiguous := findSuppressorDepth(levels)
	if isAmbiguous {
		depth, calls.unsuppressedKeys = unbound.Depth(), make(map[string]bool)
	}
	if depth == 0 || depth > len(levels) {
		return calls
	}
	level := levels[depth-1]
	ownPath := path[:level.pathLength].Generalised()
	// Without Attach there is no hash that agrees with the helper.
	if slices.ContainsFunc(levels[:depth], func(level schemaLevel) bool { return level.Type == schema.TypeSet }) {
		calls.pathInSet = ownPath
		return calls
	}
	key := assignment{h, level.Schema}
	if cache.suppressors[key] == nil {
		cache.suppressors[key] = c.bindUnattached(h, ownPath)
	}
	calls.suppressor = cache.suppressors[key]
	calls.key, _ = cutKey(k, ownPath)
	return calls
}

// findSuppressorDepth returns the depth, counted from 1, of the only level that has a
// suppressor. If that is ambiguous, the caller must read the call stack, which is slow.
func findSuppressorDepth(levels []schemaLevel) (depth int, isAmbiguous bool) {
	if len(levels) <= 1 {
		return len(levels), false
	}
	for i, level := range levels {
		// Reflection cannot see the suppressors inside a nested SchemaFunc.
		if block := GetBlock(level.Schema); block != nil && block.SchemaFunc != nil {
			return 0, true
		}
		if level.DiffSuppressFunc == nil {
			continue
		}
		if depth != 0 {
			return 0, true
		}
		depth = i + 1
	}
	return depth, depth == 0
}

// bindUnattached builds a model in which h is at path.
func (c *diffCache) bindUnattached(h *Helper, path attrpath.Path) *boundSuppressor {
	name := path[0].Name
	attributeSchema := reflectAttribute(c.d, c.config.Type(), name)
	levels := listSchemaLevels(attributeSchema, path)
	ownSchema := levels[len(levels)-1].Schema
	// The rules of Build recognize only such a helper, and would replace for a value that another one records.
	isRecognized := getHelper(ownSchema.DiffSuppressFunc) == h
	h.assignTo(ownSchema)

	resource := reflectResource(c.d, c.config.Type(), map[string]*schema.Schema{name: attributeSchema})
	attribute := resource.Attribute(name)
	n := attribute.Select(path[1:])[0]
	if n.Contains(model.IsWriteOnly) {
		resource.LoadAll() // for reorderMovesWriteOnly
	}
	inferSiblingEquality(attribute, n)
	resource.Finish()
	s := newBoundSuppressor(&scope{resource: resource}, attribute, n, path)
	s.recordsUnset = isRecognized && canRecordUnset(n)
	return s
}

// assignTo puts h on a reflected schema, with the real block if h has it.
func (h *Helper) assignTo(s *schema.Schema) {
	s.DiffSuppressFunc = h.Suppress
	for _, part := range h.parts {
		switch {
		case part.Block == nil, GetBlock(s) == nil:
		case getBlockType(part.Block).Equals(getBlockType(GetBlock(s))):
			s.Elem = part.Block
		default:
			// The helper was created for another block.
			s.DiffSuppressFunc = nil
		}
	}
}

func getBlockType(block *schema.Resource) cty.Type {
	return getResourceType(map[string]*schema.Schema{"list": {Type: schema.TypeList, Optional: true, Elem: block}}).AttributeType("list")
}

// inferSiblingEquality decides how the fields around own take part in element
// matching if their suppressors cannot be called.
func inferSiblingEquality(n, own *model.Node) {
	if n == own {
		return
	}
	if n.HasCustomSuppressor && !n.Contains(func(descendant *model.Node) bool { return descendant == own }) {
		switch getCodePointer(getOrigin(n).schema.DiffSuppressFunc) {
		case getCodePointer(stubOmittedSuppressor):
			n.PreservesOmitted = true
		case getCodePointer(stubIgnoredSuppressor):
			n.Uncompared = true
		default:
			// Comparing exactly could make an unchanged block look new, and so replace the resource.
			if own.ForceNew && own.IgnoresChanges() && n.Kind == model.String {
				n.Forms, n.Matches = commonForms, []model.Match{{Plain: equiv.NameOrPath}}
			}
		}
	}
	for _, child := range n.Children() {
		inferSiblingEquality(child, own)
	}
}

// commonForms stand for a form that cannot be called. A value that is equal under none of them belongs to another block.
var commonForms = []model.Form{
	{Normalize: equiv.Chain(equiv.CollapseSpace, equiv.FoldCase)}, {Normalize: equiv.JSON}, {Normalize: equiv.Duration}, {Normalize: equiv.DNSName},
}
