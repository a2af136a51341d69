package generate

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// listNeighbors yields the configs that are one edit from the attempt's, the most promising first.
func (g *Generator) listNeighbors(attempt Attempt, options RepairOptions) iter.Seq[cty.Value] {
	return func(yield func(cty.Value) bool) {
		var deferred []func() cty.Value
		for _, n := range g.listSuspectedNodes(attempt) {
			for i, value := range listAlternatives(n, attempt, options) {
				// The many values of one argument must not use up the budget.
				if i > 2+len(n.ListChoices()) {
					deferred = append(deferred, func() cty.Value { return n.Set(attempt.Source, value) })
				} else if !yield(n.Set(attempt.Source, value)) {
					return
				}
			}
		}
		for _, buildConfig := range deferred {
			if !yield(buildConfig()) {
				return
			}
		}
	}
}

// listSuspectedNodes returns the nodes that the first error names. Once those are
// exhausted, it returns every child of a configured block.
func (g *Generator) listSuspectedNodes(attempt Attempt) (suspected []*Node) {
	reachable := g.Root.Children
	for _, n := range g.Root.ListConfigured(attempt.Source) {
		reachable = slices.Concat(n.Children, reachable)
	}
	if attempt.hintsExhausted {
		return reachable
	}
	if len(attempt.Errors) > 0 && !attempt.Errors[0].Node.IsRoot() {
		suspected = append(suspected, attempt.Errors[0].Node)
	}
	words := splitWords(attempt.GetFirstError())
	for _, n := range reachable {
		if !isAmongWords(n.Name, words) {
			continue
		}
		suspected = append(suspected, n)
		for _, child := range n.Children {
			if isAmongWords(child.Name, words) {
				suspected = append(suspected, child)
			}
		}
	}
	return suspected
}

// listAlternatives returns the values to try for n. A null removes the argument.
func listAlternatives(n *Node, attempt Attempt, options RepairOptions) (values []cty.Value) {
	current, isKept := n.Get(attempt.Source), n.Contains(options.Keep)
	mayChange := n == options.Keep && options.AllowOtherValue && !current.IsNull()
	switch {
	case !n.IsConfigurable(), isKept && !mayChange:
		return nil
	case current.IsNull():
		return []cty.Value{n.BuildSample(0), Builder{}.BuildValue(n, 1, 0)}
	case n.Optional && !isKept:
		values = append(values, Null)
	}
	// The error may demand more elements.
	if elements := GetElements(current); !attempt.hintsExhausted && n.AllowsMultiple() && len(elements) > 0 && len(elements) < 3 {
		values = append(values, NewTuple(append(elements, GetElements(n.BuildSample(len(elements)))[0])...))
	}
	if n.IsBlock() {
		return values
	}
	primitives := n.ListChoices()
	if primitives == nil && !attempt.hintsExhausted {
		primitives = slices.Concat(n.ExtractValues(attempt.GetFirstError(), 3), n.ListValues())
	}
	for _, primitive := range primitives {
		values = append(values, n.WrapPrimitive(primitive))
	}
	return values
}

var separatorPattern = regexp.MustCompile(`[^a-z0-9_]+`)

// splitWords returns the lowercase words of message, each with a space on both sides.
func splitWords(message string) string {
	return " " + separatorPattern.ReplaceAllString(strings.ToLower(message), " ") + " "
}

func isAmongWords(name, words string) bool {
	return strings.Contains(words, " "+name+" ") || strings.Contains(words, " "+strings.ReplaceAll(name, "_", " ")+" ")
}

// ContainsName reports whether message contains an attribute's name, with underscores or spaces.
func ContainsName(message, name string) bool { return isAmongWords(name, splitWords(message)) }
