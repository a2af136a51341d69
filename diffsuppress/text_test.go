package diffsuppress_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestTextWithoutResourceData(t *testing.T) {
	t.Parallel()
	const unknown = "74D93920-ED26-11E3-AC10-0800200C9A66"
	tests := []struct {
		reason             string
		f                  schema.SchemaDiffSuppressFunc
		key, before, after string
		want               bool
	}{
		{"final newline", diffsuppress.TrimSpace, "v", "note", "note\r\n", true},
		{"inner blank", diffsuppress.TrimSpace, "v", "a b", "ab", false},
		{"case", diffsuppress.FoldCase, "v", "ÉCOLE", "école", true},
		{"accents", diffsuppress.FoldCase, "v", "ecole", "école", false},
		{"two invalid bytes", diffsuppress.FoldCase, "v", "\xfe", "\xff", false},
		{"the marker of an unknown", diffsuppress.FoldCase, "v", strings.ToLower(unknown), unknown, false},
		{"key order", diffsuppress.JSON, "v", `{"a":1,"b":2}`, `{"b":2,"a":1}`, true},
		{"array order", diffsuppress.JSON, "v", `[1,2]`, `[2,1]`, false},
		{"a list's count", diffsuppress.By(equiv.Bool), "v.#", "1", "true", false},
		{"a map's count", diffsuppress.By(equiv.Bool), "v.%", "1", "true", false},
		{"config says less", diffsuppress.Matching(equiv.PartialVersion), "v", "1.2.7", "1.2", true},
		{"config says more", diffsuppress.Matching(equiv.PartialVersion), "v", "1.2", "1.2.7", false},
		{"a list needs raw values", diffsuppress.IgnoreOrder, "v.0", "a", "b", false},
		{"a map needs raw values", diffsuppress.IgnoreKeyPrefixes("sys"), "v.sys", "a", "", false},
		{"a default needs raw values", diffsuppress.OmittedIs(40), "v", "40", "0", false},
		{"one of several", diffsuppress.Any(diffsuppress.TrimSpace, diffsuppress.FoldCase), "v", "a", "A", true},
		{"several at once", diffsuppress.Any(diffsuppress.TrimSpace, diffsuppress.FoldCase), "v", "a", "A\n", false},
	}
	for _, test := range tests {
		if got := test.f(test.key, test.before, test.after, nil); got != test.want {
			t.Errorf("%s: got %t, want %t", test.reason, got, test.want)
		}
	}
}

func TestTextDoesNotAllocateWhereValuesDiffer(t *testing.T) {
	d := resource(st.Fields{}).TestResourceData()
	for name, f := range map[string]schema.SchemaDiffSuppressFunc{"TrimSpace": diffsuppress.TrimSpace, "FoldCase": diffsuppress.FoldCase} {
		if n := testing.AllocsPerRun(100, func() { f("other", " Größe One\n", " größe Two\n", d) }); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

func TestTextInPlans(t *testing.T) {
	t.Parallel()
	trim := st.Suppress(diffsuppress.TrimSpace)
	runBoth(t, st.Fields{
		"note":      st.String(trim, st.ForceNew),
		"mode":      st.String(trim, st.Default("fast")),
		"limit":     st.String(st.Suppress(diffsuppress.By(equiv.Quantity))),
		"addresses": st.Strings(st.Suppress(diffsuppress.By(equiv.IP))),
		"lines":     st.List(st.String(trim)),
		"labels":    st.Map(trim),
		"count_of":  st.Int(st.Suppress(diffsuppress.By(func(string) (string, error) { return "all alike", nil }))),
		"task":      st.Blocks(st.Fields{"key": st.String(), "when": st.String(st.Suppress(diffsuppress.By(emptyIsSuccess)))}),
	}, []st.Row{
		{Reason: "respelled", State: `{"note":"a","mode":"fast"}`, Config: `note = "a\n"`, Want: plantest.NoChange()},
		{
			Reason: "respelled beside a real change",
			State:  `{"note":"a","mode":"fast"}`,
			Config: `note = "a\n"; other = "x"`,
			Want:   plantest.Update("other"),
			After:  `{"note":"a"}`,
		},
		{Reason: "changed", State: `{"note":"a","mode":"fast"}`, Config: `note = "b\n"`, Want: plantest.Replace("note")},
		{Reason: "a blank reaches Create", Config: `note = " "`, Want: plantest.Create(), After: `{"note":" "}`},
		{Reason: "a blank is deleted", State: `{"note":" ","mode":"fast"}`, Want: plantest.Replace("note")},
		{Reason: "back to the schema default, in another representation", State: `{"mode":"fast\n"}`, Want: plantest.NoChange()},
		{Reason: "back to the schema default", State: `{"mode":"slow"}`, Want: plantest.Update("mode")},
		{Reason: "an int is deleted", State: `{"count_of":4,"mode":"fast"}`, Want: plantest.Update("count_of")},
		{
			Reason:   "an int is unknown",
			State:    `{"count_of":4,"mode":"fast"}`,
			Config:   `count_of = unknown(5)`,
			Want:     plantest.Update("count_of"),
			PlanOnly: true,
		},
		{
			Reason: "text that does not parse",
			State:  `{"limit":"2500000","mode":"fast"}`, Config: `limit = "2.5 megs"`, Want: plantest.Update("limit"),
		},
		{
			Reason: "two texts that do not parse",
			State:  `{"limit":"big","mode":"fast"}`, Config: `limit = "small"`, Want: plantest.Update("limit"),
		},
		{
			Reason: "a list on create",
			Config: `addresses = ["2001:db8::1", "2001:db8::2"]`,
			Want:   plantest.Create(),
			After:  `{"addresses":["2001:db8::1","2001:db8::2"]}`,
		},
		{
			Reason: "an unknown list on create",
			Config: `addresses = unknown(["::1"])`, Want: plantest.Create(), After: `{"addresses":["::1"]}`,
		},
		{
			Reason: "an unknown list over an empty one",
			State:  `{"addresses":[],"mode":"fast"}`,
			Config: `addresses = unknown(["::1"])`,
			Want:   plantest.Update("addresses"),
			After:  `{"addresses":["::1"]}`,
		},
		{
			Reason: "list elements",
			State:  `{"addresses":["::1"],"mode":"fast"}`, Config: `addresses = ["0:0:0:0:0:0:0:1"]`, Want: plantest.NoChange(),
		},
		{
			Reason: "a blank element is added",
			State:  `{"lines":["a"],"mode":"fast"}`,
			Config: `lines = ["a\n", " "]`,
			Want:   plantest.Update("lines"),
			After:  `{"lines":["a"," "]}`,
		},
		{
			Reason: "a blank element is removed",
			State:  `{"lines":["a"," "],"mode":"fast"}`,
			Config: `lines = ["a"]`,
			Want:   plantest.Update("lines"),
			After:  `{"lines":["a"]}`,
		},
		{
			Reason: "a map value under a key with dots",
			State:  `{"labels":{"app.io/a.0":"x"},"mode":"fast"}`,
			Config: `labels = { "app.io/a.0" = "x " }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "an empty map value is added",
			State:  `{"labels":{"a":"x"},"mode":"fast"}`,
			Config: `labels = { a = "x", b = "" }`,
			Want:   plantest.Update("labels"),
			After:  `{"labels":{"a":"x","b":""}}`,
		},
		{
			Reason: "an empty map value changes its key",
			State:  `{"labels":{"a":""},"mode":"fast"}`,
			Config: `labels = { b = "" }`,
			Want:   plantest.Update("labels"),
			After:  `{"labels":{"b":""}}`,
		},
		{
			Reason: "a declared default is omitted",
			State:  `{"task":[{"key":"a","when":"success"}],"mode":"fast"}`,
			Config: `task { key = "a" }`,
			Want:   plantest.NoChange(),
		},
		{
			Reason: "another value is deleted",
			State:  `{"task":[{"key":"a","when":"failure"}],"mode":"fast"}`,
			Config: `task { key = "a" }`,
			Want:   plantest.Update("task.0.when"),
		},
		{
			Reason: "a declared default in a new block",
			State:  `{"mode":"fast"}`,
			Config: `task { when = "success" }`,
			Want:   plantest.Update("task"),
			After:  `{"task":[{"key":"","when":"success"}]}`,
		},
		{
			Reason: "a field stays with its block",
			State:  `{"task":[{"key":"b","when":"failure"}],"mode":"fast"}`,
			Config: `task { key = "a" }; task {; key = "b"; when = "failure"; }`,
			Want:   plantest.Update("task"),
			After:  `{"task":[{"key":"a","when":""},{"key":"b","when":"failure"}]}`,
		},
	}, "count_of")
}

func TestMatchingInPlans(t *testing.T) {
	t.Parallel()
	partial := st.Suppress(diffsuppress.Matching(equiv.PartialVersion))
	runBoth(t, st.Fields{
		"version": st.String(partial),
		"loose":   st.String(st.Suppress(diffsuppress.Matching(func(config, remote string) bool { return strings.HasPrefix(remote, config) }))),
		"pool":    st.Blocks(st.Fields{"name": st.String(), "version": st.String(partial)}),
	}, []st.Row{
		{Reason: "config says less", State: `{"version":"1.2.7"}`, Config: `version = "1.2"`, Want: plantest.NoChange()},
		{Reason: "config says more", State: `{"version":"1.2"}`, Config: `version = "1.2.7"`, Want: plantest.Update("version")},
		{Reason: "deleted, though the match takes anything for empty", State: `{"loose":"abc"}`, Want: plantest.Update("loose")},
		{
			Reason: "a renamed block keeps its value",
			State:  `{"pool":[{"name":"a","version":"1.2.7"}]}`,
			Config: `pool {; name = "b"; version = "1.2"; }`,
			Want:   plantest.Update("pool.0.name"),
		},
		{
			Reason: "an inserted block does not inherit",
			State:  `{"pool":[{"name":"b","version":"1.2.7"}]}`,
			Config: `pool {; name = "a"; version = "1.2"; }; pool {; name = "b"; version = "1.2"; }`,
			Want:   plantest.Update("pool"),
			After:  `{"pool":[{"name":"a","version":"1.2"},{"name":"b","version":"1.2"}]}`,
		},
	})
}

func TestTextOnRefresh(t *testing.T) {
	t.Parallel()
	tests := []struct {
		reason              string
		f                   schema.SchemaDiffSuppressFunc
		prior, remote, want string
	}{
		{"the prior spelling is kept", diffsuppress.TrimSpace, "a\n", "a", "a\n"},
		{"drift shows", diffsuppress.TrimSpace, "a", "b", "b"},
		{"the server says more", diffsuppress.Matching(equiv.PartialVersion), "1.2", "1.2.7", "1.2"},
		{"the server says less", diffsuppress.Matching(equiv.PartialVersion), "1.2.7", "1.2", "1.2"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			r := resource(st.Fields{"v": st.String(st.Suppress(test.f), func(s *schema.Schema) { s.DiffSuppressOnRefresh = true })})
			r.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				return diag.FromErr(d.Set("v", test.remote))
			}
			plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{{
				State:  fmt.Sprintf(`{"v":%q}`, test.prior),
				Config: fmt.Sprintf(`v = %q`, test.remote),
				Check:  func(t testing.TB, r plantest.Result) { st.CheckValues(t, r.Prior, fmt.Sprintf(`{"v":%q}`, test.want)) },
			}}})
		})
	}
}
