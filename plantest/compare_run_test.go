package plantest_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

type resources = map[string]*schema.Resource

func newProviderComparer() plantest.Comparer {
	return plantest.Comparer{
		Old: plantest.Version{Provider: &schema.Provider{ResourcesMap: resources{
			"test_disk": resourceOf(fields{"zone": text(ifUnset), "size": integer(byDefault(1))}),
			"test_vm":   resourceOf(fields{"zone": text()}),
			"test_old":  resourceOf(fields{"zone": text()}),
		}}},
		New: plantest.Version{Provider: &schema.Provider{ResourcesMap: resources{
			"test_disk": resourceOf(fields{"zone": text(ifUnset, forceNew), "size": integer(byDefault(2))}),
			"test_vm":   resourceOf(fields{"zone": text(forceNew)}),
			"test_new":  resourceOf(fields{"zone": text()}),
		}}},
	}
}

func TestCompare_OrderAndGroups(t *testing.T) {
	t.Parallel()
	var streamed []string
	report, err := newProviderComparer().Stream(t.Context(), nil, func(part plantest.Report) {
		for _, f := range part.Findings {
			streamed = append(streamed, f.Resource)
		}
	})
	if err != nil || len(streamed) != len(report.Findings) {
		t.Fatalf("expected each finding to be streamed, got %v, %v", streamed, err)
	}
	var actual []string
	for line := range strings.Lines(report.String()) {
		if strings.HasPrefix(line, "[") || strings.HasPrefix(strings.TrimSpace(line), "test_") || strings.HasPrefix(line, "Compared") {
			actual = append(actual, strings.TrimSpace(line))
		}
	}
	expected := []string{
		"[destroys] zone now forces replacement", "test_disk zone: new_replacement", "test_vm zone: new_replacement",
		"[stops] test_old is removed", "test_old: schema_change",
		"[stops] size now plans an update", "test_disk size: new_update",
		"Compared 3 of 3 resources and 3 of 3 arguments. 4 findings from 3 causes.",
	}
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Errorf("%s\n%v", diff, report)
	}
	encoded, err := json.Marshal(report)
	if err != nil || !strings.HasPrefix(string(encoded), `{"findings":[{"resource":"test_disk","path":"zone","kind":"new_replacement",`) {
		t.Errorf("expected resource, path and kind in the JSON, got %s, %v", encoded, err)
	}
}

func TestComparerRun(t *testing.T) {
	t.Parallel()
	type comparer = plantest.Comparer
	needsClient := hooked(fields{"zone": text()}, func(_ resourceDiff, meta any) error { _ = meta.(*quotaClient); return nil })
	for _, c := range []struct {
		name     string
		modify   func(*comparer)
		expected string // a part of the failure; empty for a pass
	}{
		{"a finding says how to accept it", func(*comparer) {}, `plantest.Accepted{Resource: "test_disk", Path: "zone", Check: "new_replacement"}`},
		{"accepted and filtered", func(c *comparer) {
			c.Skip, c.Accepted = []string{"test_disk", "test_old"}, []plantest.Accepted{{Resource: "*", Path: "zone", Check: plantest.NewReplacement}}
		}, ""},
		{"an unused acceptance", func(c *comparer) {
			c.New, c.Accepted = c.Old, []plantest.Accepted{{Resource: "test_vm", Path: "zone", Check: plantest.NewUpdate}}
		}, "there is no such finding"},
		{"only a new resource is selected", func(c *comparer) { c.Only = []string{"test_new"} }, "no resource could be compared"},
		{"every plan needs a client", func(c *comparer) {
			c.Old, c.New = plantest.Version{Resource: needsClient}, plantest.Version{Resource: needsClient}
		}, "no resource could be compared"},
		{"a fake client", func(c *comparer) {
			c.Old, c.New, c.Meta = plantest.Version{Resource: needsClient}, plantest.Version{Resource: needsClient}, &quotaClient{}
		}, ""},
		{"a resource against several", func(c *comparer) { c.Old = plantest.Version{Resource: needsClient} }, "select one with Only"},
		{"a resource against the selected one", func(c *comparer) {
			c.Old, c.Only = plantest.Version{Resource: resourceOf(fields{"zone": text(forceNew)})}, []string{"test_vm"}
		}, ""},
		{"a version is missing", func(c *comparer) { c.New = plantest.Version{} }, "set exactly one of Resource, Provider, Server and Server6 in Comparer.New"},
		{"a transport error", func(c *comparer) {
			c.New = plantest.Version{Server: newFailingServer(c.Old.Provider, 2, "timeout")}
		}, "test_vm: the provider crashed or did not respond: timeout"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			comparer := newProviderComparer()
			c.modify(&comparer)
			actual := failureOf(t, func(t testing.TB) { comparer.Run(withoutLogs{t}) })
			if !strings.Contains(actual, c.expected) || (actual == "") != (c.expected == "") {
				t.Errorf("expected the failure %q, got %q", c.expected, actual)
			}
		})
	}
}

func TestCompare_StatesWithoutClient(t *testing.T) {
	t.Parallel()
	newResource := func() *schema.Resource {
		return hooked(fields{"x": text()}, func(_ resourceDiff, meta any) error { _ = meta.(*quotaClient); return nil })
	}
	dropping := withUpgrader(newResource(), func(s rawState) (rawState, error) { delete(s, "x"); return s, nil })
	report, err := plantest.Comparer{Old: plantest.Version{Resource: newResource()}, New: plantest.Version{Resource: dropping}}.Report(t.Context())
	if err != nil || !slices.Equal(listFindings(report), at("x", plantest.ValueLost)) || !strings.Contains(report.Summary(), "needs the provider's client") {
		t.Errorf("expected a lost value and plans that are not compared, got %v\n%v", err, report)
	}
}

func TestCompare_SharesBaselineWithAudit(t *testing.T) {
	comparer := newProviderComparer()
	comparer.Baseline, comparer.Only = filepath.Join(t.TempDir(), "baseline.txt"), []string{"test_disk"}
	auditor := plantest.Auditor{Provider: comparer.New.Provider, Baseline: comparer.Baseline}
	for _, update := range []string{"1", ""} {
		t.Setenv("PLANTEST_UPDATE_BASELINE", update)
		auditor.Run(t)
		comparer.Run(t)
	}
	content, err := os.ReadFile(comparer.Baseline)
	if expected := "\ntest_disk size: new_update\ntest_disk zone: hides a deletion\ntest_disk zone: new_replacement\n"; err != nil || !strings.HasSuffix(string(content), expected) {
		t.Errorf("expected the lines of both, got %q, %v", content, err)
	}
}

func TestCompare_CallsNoCRUDAndNoConfigure(t *testing.T) {
	t.Parallel()
	forbidden := func(context.Context, data, any) diag.Diagnostics {
		t.Error("a CRUD function was called")
		return diag.Errorf("forbidden")
	}
	r := hooked(fields{"x": text()}, func(_ resourceDiff, meta any) error {
		if meta != nil {
			t.Error("CustomizeDiff received the provider's client")
		}
		return nil
	})
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = forbidden, forbidden, forbidden, forbidden
	p := providerOf(r)
	p.SetMeta("a real client")
	p.ConfigureContextFunc = func(ctx context.Context, d data) (any, diag.Diagnostics) { return nil, forbidden(ctx, d, nil) }
	plantest.Comparer{Old: plantest.Version{Provider: p}, New: plantest.Version{Provider: p}}.Run(t)
}

func TestCompare_Cancellation(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	r := hooked(fields{"x": text()}, func(resourceDiff, any) error {
		if ctx.Err() != nil {
			t.Error("a hook was called after the cancellation")
		}
		cancel()
		return nil
	})
	_, err := plantest.Comparer{Old: plantest.Version{Resource: r}, New: plantest.Version{Resource: r}}.Report(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("expected context.Canceled, got %v", err)
	}
}
