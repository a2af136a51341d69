package equiv

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/jsondoc"
)

type jsonRuleKind int

const (
	ignore jsonRuleKind = iota
	emptyIsAbsent
	unordered
	oneOrMany
	serverDefault
	scalarForm
	literalAsString
	canonicalAsString
)

// requiresKey reports whether rules of this kind apply only to the members of an object.
func (k jsonRuleKind) requiresKey() bool {
	return k == ignore || k == oneOrMany || k == serverDefault
}

// A jsonRule is one path of a JSONOptions.
type jsonRule struct {
	kind         jsonRuleKind
	path         attrpath.Path
	defaultValue string // for serverDefault
	form         Form   // for scalarForm
}

// buildRules turns list into a tree with the shape of the document.
func buildRules(list []jsonRule) *jsondoc.Rules { return buildNodeRules(list, 0, false) }

// buildNodeRules builds the rules of one node of a document, and of its descendants.
// list contains the rules whose paths lead to or through that node.
func buildNodeRules(list []jsonRule, depth int, dropEmpty bool) *jsondoc.Rules {
	if len(list) == 0 && !dropEmpty {
		return nil
	}
	rules := &jsondoc.Rules{DropEmpty: dropEmpty, Elements: map[int]*jsondoc.Rules{}}
	var (
		deeper       []jsonRule
		defaultValue string
	)
	for _, r := range list {
		switch {
		case len(r.path) > depth:
			deeper = append(deeper, r)
		case r.kind == ignore:
			rules.Ignored = true
		case r.kind == emptyIsAbsent:
			rules.DropEmpty = true
		case r.kind == unordered:
			rules.Unordered = true
		case r.kind == oneOrMany:
			rules.OneOrMany = true
		case r.kind == serverDefault:
			defaultValue = r.defaultValue
		case r.kind == scalarForm:
			rules.Form = r.form
		case r.kind == literalAsString:
			rules.AsText = max(rules.AsText, jsondoc.AsWritten)
		case r.kind == canonicalAsString:
			rules.AsText = jsondoc.AsCanonical
		}
	}
	if len(list) == 0 { // only dropEmpty applies, here and at every depth below
		rules.Others = rules
		return rules
	}
	addInnerRules(rules, deeper, depth)
	if defaultValue != "" {
		rules.Default = normalizeDefault(defaultValue, *rules)
	}
	return rules
}

func addInnerRules(rules *jsondoc.Rules, list []jsonRule, depth int) {
	inner := func(step attrpath.Step) *jsondoc.Rules {
		return buildNodeRules(slices.DeleteFunc(slices.Clone(list), func(r jsonRule) bool {
			return r.path[depth].Kind != attrpath.Every && !equalSteps(r.path[depth], step)
		}), depth+1, rules.DropEmpty)
	}
	rules.Others = inner(attrpath.Step{Kind: attrpath.Every})
	for i, r := range list {
		switch step := r.path[depth]; {
		case step.Kind == attrpath.Every || slices.ContainsFunc(list[:i], func(r jsonRule) bool { return equalSteps(r.path[depth], step) }):
		case step.Kind == attrpath.Index:
			rules.Elements[step.Index] = inner(step)
		default:
			name := jsondoc.Quote(step.Name)
			rules.Members = append(rules.Members, jsondoc.Member{Name: name[1 : len(name)-1], Rules: inner(step)})
		}
	}
}

// equalSteps treats name and ["name"] as equal, as JSON has only one kind of key.
func equalSteps(a, b attrpath.Step) bool {
	if a.Name != "" {
		return a.Name == b.Name
	}
	return a == b
}

// normalizeDefault returns the canonical string that value has as a member under rules.
func normalizeDefault(value string, rules jsondoc.Rules) string {
	if rules.OneOrMany && value[0] != '[' {
		value = "[" + value + "]"
	}
	value, _ = jsondoc.CanonicalWith(value, &rules) // compile has checked the value
	return value
}
