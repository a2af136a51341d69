package plantest

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// outcomeOf returns the narrowest outcome that c meets.
func outcomeOf(c terraform.Change) Outcome {
	o := Outcome{action: c.Action, paths: c.RequiresReplace}
	if c.Action == terraform.Update {
		for _, d := range c.Differences() {
			o.paths = append(o.paths, d.Path)
		}
	}
	return o
}

// summarizeChange formats the outcome of c without the keys of sensitive maps.
func summarizeChange(schema *terraform.Block, c terraform.Change) string {
	o := outcomeOf(c)
	o.paths = slices.Clone(o.paths)
	for i, path := range o.paths {
		o.paths[i] = redactPath(schema, path)
	}
	o.paths = slices.CompactFunc(o.paths, slices.Equal)
	return o.String()
}

// redactPath truncates a path into a sensitive attribute before its first map key.
func redactPath(schema *terraform.Block, path attrpath.Path) attrpath.Path {
	attribute, _ := schema.AttributeAt(path)
	keyIndex := slices.IndexFunc(path, func(s attrpath.Step) bool { return s.Kind == attrpath.Key })
	if attribute.Sensitive && keyIndex >= 0 {
		return path[:keyIndex]
	}
	return path
}

func (o Outcome) allowsError(err error, panicked bool) bool {
	if panicked && !strings.Contains(o.text, "panic") {
		return false
	}
	collapseWhitespace := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	return o.fails && strings.Contains(collapseWhitespace(err.Error()), collapseWhitespace(o.text))
}

// allowsPlan is true of any plan if an error is expected, as that may come later.
func (o Outcome) allowsPlan(schema *terraform.Block, c terraform.Change) bool {
	if o.action != "" && o.action != c.Action {
		return false
	}
	if len(o.paths) == 0 {
		return true
	}
	actual := outcomeOf(c).paths
	for _, expected := range o.paths {
		if !slices.ContainsFunc(actual, func(p attrpath.Path) bool { return covers(expected, p, c) }) {
			return false
		}
	}
	for _, p := range actual {
		if !slices.ContainsFunc(o.paths, func(expected attrpath.Path) bool { return covers(expected, p, c) }) && !isImplicitChange(schema, c, p) {
			return false
		}
	}
	return true
}

// covers reports whether the path expected matches the path actual. It may
// also be longer, where the plan reports only that a whole value changes.
func covers(expected, actual attrpath.Path, c terraform.Change) bool {
	for i, step := range expected[:min(len(expected), len(actual))] {
		switch {
		case step.Kind == attrpath.Every && actual[i].Kind != attrpath.Attr:
		case step.Name != actual[i].Name, step.Index != actual[i].Index:
			return false
		case (step.Kind == attrpath.Index) != (actual[i].Kind == attrpath.Index):
			return false
		}
	}
	if len(expected) <= len(actual) {
		return true
	}
	before, _ := terraform.GetPath(c.Before, actual...)
	after, _ := terraform.GetPath(c.After, actual...)
	return differsAt(before, after, expected[len(actual):])
}

// differsAt reports whether path selects different values in before and after.
func differsAt(before, after cty.Value, path attrpath.Path) bool {
	return !slices.EqualFunc(selectValues(before, path), selectValues(after, path), terraform.IsKnownEqual)
}

func selectValues(v cty.Value, path attrpath.Path) (values []cty.Value) {
	switch {
	case v.IsNull():
	case len(path) == 0 || !v.IsKnown():
		values = append(values, v)
	case path[0].Kind == attrpath.Every:
		for _, element := range terraform.ListElements(v) {
			values = append(values, selectValues(element.Value, path[1:])...)
		}
	default:
		inner, _ := terraform.GetPath(v, path[0])
		values = selectValues(inner, path[1:])
	}
	return values
}

// isImplicitChange reports whether the change at path is one that need not be named.
func isImplicitChange(schema *terraform.Block, c terraform.Change, path attrpath.Path) bool {
	if c.Action == terraform.Replace {
		return path.String() == "id"
	}
	before, _ := terraform.GetPath(c.Before, path...)
	after, _ := terraform.GetPath(c.After, path...)
	a, _ := schema.AttributeAt(path)
	if a.Computed && !after.IsKnown() {
		return true
	}
	return path[len(path)-1].Kind == attrpath.Attr && terraform.IsNullOrEmpty(before) && terraform.IsNullOrEmpty(after)
}
