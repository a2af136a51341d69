package exampletest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// Factories is what a terraform-plugin-testing step takes as its providers.
type Factories = map[string]func() (tfprotov5.ProviderServer, error)

// Serve returns the factories of one variant.
func Serve(variant example.Constructor, api *cloud.Client) Factories {
	return Factories{example.Name: func() (tfprotov5.ProviderServer, error) { //nolint:unparam // the signature is not ours
		return schema.NewGRPCProviderServer(variant(api)), nil
	}}
}

// Accept runs an acceptance test under each CLI on PATH, each time with an empty
// API. Steps that name no provider of their own get variant. It needs no TF_ACC,
// since nothing real is created.
//
// terraform-plugin-testing is steered by environment variables, so the test
// cannot be parallel.
func Accept(t *testing.T, variant example.Constructor, steps func(t *testing.T, api *cloud.Client) []resource.TestStep) {
	t.Helper()
	for _, cli := range plantest.CLIs(t) {
		t.Run(string(cli), func(t *testing.T) {
			useCLI(t, cli)
			api := API(t)
			c := resource.TestCase{Steps: steps(t, api)}
			// Providers given by step cost an init each, so only if needed.
			if !slices.ContainsFunc(c.Steps, hasProvider) {
				c.ProtoV5ProviderFactories = Serve(variant, api)
			} else {
				for i, step := range c.Steps {
					if !hasProvider(step) {
						c.Steps[i].ProtoV5ProviderFactories = Serve(variant, api)
					}
				}
			}
			resource.UnitTest(t, c)
		})
	}
}

func hasProvider(step resource.TestStep) bool {
	return step.ProtoV5ProviderFactories != nil || step.ProtoV6ProviderFactories != nil
}

// Plans checks what the plan that a step applies does to the resource at address.
func Plans(address string, action plancheck.ResourceActionType) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(address, action)}}
}

// PlansAfterApply checks what is still planned once a step has been applied and
// refreshed. The step needs ExpectNonEmptyPlan.
func PlansAfterApply(address string, action plancheck.ResourceActionType) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PostApplyPostRefresh: []plancheck.PlanCheck{plancheck.ExpectResourceAction(address, action)}}
}

// Then runs check once a step has been applied.
func Then(check func()) resource.TestCheckFunc {
	return func(*terraform.State) error {
		check()
		return nil
	}
}

// useCLI points terraform-plugin-testing at a CLI, and that CLI away from every
// registry and the user's settings.
func useCLI(t *testing.T, cli plantest.Engine) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "TF_") && !strings.HasPrefix(name, "TF_LOG") && !strings.HasPrefix(name, "TF_ACC_LOG") {
			t.Setenv(name, "") // restores it afterwards
			Must(t, os.Unsetenv(name))
		}
	}
	path, err := exec.LookPath(string(cli))
	Must(t, err)
	dir := t.TempDir()
	settings := filepath.Join(dir, "cli.tfrc")
	emptyMirror := fmt.Sprintf("provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", filepath.ToSlash(dir))
	Must(t, os.WriteFile(settings, []byte(emptyMirror), 0o600))

	t.Setenv("CHECKPOINT_DISABLE", "1")
	t.Setenv("TF_CLI_CONFIG_FILE", settings)
	t.Setenv("TF_ACC_TERRAFORM_PATH", path) // without it the package tries a download
	t.Setenv("TF_ACC_PROVIDER_NAMESPACE", "hashicorp")
	t.Setenv("TF_ACC_PROVIDER_HOST", "example.test") // the two CLIs have different defaults
}
