package plantest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
)

// Report is the result of an audit or a comparison.
type Report struct {
	// Findings are ordered by harm, the worst first, and then by resource, path and
	// check. Those of a comparison are ordered by kind before resource.
	Findings []Finding `json:"findings"`
	// Resources and Arguments count what was selected, probed or not.
	Resources int `json:"resources"`
	Arguments int `json:"arguments"`
	// PlainArguments counts the SDKv2 arguments that needed no probe in an audit,
	// because no function of the provider sees them before apply.
	PlainArguments int `json:"plain_arguments,omitempty"`
	// NotProbed lists each resource and argument that was not fully probed or compared.
	NotProbed []NotProbed `json:"not_probed,omitempty"`

	isComparison bool
}

// NotProbed is a resource or an argument that could not be fully probed or compared.
type NotProbed struct {
	Resource string `json:"resource"`
	Path     string `json:"path"` // empty for the resource itself
	Reason   string `json:"reason"`
	Detail   string `json:"detail,omitempty"` // the provider's error, if it gave one
	// Failed is true for a resource whose server returned a transport error, as
	// after a crash or a timeout.
	Failed bool `json:"failed,omitempty"`
}

// newResourceReport returns the report of one resource type, without its findings.
func newResourceReport(typeName string, coverage generate.Coverage) Report {
	r := Report{Resources: 1, Arguments: coverage.ArgumentCount}
	for path, skipped := range coverage.Skipped {
		r.NotProbed = append(r.NotProbed, NotProbed{typeName, path, skipped.Reason, skipped.Detail, path == "" && coverage.Err != nil})
	}
	return r
}

func (r *Report) add(part Report) {
	r.Findings, r.NotProbed = append(r.Findings, part.Findings...), append(r.NotProbed, part.NotProbed...)
	r.Resources += part.Resources
	r.Arguments += part.Arguments
	r.PlainArguments += part.PlainArguments
}

func (r Report) sort() {
	slices.SortFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.Harm, b.Harm), cmp.Compare(slices.Index(comparisonKinds, a.Check), slices.Index(comparisonKinds, b.Check)),
			cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Check, b.Check),
		)
	})
	slices.SortFunc(r.NotProbed, func(a, b NotProbed) int {
		return cmp.Or(cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Path, b.Path))
	})
}

// joinFailures returns the transport error of each resource that failed, or nil.
func (r Report) joinFailures() error {
	var errs []error
	for _, entry := range r.NotProbed {
		if entry.Failed {
			errs = append(errs, fmt.Errorf("%s: %s: %s", entry.Resource, entry.Reason, entry.Detail))
		}
	}
	return errors.Join(errs...)
}

// verifyCoverage returns an error for a run that must not pass because it checked nothing.
func (r Report) verifyCoverage(hasFindings bool) error {
	skippedCount, failedCount := 0, 0
	for _, entry := range r.NotProbed {
		if entry.Path == "" {
			skippedCount++
		}
		if entry.Failed {
			failedCount++
		}
	}
	switch {
	case hasFindings:
	case r.isComparison && skippedCount == r.Resources:
		return errors.New("the plans of no resource could be compared")
	case failedCount > 0 && failedCount == r.Resources:
		return errors.New("no resource could be audited")
	}
	return nil
}

// Summary says how many resources and arguments were probed or compared, and why the rest were not.
func (r Report) Summary() string {
	verb := "Probed"
	if r.isComparison {
		verb = "Compared"
	}
	resourceCount, argumentCount := r.Resources, r.Arguments-r.PlainArguments
	resourcesByReason, argumentCounts := map[string][]string{}, map[string]int{}
	for _, entry := range r.NotProbed {
		if entry.Path == "" {
			resourceCount--
			resourcesByReason[entry.Reason] = append(resourcesByReason[entry.Reason], entry.Resource)
		} else {
			argumentCount--
			argumentCounts[entry.Reason]++
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s %d of %s and %d of %s.", verb, resourceCount, formatCount(r.Resources, "resource"), argumentCount, formatCount(r.Arguments-r.PlainArguments, "argument"))
	if r.PlainArguments > 0 {
		fmt.Fprintf(&b, " No hook sees the other %s.", formatCount(r.PlainArguments, "argument"))
	}
	fmt.Fprintf(&b, " %s from %s.", formatCount(len(r.Findings), "finding"), formatCount(len(groupByCause(r.Findings)), "cause"))
	reasons := slices.AppendSeq(slices.Collect(maps.Keys(resourcesByReason)), maps.Keys(argumentCounts))
	slices.Sort(reasons)
	for _, reason := range slices.Compact(reasons) {
		fmt.Fprintf(&b, "\nNot %s, because %s: %s", strings.ToLower(verb), reason, formatCount(argumentCounts[reason], "argument"))
		if names := resourcesByReason[reason]; len(names) > 0 {
			fmt.Fprintf(&b, " and %s (%s)", formatCount(len(names), "resource"), strings.Join(names, ", "))
		}
	}
	if err := r.joinFailures(); err != nil {
		fmt.Fprintf(&b, "\n%v", err)
	}
	return b.String()
}

// FormatFindings returns the findings, grouped by cause, with a blank line after each group.
func (r Report) FormatFindings() string {
	var b strings.Builder
	for _, group := range groupByCause(r.Findings) {
		fmt.Fprintf(&b, "%s\n\n", group)
	}
	return b.String()
}

// String returns the findings, grouped by cause, and then the summary.
func (r Report) String() string {
	return r.FormatFindings() + r.Summary()
}

// causeGroup contains the findings that have one cause, the worst first.
type causeGroup []Finding

// groupByCause preserves the order of findings, so the group with the worst one is first.
func groupByCause(findings []Finding) (groups []causeGroup) {
	indexes := map[string]int{}
	for _, f := range findings {
		if _, ok := indexes[f.Cause]; !ok {
			indexes[f.Cause], groups = len(groups), append(groups, nil)
		}
		groups[indexes[f.Cause]] = append(groups[indexes[f.Cause]], f)
	}
	return groups
}

// String prints the first finding of each check in full, and the headlines of the others.
func (g causeGroup) String() string {
	var full, headlines strings.Builder
	fmt.Fprintf(&full, "[%s] %s", g[0].Harm, g[0].Cause)
	isPrinted := map[AuditCheck]bool{}
	for _, f := range g {
		if isPrinted[f.Check] {
			headlines.WriteString("\n  " + f.formatHeadline())
		} else {
			full.WriteString("\n" + f.String())
		}
		isPrinted[f.Check] = true
	}
	if headlines.Len() > 0 {
		full.WriteString("\nThe same cause also gives:" + headlines.String())
	}
	return full.String()
}

func formatCount(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
