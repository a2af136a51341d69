package combined

import (
	"fmt"
	"regexp"
	"strings"
)

// Report is what happened in a story, up to its first failure.
type Report struct {
	Failure Kind // empty if there was none
	Actions []Action

	LawfulStops      int // applies that stopped as guarantee 6 allows
	UnavoidableStops int // applies that stopped as revertsToStored describes

	detail   string
	fields   []*Field
	provider Provider
	turns    []turn
}

// oneLine drops the layout of a plan, and keeps a stack trace as it is.
func oneLine(text string) string {
	if strings.Contains(text, "panic") {
		return text
	}
	return layout.ReplaceAllString(text, " ")
}

var layout = regexp.MustCompile(`(?m)^ *#.*\n|\s+`)

// String tells the story, and ends with the plan of the last step.
func (r Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", r.Failure, r.detail)
	if r.provider != nil {
		fmt.Fprintf(&text, "%s\n", r.provider)
	}
	for i, t := range r.turns {
		fmt.Fprintf(&text, "step %d: %s\n", i+1, t.Action)
		if t.Drift != nil {
			fmt.Fprintf(&text, "  drift   %s\n", expression(t.before))
		}
		if t.Import {
			text.WriteString("  import\n")
		}
		config := strings.NewReplacer("{\n", "{ ", "\n}", " }", "\n", "; ").Replace(t.hcl(r.fields))
		fmt.Fprintf(&text, "  config  %s\n  state   %s\n", config, t.State)
		if i == len(r.turns)-1 {
			fmt.Fprintf(&text, "  API     %s\n  planned %s\n  error   %s\n", expression(t.after), oneLine(t.Plan), oneLine(t.Err))
		}
	}
	return text.String()
}
