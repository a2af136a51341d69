package plantest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

const (
	updateBaselineVariable = "PLANTEST_UPDATE_BASELINE"
	baselineHeader         = "# Findings that are not fixed yet. To rewrite this file, run again with " + updateBaselineVariable + "=1."
)

// baselineFile is a file with the headline of one finding on each line. The zero value is no file.
type baselineFile struct {
	path       string
	isUpdating bool
	// isFound has an entry for each line. It is true if this run has that finding.
	isFound map[string]bool
}

func readBaseline(path string) (baselineFile, error) {
	if path == "" {
		return baselineFile{}, nil
	}
	b := baselineFile{path: path, isUpdating: os.Getenv(updateBaselineVariable) == "1", isFound: map[string]bool{}}
	content, err := os.ReadFile(path)
	if b.isUpdating && errors.Is(err, fs.ErrNotExist) {
		return b, nil
	}
	if err != nil {
		return b, fmt.Errorf("reading the baseline (to create it, run again with %s=1): %w", updateBaselineVariable, err)
	}
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\uFEFF")) {
		line = strings.Join(strings.Fields(line), " ")
		if line != "" && !strings.HasPrefix(line, "#") {
			b.isFound[line] = false
		}
	}
	return b, nil
}

// record notes that the run found f, and reports whether the baseline lists it.
func (b baselineFile) record(f Finding) bool {
	_, isListed := b.isFound[f.formatHeadline()]
	if !isListed && !b.isUpdating {
		return false
	}
	b.isFound[f.formatHeadline()] = true
	return true
}

// finish returns the number of lines that are fixed, or rewrites the file without
// them. A line is fixed only if wasChecked says that this run could have found it.
func (b baselineFile) finish(wasChecked func(typeName string, check AuditCheck) bool) (fixedCount int, err error) {
	lineCount := len(b.isFound)
	maps.DeleteFunc(b.isFound, func(line string, isFound bool) bool {
		location, check, _ := strings.Cut(line, ": ")
		typeName, _, _ := strings.Cut(location, " ")
		return !isFound && wasChecked(typeName, AuditCheck(check))
	})
	if !b.isUpdating {
		return lineCount - len(b.isFound), nil
	}
	lines := slices.Insert(slices.Sorted(maps.Keys(b.isFound)), 0, baselineHeader)
	return 0, os.WriteFile(b.path, []byte(strings.Join(lines, "\n")+"\n"), 0o644)
}
