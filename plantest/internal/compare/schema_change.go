package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// schemaChange is a breaking change to one attribute or block.
type schemaChange struct {
	description string // completes "<name> ..."
	// isIncompatible is true if no config that sets the node is valid in both versions.
	isIncompatible bool
	// isDropped is true for a required argument that the new version does not take.
	// It is removed from the new version's configs, as each user will have to do.
	isDropped       bool
	isTypeChange    bool
	isNewlyRequired bool
}

// compareSchemas matches the descendants of two blocks and records their breaking
// changes. It returns the nodes to report, which are in the new tree if they are new.
func (c *comparer) compareSchemas(oldBlock, newBlock *generate.Node) (changed []*generate.Node) {
	c.counterparts[oldBlock], c.counterparts[newBlock] = newBlock, oldBlock
	// The fields of a plain object have no flags of their own.
	hasFlags := !oldBlock.PlainObject && !newBlock.PlainObject && isSettable(oldBlock) && isSettable(newBlock)
	for _, n := range oldBlock.Children {
		counterpart := newBlock.GetChild(n.Name)
		change := findSchemaChange(n, counterpart, hasFlags)
		if change.description != "" {
			c.schemaChanges[n], changed = change, append(changed, n)
		}
		if change.isNewlyRequired && n.Optional { // so that generated configs are valid in both versions
			n.Required, n.Optional = true, false
		} else if change.isNewlyRequired {
			c.markIncompatible(oldBlock)
		}
		switch {
		case counterpart == nil:
		case n.IsBlock() && counterpart.IsBlock():
			changed = append(changed, c.compareSchemas(n, counterpart)...)
		default:
			c.counterparts[n], c.counterparts[counterpart] = counterpart, n
		}
	}
	for _, added := range newBlock.Children {
		if hasFlags && added.Required && oldBlock.GetChild(added.Name) == nil {
			c.schemaChanges[added], changed = schemaChange{description: "is a new required argument"}, append(changed, added)
			c.markIncompatible(oldBlock)
		}
	}
	return changed
}

// markIncompatible records that block needs an argument that the old version does not accept.
func (c *comparer) markIncompatible(block *generate.Node) {
	change := c.schemaChanges[block]
	change.isIncompatible = true
	c.schemaChanges[block] = change
}

// isSettable reports whether a config can set n and each enclosing block.
func isSettable(n *generate.Node) bool {
	return !slices.ContainsFunc(n.ListAncestry(), func(n *generate.Node) bool { return !n.IsConfigurable() })
}

func findSchemaChange(oldNode, newNode *generate.Node, hasFlags bool) schemaChange {
	if newNode == nil {
		return schemaChange{description: "is removed", isIncompatible: !oldNode.Required, isDropped: oldNode.Required}
	}
	change := schemaChange{isNewlyRequired: hasFlags && newNode.Required && !oldNode.Required}
	oldType, newType := formatType(oldNode), formatType(newNode)
	switch {
	case hasFlags && oldNode.IsConfigurable() && !newNode.IsConfigurable():
		change.description, change.isIncompatible, change.isDropped = "can no longer be configured", !oldNode.Required, oldNode.Required
	case oldType != newType && newType != "any":
		change.description = fmt.Sprintf("changes its type from %s to %s", oldType, newType)
		change.isTypeChange, change.isIncompatible = true, !isConvertible(oldNode, newNode)
	case change.isNewlyRequired:
		change.description = "is now required"
	case oldNode.Sensitive && !newNode.Sensitive && !oldNode.Parent.Sensitive:
		change.description = "is no longer sensitive"
	case !isSettable(oldNode), oldNode.AttributeSyntax == newNode.AttributeSyntax:
	case oldNode.AttributeSyntax:
		change.description = "changes from an attribute to a block"
	case !newNode.PlainObject: // Terraform accepts block syntax for an SDKv2 list of objects
		change.description = "changes from a block to an attribute"
	}
	return change
}

// formatType returns the type of n without the fields of its objects, which are compared one by one.
func formatType(n *generate.Node) string {
	if !n.IsBlock() {
		return typeexpr.TypeString(n.Type)
	}
	return map[generate.Kind]string{generate.List: "list(object)", generate.Set: "set(object)", generate.Map: "map(object)", generate.Single: "object"}[n.Kind]
}

// isConvertible reports whether some value of oldNode has an equivalent in the type of newNode.
func isConvertible(oldNode, newNode *generate.Node) bool {
	switch {
	case oldNode.IsBlock() != newNode.IsBlock(), oldNode.IsPrimitive() != newNode.IsPrimitive():
		return false
	case (oldNode.Kind == generate.Map) != (newNode.Kind == generate.Map):
		return false
	}
	return oldNode.Primitive == newNode.Primitive || oldNode.Primitive == generate.String || newNode.Primitive == generate.String
}

// findIncompatibleNode returns a node that config sets and the new schema does not accept, or nil.
func (c *comparer) findIncompatibleNode(config cty.Value) *generate.Node {
	if len(c.schemaChanges) == 0 {
		return nil
	}
	for _, n := range append(c.root.ListConfigured(config), c.root) {
		if c.schemaChanges[n].isIncompatible {
			return n
		}
	}
	return nil
}

// isAcceptedByNewSchema reports whether the new version's configs can set n.
func (c *comparer) isAcceptedByNewSchema(n *generate.Node) bool {
	return !slices.ContainsFunc(n.ListAncestry(), func(n *generate.Node) bool {
		return c.schemaChanges[n].isIncompatible || c.schemaChanges[n].isDropped
	})
}

// removeDroppedArguments returns config as a user of the new version has to write it.
func (c *comparer) removeDroppedArguments(config cty.Value) cty.Value {
	for n, change := range c.schemaChanges {
		if change.isDropped {
			config = n.Set(config, generate.Null)
		}
	}
	return config
}

// getName returns the name of n, or the resource type for the root.
func (c *comparer) getName(n *generate.Node) string { return cmp.Or(n.Name, c.typeName) }

// reportSchemaChange reports the change at n, with a config of the old version that it affects.
func (c *comparer) reportSchemaChange(n *generate.Node) {
	change := c.schemaChanges[n]
	config := c.generator.GetConfig(c.root)
	switch {
	case !c.root.Contains(n):
		config = c.getSampleConfig(c.counterparts[n.Parent])
	case change.isNewlyRequired && !change.isTypeChange:
		config = n.Set(c.getSampleConfig(n.Parent), generate.Null)
	case isSettable(n) && n.Parent.GetChild(n.Name) != nil:
		config = c.getSampleConfig(n)
	}
	o := c.observe(newUnchangedCase(config, c.root))
	// The HCL is parsed with the new schema, which shows Terraform's own error.
	if o.prior.newUpgrade.OK {
		o.new = c.plan(c.new, generate.Request{Config: config, Prior: &o.prior.newUpgrade.Prior, Verbatim: true})
	}
	c.report(o, difference{
		kind: SchemaChange, node: n, cause: n.Name + " " + change.description,
		detail: fmt.Sprintf("In the new version, %s %s.", n.Name, change.description),
	})
}

// getSampleConfig returns the base config with n set. It makes no request.
func (c *comparer) getSampleConfig(n *generate.Node) cty.Value {
	config := c.generator.GetConfig(c.root)
	if c.generator.HasValidConfig(n) {
		return c.generator.GetConfig(n)
	}
	if n.IsRoot() || n.IsSetIn(config) {
		return config
	}
	return n.Set(config, n.BuildSample(0))
}
