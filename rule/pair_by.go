package rule

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// PairBy declares the key of the list or set of blocks at path: the field that
// identifies a block. For a key of several fields, join their names with commas,
// as in "protocol,port".
//
// Every rule and helper on that list then compares a block with the prior block
// that has the same key, at any index. Inserting a disk does not count as shrinking
// the next one. A block whose key changes is one block removed and another added.
// A key that is unknown, or that several blocks have, identifies no block.
//
// forms is nil unless a field has a custom suppressor or plan modifier. It then
// gives that field's form, by its path from the block.
func PairBy(path, key string, forms map[string]equiv.Form) Rule {
	declaration := declare.All(declare.Key(key), declare.PathOptions{FirstIsEvery: true, AnyPrimitive: true}.Forms(forms))
	return ruleFunc(func(c engine.Compiler) {
		target, ok := c.Resolve(path, engine.Blocks)
		if !ok {
			return
		}
		reportError := func(_ attrpath.Path, message string) { c.Errors.Addf("PairBy(%q): %s", path, message) }
		for _, n := range target.Chain[0].Select(target.Path[1:].Generalised()) {
			declaration(declare.Context{Node: n, ReportError: reportError})
		}
		c.Paired = append(c.Paired, target.Node())
		block := target.Node().Elem
		for _, i := range target.Node().Key {
			c.RequireForm(model.Target{
				Path:  target.Path.With(block.Step()).With(block.Fields[i].Step()),
				Chain: append(slices.Clip(target.Chain), block, block.Fields[i]),
			})
		}
	})
}
