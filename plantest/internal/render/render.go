// Package render prints a plan in the style of Terraform, with sensitive
// values masked.
package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Plan prints the change to the resource typeName.name.
func Plan(typeName, name string, schema *terraform.Block, c terraform.Change) string {
	if c.Action == terraform.NoChange {
		return "No changes. Your infrastructure matches the configuration.\n"
	}
	sign, description := describeAction(c)
	p := printer{schema: schema, requiresReplace: c.RequiresReplace}
	fmt.Fprintf(&p.out, "  # %s.%s %s\n%3s resource %q %q {\n", typeName, name, description, sign, typeName, name)
	p.printBody(1, schema, nil, c.Before, c.After)
	p.printLine(0, ' ', "}")
	return p.out.String()
}

func describeAction(c terraform.Change) (sign, description string) {
	switch c.Action {
	case terraform.Create:
		return "+", "will be created"
	case terraform.Update:
		return "~", "will be updated in-place"
	case terraform.Delete:
		return "-", "will be destroyed"
	}
	sign, description = "-/+", "must be replaced"
	if c.CreateBeforeDestroy {
		sign = "+/-"
	}
	if c.Tainted {
		description = "is tainted, so must be replaced"
	}
	return sign, description
}

type printer struct {
	out             strings.Builder
	schema          *terraform.Block
	requiresReplace []attrpath.Path
}

func (p *printer) printLine(depth int, sign byte, text string) {
	fmt.Fprintf(&p.out, "%*s%c %s\n", 2+4*depth, "", sign, text)
}

const forcesReplacement = " # forces replacement"

// getReplacementComment returns what follows the first line of the value at path.
func (p *printer) getReplacementComment(path attrpath.Path) string {
	if slices.ContainsFunc(p.requiresReplace, func(f attrpath.Path) bool { return slices.Equal(f, path) }) {
		return forcesReplacement
	}
	return ""
}

// isUnchanged reports whether v can be omitted. A write-only value is null on both
// sides, and may still force a replacement.
func (p *printer) isUnchanged(v pair) bool {
	return v.getSign() == ' ' && !p.isReplacementForced(v.path)
}

// isReplacementForced reports whether a replacement is forced at or under path.
func (p *printer) isReplacementForced(path attrpath.Path) bool {
	return slices.ContainsFunc(p.requiresReplace, func(f attrpath.Path) bool { return len(f) >= len(path) && slices.Equal(f[:len(path)], path) })
}

func (p *printer) printHiddenCount(depth, count int, noun string) {
	if count > 1 {
		noun += "s"
	}
	if count > 0 {
		p.printLine(depth, ' ', fmt.Sprintf("# (%d unchanged %s hidden)", count, noun))
	}
}

func (p *printer) printBody(depth int, schema *terraform.Block, path attrpath.Path, before, after cty.Value) {
	var (
		shown            []terraform.Attribute
		width, unchanged int
		whole            = pair{path: path, before: before, after: after}
	)
	for _, a := range schema.Attributes {
		v := whole.getField(a.Name)
		switch isUnchanged := p.isUnchanged(v); {
		case isUnchanged && v.before.IsNull():
		case isUnchanged && a.Name != "id" && a.Name != "name":
			unchanged++
		default:
			shown, width = append(shown, a), max(width, len(a.Name))
		}
	}
	for _, a := range shown {
		p.printField(depth, fmt.Sprintf("%-*s = ", width, a.Name), whole.getField(a.Name))
	}
	p.printHiddenCount(depth, unchanged, "attribute")

	gap := len(shown)+unchanged > 0
	unchanged = 0
	for _, n := range schema.Nested {
		at := path.With(terraform.AttributeStep(n.Name))
		for _, b := range pairBlocks(n, at, terraform.GetField(before, n.Name), terraform.GetField(after, n.Name)) {
			if p.isUnchanged(b) {
				unchanged++
				continue
			}
			if gap {
				p.out.WriteByte('\n')
			}
			gap = true
			p.printBlock(depth, n, b, cmp.Or(p.getReplacementComment(at), p.getReplacementComment(b.path)))
		}
	}
	if gap && unchanged > 0 {
		p.out.WriteByte('\n')
	}
	p.printHiddenCount(depth, unchanged, "block")
}

// printField prints an attribute, or an entry of a map or an object.
func (p *printer) printField(depth int, label string, v pair) {
	switch a, _ := p.schema.AttributeAt(v.path); {
	case a.WriteOnly:
		p.printLine(depth, '~', label+"(write-only attribute)"+p.getReplacementComment(v.path))
	case a.Sensitive:
		comment := ""
		if p.isReplacementForced(v.path) { // perhaps by a key, which is not shown
			comment = forcesReplacement
		}
		p.printLine(depth, v.getSign(), label+"(sensitive value)"+comment)
	default:
		p.printValue(depth, label, " -> null", v, "")
	}
}

func (p *printer) printBlock(depth int, n terraform.NestedBlock, b pair, comment string) {
	if !b.after.IsKnown() {
		p.printLine(depth, '+', n.Name+" (known after apply)"+comment)
		return
	}
	header := n.Name
	if n.Nesting == terraform.NestingMap {
		header += fmt.Sprintf(" %q", b.path[len(b.path)-1].Name)
	}
	p.printLine(depth, b.getSign(), header+" {"+comment)
	p.printBody(depth+1, n.Block, b.path, b.before, b.after)
	p.printLine(depth, ' ', "}")
}

func pairBlocks(n terraform.NestedBlock, path attrpath.Path, before, after cty.Value) []pair {
	whole := pair{path: path, before: before, after: after}
	switch {
	case !after.IsKnown():
		var removed []pair
		for _, b := range n.ListObjects(before) {
			removed = append(removed, pair{path: path.With(b.Step), before: b.Value, after: terraform.Absent})
		}
		return append(removed, whole)
	case n.IsSingle() && before.IsNull() && after.IsNull():
		return nil
	case n.IsSingle():
		return []pair{whole}
	}
	return whole.pairElements()
}
