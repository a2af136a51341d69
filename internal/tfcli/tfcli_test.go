package tfcli_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/tfcli"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func provider() map[string]tfprotov5.ProviderServer {
	link := &schema.Resource{
		Schema:   map[string]*schema.Schema{"to": {Type: schema.TypeString, Optional: true, ForceNew: true}},
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			if d.Get("to") == "nowhere" {
				return diag.Diagnostics{{Summary: "No such link", Detail: "Try another."}}
			}
			d.SetId(d.Get("to").(string) + "+")
			return nil
		},
		ReadContext: schema.NoopContext, DeleteContext: schema.NoopContext,
	}
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"chain_link": link}}
	return map[string]tfprotov5.ProviderServer{"chain": schema.NewGRPCProviderServer(p)}
}

const twoLinks = `
resource "chain_link" "a" {}
resource "chain_link" "b" { to = "${chain_link.a.id}b" }
`

func TestWorkspace(t *testing.T) {
	engines := plantest.CLIs(t)
	// Each of these would break a run that saw it.
	broken := filepath.Join(t.TempDir(), "broken.tfrc")
	must(t, os.WriteFile(broken, []byte("}"), 0o600))
	for name, value := range map[string]string{
		"TF_CLI_CONFIG_FILE": broken, "TF_CLI_ARGS_plan": "-nonsense", "TF_WORKSPACE": "other", "TF_DATA_DIR": broken, "TF_ENCRYPTION": "}",
	} {
		t.Setenv(name, value)
	}

	for _, engine := range engines {
		t.Run(string(engine), func(t *testing.T) {
			w, err := tfcli.Open(string(engine), provider())
			must(t, err)
			defer func() { must(t, w.Close()) }()
			ctx := t.Context()
			if state, err := w.State(); state != nil || err != nil {
				t.Errorf("a new workspace has the state %q, %v", state, err)
			}

			must(t, w.SetConfig(twoLinks))
			must(t, w.Import(ctx, "chain_link.a", "a"))
			changes, err := w.Plan(ctx)
			must(t, err)
			plan, err := w.Show(ctx)
			must(t, err)
			text, err := w.ShowText(ctx)
			must(t, err)
			if !changes || len(plan.ResourceChanges) != 2 || !strings.Contains(text, `+ to = "ab"`) {
				t.Errorf("changes is %t, and the plan is\n%s", changes, text)
			}
			must(t, w.Apply(ctx))
			if state, _ := w.State(); !strings.Contains(string(state), `"ab+"`) {
				t.Errorf("the state is %s", state)
			}

			must(t, w.SetConfig(`resource "chain_link" "c" { to = "nowhere" }`))
			_, err = w.Plan(ctx)
			must(t, err)
			var reported *tfcli.Error
			if err := w.Apply(ctx); !errors.As(err, &reported) || err.Error() != "No such link: Try another." {
				t.Errorf("the apply ended with %v", err)
			}
		})
	}
}

func TestOpenWithoutTheCLI(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := tfcli.Open("tofu", provider()); err == nil || len(tfcli.Installed()) > 0 {
		t.Errorf("got %v, and found %v", err, tfcli.Installed())
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
