package render

import (
	"fmt"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// printValue prints one value after label. A removed one is followed by removedSuffix, and
// any by end.
func (p *printer) printValue(depth int, label, removedSuffix string, v pair, end string) {
	sign, comment := v.getSign(), p.getReplacementComment(v.path)
	switch {
	case sign == '-' && v.nullSign == 0:
		end = removedSuffix + end
	case sign == '~' && !v.after.IsKnown():
		end = " -> (known after apply)" + end
	}
	shape := v.after
	if !terraform.IsKnownNonNull(shape) && sign != '+' {
		shape = v.before
	}
	elements := v.pairElements()
	changesKind := sign == '~' && v.after.IsKnown() && !isSameKind(v.before, v.after)
	if len(elements) == 0 || changesKind {
		text := formatInline(shape)
		if sign == '~' && v.after.IsKnown() {
			text = formatInline(v.before) + " -> " + text
		}
		p.printLine(depth, sign, label+text+end+comment)
		return
	}
	if isMapOrObject(shape) {
		p.printLine(depth, sign, label+"{"+comment)
		p.printEntries(depth+1, elements)
		p.printLine(depth, ' ', "}"+end)
	} else {
		p.printLine(depth, sign, label+"["+comment)
		p.printElements(depth+1, elements)
		p.printLine(depth, ' ', "]"+end)
	}
}

func (p *printer) printEntries(depth int, entries []pair) {
	var (
		shown            []pair
		width, unchanged int
	)
	for _, e := range entries {
		if !p.isUnchanged(e) {
			shown, width = append(shown, e), max(width, len(e.formatKey()))
		} else if !e.before.IsNull() {
			unchanged++
		}
	}
	for _, e := range shown {
		p.printField(depth, fmt.Sprintf("%-*s = ", width, e.formatKey()), e)
	}
	p.printHiddenCount(depth, unchanged, "element")
}

// printElements shows each change with the elements beside it.
func (p *printer) printElements(depth int, elements []pair) {
	changed := func(i int) bool {
		return i >= 0 && i < len(elements) && !p.isUnchanged(elements[i])
	}
	unchanged := 0
	for i, e := range elements {
		nextToChange := changed(i-1) || changed(i+1)
		context := nextToChange && e.after.Type().IsPrimitiveType()
		if !changed(i) && !context {
			unchanged++
			continue
		}
		p.printHiddenCount(depth, unchanged, "element")
		unchanged = 0
		p.printValue(depth, "", "", e, ",")
	}
	p.printHiddenCount(depth, unchanged, "element")
}

func (v pair) formatKey() string {
	step := v.path[len(v.path)-1]
	if step.Kind == attrpath.Key {
		return strconv.Quote(step.Name)
	}
	return step.Name
}

func isMapOrObject(v cty.Value) bool {
	return v.Type().IsMapType() || v.Type().IsObjectType()
}

// isSameKind is false where an attribute of dynamic type changes its kind.
func isSameKind(a, b cty.Value) bool {
	return a.CanIterateElements() && b.CanIterateElements() && isMapOrObject(a) == isMapOrObject(b)
}

// formatInline formats a value on one line. Strings are always quoted, never heredocs,
// so that a stray newline or space can be seen.
func formatInline(v cty.Value) string {
	switch ty := v.Type(); {
	case !v.IsKnown():
		return "(known after apply)"
	case v.IsNull():
		return "null"
	case ty == cty.String:
		return strconv.Quote(v.AsString())
	case ty == cty.Number:
		return v.AsBigFloat().Text('f', -1)
	case ty == cty.Bool:
		return strconv.FormatBool(v.True())
	case isMapOrObject(v) && v.LengthInt() == 0:
		return "{}"
	case isMapOrObject(v):
		return "{...}"
	case v.LengthInt() == 0:
		return "[]"
	}
	return "[...]"
}
