package migration_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfschemakit/tfschemakit/examples/migration"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

func newComparer() plantest.Comparer {
	return plantest.Comparer{
		Old: plantest.Version{Resource: migration.NewSDKDatabase()},
		New: plantest.Version{Server6: fwtest.Server(migration.NewDatabase)},
		Accepted: []plantest.Accepted{
			{Resource: "*", Path: "backup", Check: plantest.SchemaChange},
			{Resource: "*", Path: "port", Check: plantest.SchemaChange},
		},
	}
}

func TestComparison_OnlyAcceptedFindings(t *testing.T) {
	t.Parallel()
	comparer := newComparer()
	var expected []string
	for _, accepted := range comparer.Accepted {
		expected = append(expected, fmt.Sprint(accepted.Path, ": ", accepted.Check))
	}

	// Without Accepted the report has every finding, so a stale entry fails the test too.
	comparer.Accepted = nil
	report, err := comparer.Report(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var actual []string
	for _, finding := range report.Findings {
		actual = append(actual, fmt.Sprint(finding.Path, ": ", finding.Check))
	}
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Errorf("findings (-expected +actual):\n%s\n%s", diff, report)
	}
	if len(report.NotProbed) > 0 {
		t.Errorf("expected every argument to be compared, got NotProbed = %v", report.NotProbed)
	}
}
