package customizediff_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/internal/tfcli"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// A CLI takes little longer for hundreds of resources than for one, so the
// cells go into one config.
func TestTheMatrixUnderRealCLIs(t *testing.T) {
	t.Parallel()
	for _, engine := range plantest.CLIs(t) {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			planned, applied := newBatch(), newBatch()
			references := make(map[string]string)
			for i, c := range matrix() {
				flags := []string{"true", "false", "unknown(true)"}
				if !strings.Contains(c.config, "unknown") {
					flags = []string{"unknown(true)"}
					if i%5 == 0 { // a sample of the cells with nothing unknown
						flags = append(flags, fmt.Sprint(i%3 != 1))
					}
				}
				for _, flag := range flags {
					kind, fields := "plain", c.fields()
					if flag == "true" && !c.staticReplacesForNothing() {
						kind, fields = "static", c.fields(st.ForceNew)
					}
					ours, reference := attach(c.fields(), whileFlagOn), resource(fields)
					if c.sdkLosesTheUnknown() {
						kind, reference = kind+"_attached", customizediff.Attach(reference)
					}
					// Static ForceNew never sees a lost unknown value, so it is no reference for that.
					if !c.sdkLosesTheUnknown() || flag != "true" {
						references[planned.add("ours", ours, c, flag)] = planned.add(kind, reference, c, flag)
					}
					if flag == "true" && strings.Contains(c.config, "unknown") {
						applied.add("ours", ours, c, flag)
					}
				}
			}
			changes := planned.plan(t, engine, false)
			for ours, reference := range references {
				got, want := changes[ours], changes[reference]
				if !slices.Equal(got.Actions, want.Actions) || !cmp.Equal(got.AfterUnknown, want.AfterUnknown) {
					t.Errorf("%s: got %v with unknowns %v, want %v with %v", planned.names[ours], got.Actions, got.AfterUnknown, want.Actions, want.AfterUnknown)
				}
			}
			applied.plan(t, engine, true)
		})
	}
}

// batch is a provider, a config and a state for many cells.
type batch struct {
	provider *schema.Provider
	config   strings.Builder
	stored   []string
	names    map[string]string
}

const source = "example.test/matrix/test"

func newBatch() *batch {
	b := &batch{provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{}}, names: map[string]string{}}
	b.config.WriteString(st.HCL(`terraform {; required_providers {; test = { source = "` + source + `" }; }; }; `))
	b.config.WriteString(st.HCL(`resource "terraform_data" "later" {}; locals { zero = terraform_data.later.id == "" ? 1 : 0 }; `))
	return b
}

var unknownCall = regexp.MustCompile(`unknown\(([^)]*)\)`)

// add returns the address of the new resource.
func (b *batch) add(kind string, r *schema.Resource, c cell, flag string) string {
	ty := fmt.Sprintf("test_%s_%s_%d", kind, strings.ReplaceAll(c.name, " ", "_"), len(c.options))
	b.provider.ResourcesMap[ty] = withIdentity(r)
	name, step := fmt.Sprintf("r%d", len(b.stored)), c.step(flag)
	body := unknownCall.ReplaceAllString(st.HCL(step.Config), "[$1][local.zero]")
	fmt.Fprintf(&b.config, "resource %q %q {\n%s\n}\n", ty, name, body)
	b.stored = append(b.stored, fmt.Sprintf(
		`{"mode":"managed","type":%q,"name":%q,"provider":%q,"instances":[{"attributes":{"id":"old",%s}]}`,
		ty, name, `provider["`+source+`"]`, step.State[1:]))
	b.names[ty+"."+name] = fmt.Sprintf("%s/flag=%s", c, flag)
	return ty + "." + name
}

func (b *batch) plan(t *testing.T, engine plantest.Engine, apply bool) map[string]*tfjson.Change {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	workspace, err := tfcli.Open(string(engine), map[string]tfprotov5.ProviderServer{source: b.provider.GRPCProvider()})
	must(err)
	defer func() { must(workspace.Close()) }()
	must(workspace.SetConfig(b.config.String()))
	must(workspace.SetState([]byte(`{"version":4,"serial":1,"lineage":"matrix","resources":[` + strings.Join(b.stored, ",") + `]}`)))
	_, err = workspace.Plan(t.Context())
	must(err)
	if apply {
		must(workspace.Apply(t.Context()))
		return nil
	}
	plan, err := workspace.Show(t.Context())
	must(err)
	changes := make(map[string]*tfjson.Change)
	for _, rc := range plan.ResourceChanges {
		changes[rc.Address] = rc.Change
	}
	return changes
}

// withIdentity gives r an identity that follows its id, and CRUD that does no more.
func withIdentity(r *schema.Resource) *schema.Resource {
	r.Identity = &schema.ResourceIdentity{SchemaFunc: func() st.Fields {
		return st.Fields{"name": {Type: schema.TypeString, RequiredForImport: true}}
	}}
	identify := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		if d.Id() == "" {
			d.SetId("new")
		}
		identity, err := d.Identity()
		if err != nil {
			return diag.FromErr(err)
		}
		return diag.FromErr(identity.Set("name", d.Id()))
	}
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = identify, identify, identify, schema.NoopContext
	return r
}
