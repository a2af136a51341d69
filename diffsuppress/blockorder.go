package diffsuppress

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// Blocks tells [IgnoreBlockOrder] how to compare, beyond what the helpers on the
// block's fields say. The zero value adds nothing.
//
// Paths start inside a block, as in "roles.*", "match.0.host" or `labels["team"]`.
// A path to a collection stands for its elements, and .0. for every element of a list.
type Blocks struct {
	// Key names the field that identifies a block, or several joined by commas.
	// Under customizediff.Attach every rule and helper on the list uses it.
	Key string
	// Forms gives the form of each string that has one.
	Forms map[string]equiv.Form
	// Matches gives the match of each string that has one.
	Matches map[string]equiv.Match
	// OmittedIs gives the value that the server sets for each omitted field that has one.
	OmittedIs map[string]any
	// Unordered lists the inner lists whose order is also insignificant.
	Unordered []string
	// IgnoreExtra selects the server-managed blocks. It receives their Key,
	// with the values of several fields joined by commas.
	IgnoreExtra func(key string) bool
}

// IgnoreBlockOrder is [IgnoreOrder] for a list whose Elem is block, compared as
// options and the helpers on the block's fields say. With Unordered: ["roles"],
// [{g1, [r, w]}, {g2, [r]}] equals [{g2, [r]}, {g1, [w, r]}], but not
// [{g1, [r]}, {g2, [r, w]}].
//
// The list is suppressed entirely or not at all, so no value moves to another
// block. It panics, listing every error, if options is invalid for block.
func IgnoreBlockOrder(block *schema.Resource, options Blocks) schema.SchemaDiffSuppressFunc {
	paths := declare.PathOptions{FirstIsEvery: true}
	declarations := []declare.Declaration{
		declare.Unordered, paths.Forms(options.Forms), paths.Matches(options.Matches), paths.OmittedIs(options.OmittedIs), paths.Unordered(options.Unordered),
	}
	if options.Key != "" {
		declarations = append(declarations, declare.Key(options.Key))
	}
	if options.IgnoreExtra != nil {
		declarations = append(declarations, declare.ServerBlocks(options.IgnoreExtra))
	}
	return newBlockSuppressor("diffsuppress.IgnoreBlockOrder", block, declarations...)
}

// newBlockSuppressor validates the declarations against block at construction.
func newBlockSuppressor(name string, block *schema.Resource, declarations ...declare.Declaration) schema.SchemaDiffSuppressFunc {
	if block == nil {
		panic(name + ": the block is nil")
	}
	part := sdkv2.Part{Source: decision.NewSource(name), Block: block, Declare: declare.All(declarations...)}
	declare.Check(name, sdkv2.NewBlockNode(block), part.Declare)
	return newSuppressor(part)
}
