package provider_test

import (
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/startupscript/provider"
)

const address = "example_instance.web"

func instance(body string) string { return "resource \"example_instance\" \"web\" {" + body + "}" }

func TestAccStartupScript(t *testing.T) {
	exampletest.Accept(t, provider.New, func(t *testing.T, api *cloud.Client) []resource.TestStep {
		inPlace := exampletest.Plans(address, plancheck.ResourceActionUpdate)
		return []resource.TestStep{
			{
				ProtoV5ProviderFactories: exampletest.Serve(provider.Unfixed, api),
				Config:                   instance(inMap),
				ExpectNonEmptyPlan:       true,
				ConfigPlanChecks:         exampletest.PlansAfterApply(address, plancheck.ResourceActionReplace),
			},
			{Config: instance(inMap), PlanOnly: true},
			// State with the script in the map is what an import gives.
			{ResourceName: address, ImportState: true, ImportStateVerify: true},
			// The CLI quotes the line that the error points at.
			{Config: instance(inBoth), ExpectError: regexp.MustCompile(`\d+:\s+startup-script = "two"`)},
			{Config: instance(inAttribute), ConfigPlanChecks: inPlace},
			{Config: instance(inMap), ConfigPlanChecks: inPlace},
			{
				PreConfig: func() {
					exampletest.Must(t, api.SetMetadata(t.Context(), "instance-1", map[string]string{"startup-script": "rogue"}))
				},
				Config:           instance(inMap),
				ConfigPlanChecks: inPlace,
				Check: exampletest.Then(func() {
					const update = "update instance-1" // two moves, the drift and its repair
					exampletest.WantJournal(t, api, "create instance-1", update, update, update, update)
				}),
			},
		}
	})
}
