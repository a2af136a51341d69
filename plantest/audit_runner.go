package plantest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// progressInterval is the time between two lines of progress.
const progressInterval = 5 * time.Second

// providerCheck is an audit or a comparison. It implements the methods that Auditor and Comparer share.
type providerCheck struct {
	isComparison bool
	filter       resourceFilter
	accepted     []Accepted
	baselinePath string
	// connect returns the resource types, and a function that checks one. That is called concurrently.
	connect func(context.Context) (typeNames []string, checkResource func(typeName string) Report, err error)
}

// checkResult is a report without the accepted findings and those in the baseline.
type checkResult struct {
	Report
	unusedAccepted []Accepted
	fixedLineCount int // baseline lines that match no finding
}

func (c providerCheck) getNoun() string {
	if c.isComparison {
		return "comparison"
	}
	return "audit"
}

// report returns every finding. A resource that failed is an error.
func (c providerCheck) report(ctx context.Context) (Report, error) {
	c.accepted, c.baselinePath = nil, ""
	result, err := c.execute(ctx, os.Stderr, nil)
	return result.Report, errors.Join(err, result.joinFailures())
}

func (c providerCheck) run(t testing.TB) {
	t.Helper()
	result, err := c.execute(context.Background(), os.Stderr, nil)
	if result.Resources > 0 {
		t.Logf("%s", result.Summary())
	}
	if err != nil {
		t.Fatalf("%v", errors.Join(err, result.joinFailures()))
		return
	}
	if err := result.joinFailures(); err != nil {
		t.Errorf("%v", err)
	}
	for _, accepted := range result.unusedAccepted {
		t.Errorf("%s: %q is accepted at %q, but there is no such finding", accepted.Resource, accepted.Check, accepted.Path)
	}
	if result.fixedLineCount > 0 {
		t.Logf("%s has %s that the %s no longer finds. To remove them, run the test with %s=1.",
			c.baselinePath, formatCount(result.fixedLineCount, "line"), c.getNoun(), updateBaselineVariable)
	}
	for _, group := range groupByCause(result.Findings) {
		f := group[0]
		t.Errorf("%s\n  If this is intended, accept it with plantest.Accepted{Resource: %q, Path: %q, Check: %q}.", group, f.Resource, f.Path, f.Check)
	}
}

func (c providerCheck) execute(ctx context.Context, progress io.Writer, onResource func(Report)) (checkResult, error) {
	filterSDKLogs()
	typeNames, checkResource, err := c.connect(ctx)
	if err != nil {
		return checkResult{}, err
	}
	typeNames, err = c.filter.selectTypes(typeNames)
	if err != nil {
		return checkResult{}, err
	}
	baseline, err := readBaseline(c.baselinePath)
	if err != nil {
		return checkResult{}, err
	}

	result := checkResult{Report: Report{isComparison: c.isComparison}, unusedAccepted: slices.Clone(c.accepted)}
	checkedTypes := map[string]bool{}
	hasFindings := false
	forEachResource(ctx, typeNames, progress, c.getNoun(), checkResource, func(typeName string, part Report) {
		part.isComparison, checkedTypes[typeName] = c.isComparison, part.joinFailures() == nil
		hasFindings = hasFindings || len(part.Findings) > 0
		part.Findings = slices.DeleteFunc(part.Findings, func(f Finding) bool {
			result.unusedAccepted = slices.DeleteFunc(result.unusedAccepted, f.isAcceptedBy)
			return slices.ContainsFunc(c.accepted, f.isAcceptedBy) || baseline.record(f)
		})
		part.sort()
		result.add(part)
		if onResource != nil {
			onResource(part)
		}
	})
	if err := ctx.Err(); err != nil {
		return checkResult{}, err
	}
	result.sort()
	if err := result.verifyCoverage(hasFindings); err != nil {
		return result, err
	}
	result.unusedAccepted = slices.DeleteFunc(result.unusedAccepted, c.filter.mayExclude)
	result.fixedLineCount, err = baseline.finish(func(typeName string, check AuditCheck) bool {
		wasChecked, exists := checkedTypes[typeName]
		if !exists { // the type is filtered out, or no longer exists
			wasChecked = !c.filter.excludes(typeName)
		}
		return wasChecked && check.isComparison() == c.isComparison
	})
	return result, err
}

// forEachResource calls checkResource on all cores, and passes each report to
// onReport, one at a time. On a long run it writes its progress, unless that is nil.
func forEachResource(ctx context.Context, typeNames []string, progress io.Writer, noun string, checkResource func(string) Report, onReport func(string, Report)) {
	// Plans allocate much and retain little. A larger live heap makes the garbage
	// collector run less often, without a global setting.
	ballast := make([]byte, min(len(typeNames)/2, 1)<<24)
	defer runtime.KeepAlive(ballast)

	var (
		mu        sync.Mutex // guards the two below, progress and onReport
		running   []string
		doneCount int
	)
	withLock := func(f func()) {
		mu.Lock()
		defer mu.Unlock()
		f()
	}
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, typeName := range typeNames {
			group.Go(func() error {
				if ctx.Err() != nil {
					return nil
				}
				withLock(func() { running = append(running, typeName) })
				report := checkResource(typeName)
				withLock(func() {
					running = slices.DeleteFunc(running, func(other string) bool { return other == typeName })
					doneCount++
					if ctx.Err() == nil { // the report is otherwise incomplete
						onReport(typeName, report)
					}
				})
				return nil
			})
		}
		_ = group.Wait() // no task returns an error
	}()

	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		select {
		case <-finished:
			return
		case <-ticker.C:
			if progress == nil {
				continue
			}
			withLock(func() {
				slices.Sort(running)
				_, _ = fmt.Fprintf(progress, "%s: %d of %d resources done; now at %s\n", noun, doneCount, len(typeNames), strings.Join(running, ", "))
			})
		}
	}
}
