package plantest_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// BenchmarkCase runs one case of four steps, here and on terraform-plugin-testing.
func BenchmarkCase(b *testing.B) {
	provider := func() *schema.Provider {
		r := resourceOf(fields{
			"name": text(required, forceNew, foldCase), "size": integer(),
			"rule": blocks(fields{"port": integer(required), "note": text()}),
		})
		r.CreateContext = func(_ context.Context, d data, _ any) diag.Diagnostics { d.SetId("id"); return nil }
		r.ReadContext, r.UpdateContext, r.DeleteContext = schema.NoopContext, schema.NoopContext, schema.NoopContext
		return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_resource": r}}
	}
	compareSpeed(b, plantest.Case{Provider: provider()}, "WEB", "rule { port = 80 }", resource.TestCase{
		ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
			"test": func() (tfprotov5.ProviderServer, error) { return provider().GRPCProvider(), nil }, //nolint:unparam // the signature is not ours
		},
	})
}

// BenchmarkProtocol6Case does the same for a framework resource with a nested attribute.
func BenchmarkProtocol6Case(b *testing.B) {
	server := fwtest.Schema(fwschema.Schema{Attributes: map[string]fwschema.Attribute{
		"id":   fwschema.StringAttribute{Computed: true},
		"name": fwschema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"size": fwschema.Int64Attribute{Optional: true},
		"rule": fwschema.ListNestedAttribute{Optional: true, NestedObject: fwschema.NestedAttributeObject{Attributes: map[string]fwschema.Attribute{
			"port": fwschema.Int64Attribute{Required: true}, "note": fwschema.StringAttribute{Optional: true},
		}}},
	}})
	compareSpeed(b, plantest.Case{Server6: server}, "web", "rule = [{ port = 80 }]", resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"test": func() (tfprotov6.ProviderServer, error) { return server(), nil }, //nolint:unparam // the signature is not ours
		},
	})
}

// compareSpeed gives both cases the same steps. sameName is equal to "web" for the resource.
func compareSpeed(b *testing.B, c plantest.Case, sameName, rule string, theirs resource.TestCase) {
	b.Helper()
	for _, s := range []struct {
		config string
		want   plantest.Outcome
		action plancheck.ResourceActionType
	}{
		{"name = \"web\"\nsize = 1\n" + rule, plantest.Create(), plancheck.ResourceActionCreate},
		{"name = \"" + sameName + "\"\nsize = 1\n" + rule, plantest.NoChange(), plancheck.ResourceActionNoop},
		{"name = \"web\"\nsize = 2\n" + rule, plantest.Update("size"), plancheck.ResourceActionUpdate},
		{"name = \"db\"\nsize = 2\n" + rule, plantest.Replace("name"), plancheck.ResourceActionReplace},
	} {
		c.Steps = append(c.Steps, plantest.Step{Config: s.config, Want: s.want})
		theirs.Steps = append(theirs.Steps, resource.TestStep{
			Config:           "resource \"test_resource\" \"test\" {\n" + s.config + "\n}",
			ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction("test_resource.test", s.action)}},
		})
	}

	b.Run("ours", func(b *testing.B) {
		c.Engine, c.Steps = plantest.Builtin, append(c.Steps, plantest.Step{Destroy: true})
		for b.Loop() {
			plantest.Run(b, c)
		}
	})
	b.Run("reference", func(b *testing.B) {
		engine := plantest.CLIs(b)[0]
		path, err := exec.LookPath(string(engine))
		if err != nil {
			b.Fatal(err)
		}
		b.Setenv("TF_ACC_TERRAFORM_PATH", path)
		b.Setenv("CHECKPOINT_DISABLE", "1")
		b.Setenv("TF_CLI_CONFIG_FILE", emptyMirror(b))
		b.Setenv("TF_ACC_PROVIDER_NAMESPACE", "bench")
		b.Setenv("TF_ACC_PROVIDER_HOST", "example.test") // the two CLIs have different defaults
		for b.Loop() {
			resource.UnitTest(benchT{b}, theirs)
		}
	})
}

type benchT struct{ *testing.B }

func (benchT) Parallel() {}

func emptyMirror(b *testing.B) string {
	b.Helper()
	settings := filepath.Join(b.TempDir(), "cli.tfrc")
	text := fmt.Sprintf("provider_installation {\n filesystem_mirror { path = %q }\n}\n", filepath.ToSlash(b.TempDir()))
	if err := os.WriteFile(settings, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	return settings
}
