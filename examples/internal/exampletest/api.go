// Package exampletest holds what the examples' tests have in common.
package exampletest

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// API returns an empty API that lasts as long as the test.
func API(t testing.TB) *cloud.Client {
	return cloud.Open(filepath.Join(t.TempDir(), example.File))
}

// WantJournal fails the test unless these are all the changes that api has made,
// in this order.
func WantJournal(t testing.TB, api *cloud.Client, want ...string) {
	t.Helper()
	got, err := api.Journal(t.Context())
	Must(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("changes made by the API (-want +got):\n%s", diff)
	}
}

// StoredAsPlanned checks that a step left the attribute in state exactly as the
// plan had it, however the API returned it.
func StoredAsPlanned(attribute string) func(testing.TB, plantest.Result) {
	return func(t testing.TB, r plantest.Result) {
		t.Helper()
		if got, want := r.State.GetAttr(attribute), r.Planned.GetAttr(attribute); !got.RawEquals(want) {
			t.Errorf("state has %s = %#v, want %#v", attribute, got, want)
		}
	}
}

// Must stops the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
