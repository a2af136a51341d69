package rule

import (
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Unique requires that no two elements under the last * of path have the same
// value there: Unique("tag.*.key"), or Unique("names.*") for a plain list. It
// compares as the attribute's helper does. Null is absent, and an unknown value is
// checked once it is known.
func Unique(path string) Rule {
	return newUnique(equiv.Exact, path, engine.Constraint{Name: engine.Primitive.Name + "; for the elements of a list, add .*", Accepts: engine.Primitive.Accepts})
}

// UniqueBy is [Unique] for strings that are compared under f.
func UniqueBy(f equiv.Form, path string) Rule {
	return newUnique(f, path, engine.String)
}

func newUnique(f equiv.Form, path string, constraint engine.Constraint) Rule {
	type value struct {
		collection *model.Change
		form       int
		normalized string
	}
	return ruleFunc(func(c engine.Compiler) {
		target, ok := c.Resolve(path, constraint)
		if f == nil {
			c.Errors.Addf("UniqueBy has a nil form")
		}
		if ok && !target.Path.HasEvery() {
			c.Errors.Addf("path %q has no * to be unique among", path)
		}
		c.AddCheck(func(r *engine.Run) {
			first := make(map[value]*model.Change)
			for change := range r.Walk(target, model.FromConfig, nil) {
				if isConfigured(change) != model.True {
					continue
				}
				collection, normalized := change.FindSharedElement(target).Parent, model.NormalizeKey(f, change.Config.Primitive)
				for form := range max(len(change.Node.Forms), 1) {
					v := value{collection, form, change.Node.NormalizeBy(form, normalized)}
					if earlier, seen := first[v]; seen {
						reportDuplicate(r, change.RedactedPath(), earlier.RedactedPath())
						break
					}
					first[v] = change
				}
			}
		})
	})
}

func reportDuplicate(r *engine.Run, path, earlier attrpath.Path) {
	if path.String() == earlier.String() { // in a set, where elements have no index
		r.Report(path, "Duplicate value", "Duplicate value for %s; values must be unique.", path)
		return
	}
	r.Report(path, "Duplicate value", "%s is the same as %s; values must be unique.", path, earlier)
}
