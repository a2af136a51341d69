package model

import (
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// comparer reports whether a configured value asks for anything that a prior value lacks.
// Each compare method returns True for a real change.
type comparer struct {
	confidence Confidence
	// change is the path being compared. It follows the comparison only into nodes that have conditions.
	change *Change
	// countsUnset disables IgnoredWhileUnset.
	countsUnset bool
	// assumesConditions takes each unknown condition for true.
	assumesConditions bool
}

func (c *Change) newComparer() comparer { return comparer{confidence: SameElement, change: c} }

// descend returns the comparer for a child of the current path.
func (c comparer) descend(step attrpath.Step, n *Node, config, prior Value) comparer {
	if n.needsContext {
		c.change = c.change.newChild(step, n, prior, config)
	}
	return c
}

func (c comparer) compareChild(step attrpath.Step, n *Node, config, prior Value) Tribool {
	return c.descend(step, n, config, prior).compare(n, config, prior)
}

func (c comparer) compare(n *Node, config, prior Value) Tribool {
	if len(n.When) == 0 {
		return c.compareUnconditionally(n, config, prior)
	}
	// A server default is the one declaration that can make two equal values differ.
	canNarrow := n.hasConditionalDefault && config.IsNull() != prior.IsNull()
	// Evaluating no condition for an unchanged value avoids false cycles between conditions.
	if !canNarrow && c.isEqualWithoutConditions(n, config, prior) {
		return False
	}
	if c.assumesConditions && !canNarrow {
		possible, _ := c.change.resolveVariant(n, Unknown)
		return c.compareUnconditionally(possible, config, prior)
	}
	certain, sawUnknown := c.change.resolveVariant(n, True)
	differs := c.compareUnconditionally(certain, config, prior)
	switch {
	case !sawUnknown:
		return differs
	case differs == False && canNarrow:
		return Unknown
	case differs != True:
		return differs
	}
	// The change is certain only if it remains when every unknown condition turns out true.
	// Trying both results again in each nested block would take exponential time.
	c.assumesConditions = true
	possible, _ := c.change.resolveVariant(n, Unknown)
	return c.compareUnconditionally(possible, config, prior).Or(Unknown)
}

// isEqualWithoutConditions does not compare a composite value item by item,
// since doing so twice at each depth would take exponential time.
func (c comparer) isEqualWithoutConditions(n *Node, config, prior Value) bool {
	if n.IsPrimitive() || len(config.Items) == 0 {
		return c.compareUnconditionally(n, config, prior) == False
	}
	return Identical(config, prior) && !config.ContainsUnknown()
}

func (c comparer) compareUnconditionally(n *Node, config, prior Value) Tribool {
	switch {
	case prior.IsUnknown():
		// There is no state at validate.
		return Unknown
	case c.preservesPriorValue(n, config, prior):
		return False
	case config.hasSuppressedPrior() && *config.Metadata.SuppressedPrior == n.formatPrimitive(prior, n.NullEquality):
		return False
	case config.IsUnknown():
		return Unknown
	case n.IsMapEntry && config.IsNull() != prior.IsNull():
		// An absent key equals only its server default, not "".
		return FromBool(!n.HasServerDefault() || !n.equalPrimitives(config, prior))
	case n.IsPrimitive():
		return c.comparePrimitives(n, config, prior)
	case n.Kind == Object:
		return c.compareObjects(n, config, prior)
	}
	return c.compareCollections(n, config, prior)
}

// preservesPriorValue reports whether the prior value stays, whatever it is.
func (c comparer) preservesPriorValue(n *Node, config, prior Value) bool {
	switch {
	case n.WriteOnly, n.isUnconfiguredComputed(config, prior):
		return true
	case c.confidence < SameElement:
		// The prior value may be another element's.
		return false
	case n.Ignored:
		return true
	case n.PreservesOmitted && n.IsOmitted(config):
		return true
	}
	return n.IgnoredWhileUnset && !c.countsUnset && n.isUnsetInState(prior)
}

func (c comparer) comparePrimitives(n *Node, config, prior Value) Tribool {
	switch {
	case config.IsNull() && !prior.IsNull():
		return FromBool(!n.equalsOmitted(prior))
	case n.equalPrimitives(config, prior):
		return False
	case !c.confidence.allowsServerValues():
		// A match would put the more specific value of another element into this one.
		return True
	case n.EmptyMatchesAny && config.Primitive == "":
		return False
	}
	return c.applyMatches(n, config, n.formatPrimitive(prior, n.NullEquality)).Not()
}

func (n *Node) equalPrimitives(a, b Value) bool {
	return n.EqualStrings(n.formatPrimitive(a, n.NullEquality), n.formatPrimitive(b, n.NullEquality))
}

// equalsOmitted reports whether deleting the argument leaves a non-null prior value unchanged.
func (n *Node) equalsOmitted(prior Value) bool {
	switch {
	case n.NullEquality == NullEqualsZero && prior.Primitive == "":
		// SDKv2 stores "" for an omitted string, also if the server has another default.
		return true
	case !n.HasServerDefault() && !n.IsElement() && isWhitespace(prior.Primitive):
		// Whitespace is a value, such as a delimiter, although a form may reduce it to "".
		return false
	}
	return n.equalPrimitives(Value{}, prior)
}

// isWhitespace reports whether s contains whitespace and nothing else.
func isWhitespace(s string) bool { return s != "" && strings.TrimSpace(s) == "" }

// applyMatches reports whether one of the matches of n accepts prior for config.
func (c comparer) applyMatches(n *Node, config Value, prior string) Tribool {
	configured := config.GetConfiguredString()
	// A match never suppresses the deletion of an argument, and needs a value to test.
	if configured == "" || prior == nullString {
		return False
	}
	matches := False
	for _, match := range n.Matches {
		if match.Plain != nil {
			matches = matches.Or(FromBool(match.Plain(configured, prior)))
		} else {
			matches = matches.Or(match.WithSibling(c.change, configured, prior))
		}
	}
	return matches
}

func (c comparer) compareObjects(n *Node, config, prior Value) Tribool {
	switch {
	case config.IsNull() && prior.IsNull():
		return False
	case c.equalAsAbsentObjects(n, config, prior):
		return False
	case config.IsNull(), prior.IsNull():
		return True
	}
	differs := False
	for _, i := range n.compared {
		field := n.Fields[i]
		differs = differs.Or(c.compareChild(field.Step(), field, config.Items[i], prior.Items[i]))
		if differs == True {
			break
		}
	}
	return differs
}
