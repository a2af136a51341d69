package terraform

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Action is what a plan does to the resource.
type Action string

// The actions.
const (
	NoChange Action = "no change"
	Create   Action = "create"
	Update   Action = "update"
	Replace  Action = "replace"
	Delete   Action = "delete"
)

// Change is the part of a plan that every engine reports.
type Change struct {
	Action              Action
	Before, After       cty.Value
	RequiresReplace     []attrpath.Path // the paths that force a replacement
	Tainted             bool            // replaced because its Create failed
	CreateBeforeDestroy bool            // replaced under create_before_destroy
}

// Difference is an innermost path at which two values differ.
type Difference struct {
	Path          attrpath.Path
	Before, After cty.Value
}

// Differences descends into objects, maps and lists. A set differs as a whole.
func (c Change) Differences() []Difference {
	return findDifferences(nil, c.Before, c.After)
}

func findDifferences(path attrpath.Path, before, after cty.Value) (differences []Difference) {
	if IsKnownEqual(before, after) {
		return nil
	}
	if after.IsKnown() && !before.Type().IsSetType() && !after.Type().IsSetType() {
		for _, element := range ListElements(after) {
			if prior, exists := GetPath(before, element.Step); exists || !IsNullElement(element, before) {
				differences = append(differences, findDifferences(path.With(element.Step), prior, element.Value)...)
			} else {
				differences = append(differences, Difference{path.With(element.Step), Absent, element.Value})
			}
		}
		for _, element := range ListElements(before) {
			switch _, exists := GetPath(after, element.Step); {
			case exists:
			case IsNullElement(element, after):
				differences = append(differences, Difference{path.With(element.Step), element.Value, Absent})
			default:
				differences = append(differences, findDifferences(path.With(element.Step), element.Value, Absent)...)
			}
		}
	}
	if len(differences) == 0 {
		return []Difference{{path, before, after}}
	}
	return differences
}

// IsNullElement reports whether element is null, and still differs from its
// absence in other. That is false only for the null field of an object that is
// added or removed as a whole.
func IsNullElement(element Element, other cty.Value) bool {
	if element.Step.Kind == attrpath.Attr && !IsKnownNonNull(other) {
		return false
	}
	return element.Value.IsNull()
}
