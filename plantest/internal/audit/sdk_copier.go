package audit

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// schemaCopier copies the schema for one replica, and routes its suppressors and hashes through the harness.
type schemaCopier struct {
	*sdkHarness
	replica *replica
	isKept  func(*generate.Node) bool
	// isLazy puts each block behind a SchemaFunc. That prevents the deep copy which
	// the SDK makes for CustomizeDiff, and which is most of the cost of its plan.
	isLazy bool
}

func (c schemaCopier) copyFields(n *generate.Node) map[string]*schema.Schema {
	fields := map[string]*schema.Schema{}
	for _, child := range n.Children {
		if c.isKept(child) {
			fields[child.Name] = c.copySchema(child, c.sdkSchemas[child])
		}
	}
	return fields
}

// copySchema copies original, the schema of n or of its elements.
func (c schemaCopier) copySchema(n *generate.Node, original *schema.Schema) *schema.Schema {
	s := *original
	s.Description = ""
	if c.isLazy && !s.ForceNew {
		c.replica.inPlaceSchemas = append(c.replica.inPlaceSchemas, &s)
	}
	if original.DiffSuppressFunc != nil {
		s.DiffSuppressFunc = c.wrapSuppressor(n, original.DiffSuppressFunc)
	}
	var defaultHash schema.SchemaSetFunc
	if elem, ok := s.Elem.(*schema.Schema); ok {
		elem = c.copySchema(n, elem)
		s.Elem, defaultHash = elem, schema.HashSchema(elem)
	} else if n.IsBlock() {
		block := c.copyBlock(n)
		s.Elem, defaultHash = block, schema.HashResource(block)
	}
	if original == c.sdkSchemas[n] && slices.Contains(c.hashNodes, n) {
		s.Set = c.wrapHash(n, original.Set, defaultHash)
	}
	return &s
}

func (c schemaCopier) copyBlock(n *generate.Node) *schema.Resource {
	fields := c.copyFields(n)
	if c.isLazy {
		return &schema.Resource{SchemaFunc: func() map[string]*schema.Schema { return fields }}
	}
	return &schema.Resource{Schema: fields}
}

// The wrappers restore runningHook without defer, so that it names the hook that panicked.

func (h *sdkHarness) wrapSuppressor(n *generate.Node, suppress schema.SchemaDiffSuppressFunc) schema.SchemaDiffSuppressFunc {
	return func(k, oldValue, newValue string, d *schema.ResourceData) (suppressed bool) {
		outer := h.runningHook
		h.runningHook = n
		if h.spy != nil && h.spy.node == n {
			suppressed = h.spy.call(suppress, k, oldValue, newValue, d)
		} else {
			suppressed = h.mode.suppress && suppress(k, oldValue, newValue, d)
		}
		h.runningHook = outer
		return suppressed
	}
}

func (h *sdkHarness) wrapHash(n *generate.Node, hash, defaultHash schema.SchemaSetFunc) schema.SchemaSetFunc {
	return func(element any) int {
		if h.disabledHashes[n] {
			return defaultHash(element)
		}
		outer := h.runningHook
		h.runningHook = n
		code := hash(element)
		h.runningHook = outer
		return code
	}
}
