package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// blockKind is a type of top-level block that a user may paste whole.
type blockKind struct {
	blockType  string
	labelCount int
	// ignored names the meta-arguments and blocks that do not affect the provider's plan.
	ignored, ignoredInLifecycle []string
	// rejected names the meta-arguments that create several instances.
	rejected []string
}

var (
	resourceKind = blockKind{
		blockType: "resource", labelCount: 2,
		ignored:            []string{"depends_on", "provider", "provisioner", "connection"},
		ignoredInLifecycle: []string{"precondition", "postcondition", "action_trigger", "replace_triggered_by", "destroy", "enabled"},
		rejected:           []string{"count", "for_each"},
	}
	providerKind = blockKind{
		blockType: "provider", labelCount: 1,
		ignored:  []string{"alias", "version"},
		rejected: []string{"for_each"},
	}
)

// strip returns the part of source that every engine evaluates. The rest is
// replaced with spaces, which preserves line numbers. If source is a whole
// block, strip sets b.Label.
func (k blockKind) strip(b *Body, source string, body *hclsyntax.Body) (stripped string, diags hcl.Diagnostics) {
	buffer := sourceBuffer(source)
	index := slices.IndexFunc(body.Blocks, func(block *hclsyntax.Block) bool {
		return block.Type == k.blockType && len(block.Labels) == k.labelCount
	})
	if index >= 0 {
		whole := body.Blocks[index]
		if len(body.Blocks)+len(body.Attributes) > 1 {
			return "", newError(whole.TypeRange, "More than one block", "Give one %s block and nothing beside it, or only its body.", k.blockType)
		}
		buffer.erase(0, whole.OpenBraceRange.End.Byte)
		buffer.erase(whole.CloseBraceRange.Start.Byte, len(buffer))
		body, b.Label = whole.Body, whole.Labels[0]
	}
	for _, name := range k.rejected {
		if a := body.Attributes[name]; a != nil {
			diags = append(diags, newError(a.NameRange, "Unsupported meta-argument",
				"plantest plans one instance. Remove %s, and write that instance's values in place of count.index or each.", name)...)
		}
	}
	buffer.eraseNames(body, k.ignored)
	for _, block := range body.Blocks {
		if block.Type == "lifecycle" && k.ignoredInLifecycle != nil {
			diags = append(diags, b.readEnabled(block.Body.Attributes["enabled"])...)
			buffer.eraseNames(block.Body, k.ignoredInLifecycle)
		}
	}
	return string(buffer), diags
}

// sourceBuffer is HCL source that is edited in place.
type sourceBuffer []byte

// erase replaces the bytes from start to end with spaces, except newlines.
func (s sourceBuffer) erase(start, end int) {
	for i := start; i < end; i++ {
		if s[i] != '\n' {
			s[i] = ' '
		}
	}
}

// eraseNames erases the arguments and blocks of body that have one of names.
func (s sourceBuffer) eraseNames(body *hclsyntax.Body, names []string) {
	for _, name := range names {
		if a := body.Attributes[name]; a != nil {
			s.erase(a.SrcRange.Start.Byte, a.SrcRange.End.Byte)
		}
	}
	for _, block := range body.Blocks {
		if slices.Contains(names, block.Type) {
			s.erase(block.Range().Start.Byte, block.Range().End.Byte)
		}
	}
}
