package patterns_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/examples/patterns"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestTrimmedString(t *testing.T) {
	t.Parallel()
	type api = func(*schema.Resource) *schema.Resource
	pattern := func(serve api) *schema.Resource { return serve(patterns.TrimmedString()) }
	helper := func(serve api) *schema.Resource {
		return customizediff.Attach(serve(&schema.Resource{Schema: map[string]*schema.Schema{
			"ssh_key": {Type: schema.TypeString, Optional: true, ForceNew: true, DiffSuppressFunc: diffsuppress.TrimSpace},
		}}))
	}
	replace := plantest.Replace("ssh_key")
	for _, tc := range []struct {
		reason, before, after string
		want                  plantest.Outcome
		sent                  string // by the last Create
	}{
		{"a newline that the API drops", `"a\n"`, `"a\n"`, plantest.NoChange(), "a\n"},
		{"CRLF and an indent added", `"a"`, `"  a\r\n"`, plantest.NoChange(), "a"},
		{"only white space", `"\n"`, `"\n"`, plantest.NoChange(), "\n"},
		{"another text", `"a\n"`, `"b\n"`, replace, "b\n"},
		{"white space inside", `"a b"`, `"ab"`, replace, "ab"},
		{"added", `null`, `"a\n"`, replace, "a\n"},
		{"deleted", `"a\n"`, `null`, replace, ""},
		{"emptied", `"a\n"`, `""`, replace, ""},
		{"unknown", `"a"`, `unknown("a\n")`, replace, "a\n"},
		{"unknown on create and over nothing", `unknown("")`, `unknown("a")`, replace, "a"},
	} {
		onBoth(t, tc.reason, pattern, helper, func(t *testing.T, build func(api) *schema.Resource) {
			var sent string
			r := build(func(r *schema.Resource) *schema.Resource {
				return withAPI(r,
					func(d *schema.ResourceData) { sent = d.Get("ssh_key").(string) },
					func(d *schema.ResourceData) error { return d.Set("ssh_key", strings.TrimSpace(sent)) })
			})
			plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{
				{Config: "ssh_key = " + tc.before, Want: plantest.Create()},
				{Config: "ssh_key = " + tc.after, Want: tc.want},
			}})
			if sent != tc.sent {
				t.Errorf("Create received %q, want %q", sent, tc.sent)
			}
		})
	}
	onBoth(t, "stored white space deleted", pattern, helper, func(t *testing.T, build func(api) *schema.Resource) {
		noAPI := func(r *schema.Resource) *schema.Resource { return r }
		plantest.Run(t, plantest.Case{Resource: build(noAPI), Steps: []plantest.Step{{State: `{"ssh_key": " "}`, Want: replace}}})
	})
}
