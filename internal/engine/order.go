package engine

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// sortSteps keeps the author's order, except that a step which plans a known value
// moves before the steps that read it. Otherwise they would miss that change.
//
// A step that only makes a value unknown does not move. An author lists it after
// a replacing rule so that the unknown value does not replace the resource.
func (p *Program) sortSteps() {
	sorted := make([]step, 0, len(p.steps))
	isVisited := make([]bool, len(p.steps))
	var visit func(index int)
	visit = func(index int) {
		// Marking it first leaves steps that depend on each other in their order.
		isVisited[index] = true
		for other := 0; other < len(p.steps) && len(p.Plans) > 0; other++ {
			if !isVisited[other] && p.mustPrecede(other, index) {
				visit(other)
			}
		}
		sorted = append(sorted, p.steps[index])
	}
	for index := range p.steps {
		if !isVisited[index] {
			visit(index)
		}
	}
	p.steps = sorted
	for _, decision := range p.Decisions {
		decision.PlannedLater = p.findPlannedAfter(decision.needs)
	}
}

// mustPrecede reports whether the step at writerIndex must run before the one at readerIndex.
func (p *Program) mustPrecede(writerIndex, readerIndex int) bool {
	writer, reader := p.steps[writerIndex].needs, p.steps[readerIndex].needs
	isListedFirst := writerIndex < readerIndex
	return slices.ContainsFunc(writer.plans, func(name string) bool {
		switch {
		case slices.Contains(reader.plans, name) && hasOverlap(writer.plannedPaths, reader.plannedPaths):
			// Both plan the value, and the one that is listed last decides.
			return isListedFirst
		case slices.Contains(reader.plans, name) && !hasOverlap(writer.plannedPaths, reader.readPaths):
			// They concern different fields of one attribute.
			return false
		case !slices.Contains(reader.reads, name):
			return false
		}
		return isListedFirst || writer.PlansKnownValue
	})
}

func hasOverlap(a, b []attrpath.Path) bool {
	return slices.ContainsFunc(a, func(path attrpath.Path) bool {
		return slices.ContainsFunc(b, func(other attrpath.Path) bool { return overlaps(path, other) })
	})
}

// findPlannedAfter lists the attributes that are planned only by the rule with needs, or after it.
func (p *Program) findPlannedAfter(needs *Needs) []string {
	var plannedBefore []string
	for _, step := range p.steps {
		if step.needs == needs {
			break
		}
		plannedBefore = append(plannedBefore, step.needs.plans...)
	}
	return slices.DeleteFunc(slices.Clone(p.Plans), func(name string) bool { return slices.Contains(plannedBefore, name) })
}
