package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// RepairOptions controls a search for a valid config.
type RepairOptions struct {
	// Goal reports whether the create plan of a config ends the search.
	Goal func(Outcome) bool
	// Keep is an argument that must stay set, with its enclosing blocks.
	Keep *Node
	// AllowOtherValue lets the search change the value of Keep.
	AllowOtherValue bool
	// Budget is the maximum number of configs to try.
	Budget int
}

// IsPlanned is the goal of a successful plan.
func IsPlanned(o Outcome) bool { return o.OK }

// IsValid is the goal of a config that is not rejected. It is also met if a hook is faulty or needs a client.
func IsValid(o Outcome) bool { return !o.IsRejected() }

// Attempt is a config and its create plan.
type Attempt struct {
	Source cty.Value // the config before conversion
	Outcome
	// hintsExhausted is true once the edits that the errors suggest have been tried.
	hintsExhausted bool
}

// getProgress is higher if the config passes validation, and if it has fewer errors.
func (a Attempt) getProgress() int {
	progress := -max(len(a.Errors), 1)
	if a.Validated {
		progress += 1000
	}
	return progress
}

// formatFailure returns a string that is equal for attempts that fail in the same way.
func (a Attempt) formatFailure() string {
	if a.Panic != nil {
		return a.Panic.Message + a.Panic.Location
	}
	return fmt.Sprint(a.ContractError, a.Errors)
}

// improvesOn reports whether a is closer to a valid config than previous.
func (a Attempt) improvesOn(previous Attempt) bool {
	if a.getProgress() != previous.getProgress() {
		return a.getProgress() > previous.getProgress()
	}
	// An error that is gone is progress, even if another replaced it. What follows "got" is only the value.
	message, _, _ := strings.Cut(a.GetFirstError(), "got")
	previousMessage, _, _ := strings.Cut(previous.GetFirstError(), "got")
	return message != previousMessage
}

// endsSearch reports whether further attempts are impossible, or would each restart a plugin.
func (a Attempt) endsSearch() bool {
	if a.Panic != nil {
		return a.Panic.IsRemote
	}
	return a.Session.Err != nil
}

// Repair returns the nearest config to start that meets the goal, or else the one
// that got furthest. The constraints between arguments are in the provider's code,
// so it reads the errors and edits the arguments that they name.
func (g *Generator) Repair(start cty.Value, options RepairOptions) (best Attempt, ok bool) {
	best = Attempt{Source: start, Outcome: g.PlanCreate(start)}
	if ok := options.Goal(best.Outcome); ok || best.endsSearch() {
		return best, ok
	}
	tried := []cty.Value{start}
	seenFailures := map[string]bool{best.formatFailure(): true}
	for queue := []Attempt{best}; len(queue) > 0; {
		// Errors are followed for as long as they suggest an edit.
		i := max(0, slices.IndexFunc(queue, func(a Attempt) bool { return !a.hintsExhausted }))
		current := queue[i]
		queue = slices.Delete(queue, i, i+1)
		if !current.hintsExhausted {
			queue = append(queue, Attempt{current.Source, current.Outcome, true})
		}
		for config := range g.listNeighbors(current, options) {
			if slices.ContainsFunc(tried, config.RawEquals) {
				continue
			}
			tried = append(tried, config)
			if len(tried) > options.Budget {
				return best, false
			}
			next := Attempt{Source: config, Outcome: g.PlanCreate(config)}
			if ok := options.Goal(next.Outcome); ok || next.endsSearch() {
				return next, ok
			}
			if next.getProgress() > best.getProgress() {
				best = next
			}
			if seenFailures[next.formatFailure()] {
				continue
			}
			seenFailures[next.formatFailure()] = true
			if next.improvesOn(current) {
				queue = append([]Attempt{next, current}, queue...)
				break
			}
			queue = append(queue, next)
		}
	}
	return best, false
}
