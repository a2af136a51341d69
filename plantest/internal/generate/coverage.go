package generate

import (
	"slices"
	"strings"
)

// Coverage says how much of a resource was probed.
type Coverage struct {
	ArgumentCount int
	// Skipped contains what was not fully probed, by path. The resource itself has the empty path.
	Skipped map[string]SkipReason
	// Err is the transport error that ended the probes, if any.
	Err error
}

// ReasonTransportError is the reason for a resource whose session ended with an error.
const ReasonTransportError = "the provider crashed or did not respond"

// GetCoverage returns the coverage of the resource. resourceReason, unless it is
// zero, applies to the resource and to every argument, and err overrides it.
// A block that was skipped for the size of the schema counts as one argument.
func (g *Generator) GetCoverage(resourceReason SkipReason, err error) Coverage {
	coverage := Coverage{Skipped: map[string]SkipReason{}, Err: err}
	if err != nil {
		resourceReason = SkipReason{ReasonTransportError, ShortenMessage(err.Error())}
	}
	if resourceReason != (SkipReason{}) {
		coverage.Skipped[""] = resourceReason
	}
	for _, n := range g.Root.ListArguments() {
		if g.Skipped[n.Parent].Reason == ReasonLargeSchema {
			continue
		}
		coverage.ArgumentCount++
		if resourceReason != (SkipReason{}) {
			coverage.Skipped[n.Path.String()] = resourceReason
		} else if reason, ok := g.Skipped[n]; ok {
			coverage.Skipped[n.Path.String()] = reason
		}
	}
	return coverage
}

// SelectArguments returns the arguments to probe through a server, and records the
// others as skipped. A server's time for one plan grows with the schema, so without
// a limit the total is quadratic, and recursive schemas have 100,000 arguments.
// The shallowest are selected.
func (g *Generator) SelectArguments() []*Node {
	const maxWork = 500_000 // arguments probed times arguments in the schema
	arguments := g.Root.ListArguments()
	limit := max(maxWork/max(len(arguments), 1), 10)
	if len(arguments) <= limit {
		return arguments
	}
	slices.SortStableFunc(arguments, func(a, b *Node) int { return strings.Count(a.Key, ".") - strings.Count(b.Key, ".") })
	for _, n := range arguments[limit:] {
		g.Skipped[n] = SkipReason{Reason: ReasonLargeSchema}
	}
	return arguments[:limit]
}
