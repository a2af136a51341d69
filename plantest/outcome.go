package plantest

import (
	"fmt"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Outcome is what a step must lead to.
type Outcome struct {
	action terraform.Action
	paths  []attrpath.Path
	fails  bool
	text   string
}

// Create wants a plan that creates the resource.
func Create() Outcome { return Outcome{action: terraform.Create} }

// NoChange wants an empty plan.
func NoChange() Outcome { return Outcome{action: terraform.NoChange} }

// Delete wants a plan that deletes the resource, in a step with Destroy.
func Delete() Outcome { return Outcome{action: terraform.Delete} }

// Update wants an update in place. If paths are given, something must change
// at or under each of them, and nothing may change elsewhere. These changes
// need no path:
//
//   - A computed value becomes unknown.
//   - A value goes from null to empty, or back.
//
// Update panics on a path that does not parse.
func Update(paths ...string) Outcome {
	return Outcome{action: terraform.Update, paths: mustParse("plantest.Update", paths)}
}

// Replace wants a replacement. If paths are given, each of them must force it,
// and no other path may, except id. It panics on a path that does not parse.
func Replace(paths ...string) Outcome {
	return Outcome{action: terraform.Replace, paths: mustParse("plantest.Replace", paths)}
}

// Error wants the step to fail, in any phase, with a message that contains
// substring. Differences in white space are ignored. A panic in the provider
// passes only if substring has the word "panic" in it. Later steps start from
// the state that the failure left.
func Error(substring string) Outcome { return Outcome{fails: true, text: substring} }

// String describes the outcome, as in "update of name, tags".
func (o Outcome) String() string {
	switch {
	case o.fails:
		return fmt.Sprintf("an error containing %q", o.text)
	case o.action == "":
		return "no error"
	case len(o.paths) == 0:
		return string(o.action)
	case o.action == terraform.Replace:
		return "replace forced by " + strings.Join(formatPaths(o.paths), ", ")
	}
	return "update of " + strings.Join(formatPaths(o.paths), ", ")
}

func mustParse(caller string, texts []string) []attrpath.Path {
	var wrong errlist.List
	paths := make([]attrpath.Path, len(texts))
	for i, text := range texts {
		var err error
		if paths[i], err = attrpath.Parse(text); err != nil {
			wrong.Addf("%v", err)
		}
	}
	wrong.Panic(caller)
	return paths
}

func formatPaths(paths []attrpath.Path) (texts []string) {
	for _, path := range paths {
		texts = append(texts, path.String())
	}
	return texts
}
