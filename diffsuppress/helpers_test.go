package diffsuppress_test

import (
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	os.Exit(m.Run())
}

// resource gives fields a spare attribute, for changes that have nothing to do with them.
func resource(fields st.Fields) *schema.Resource {
	fields["other"] = st.String()
	return &schema.Resource{Schema: fields}
}

// runBoth runs rows without Attach, and again with it. Attach must reject the
// attributes named in misplaced, and the rows that use them run only without it.
func runBoth(t *testing.T, fields st.Fields, rows []st.Row, misplaced ...string) {
	t.Helper()
	t.Run("without Attach", func(t *testing.T) { st.Run(t, resource(maps.Clone(fields)), rows) })
	t.Run("with Attach", func(t *testing.T) {
		valid, validRows := maps.Clone(fields), st.ForAttach(rows)
		message := st.PanicText(func() { customizediff.Attach(resource(maps.Clone(fields))) })
		for _, name := range misplaced {
			if !strings.Contains(message, `attribute "`+name) {
				t.Errorf("expected Attach to reject %q, got the panic %q", name, message)
			}
			delete(valid, name)
			validRows = slices.DeleteFunc(validRows, func(row st.Row) bool { return strings.Contains(row.State+row.Config, name) })
		}
		if message != "" && len(misplaced) == 0 {
			t.Fatal(message)
		}
		st.Run(t, customizediff.Attach(resource(valid)), validRows)
	})
}

func serverOwned(name string) bool { return strings.HasPrefix(name, "sys") }

// emptyIsSuccess is a form that declares a default.
func emptyIsSuccess(s string) (string, error) {
	if s == "" {
		return "success", nil
	}
	return s, nil
}
