package provider_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/tags/provider"
)

const address = "example_droplet.web"

func droplet(body string) string { return "resource \"example_droplet\" \"web\" {\n" + body + "\n}" }

func TestAccTags(t *testing.T) {
	exampletest.Accept(t, provider.New, func(t *testing.T, api *cloud.Client) []resource.TestStep {
		return []resource.TestStep{
			{
				ProtoV5ProviderFactories: exampletest.Serve(provider.Unfixed, api),
				Config:                   droplet(tagged(threeTags)),
				ExpectNonEmptyPlan:       true,
				ConfigPlanChecks:         exampletest.PlansAfterApply(address, plancheck.ResourceActionUpdate),
			},
			// Each fix opens the old state. A PlanOnly step fails unless the plan is empty.
			{ProtoV5ProviderFactories: exampletest.Serve(provider.AsSet, api), Config: droplet(tagged(threeTags)), PlanOnly: true},
			{Config: droplet(tagged(`["eu", "prod", "web"]`)), PlanOnly: true},
			{
				Config:           droplet(tagged(`["us", "prod", "web"]`)),
				ConfigPlanChecks: exampletest.Plans(address, plancheck.ResourceActionUpdate),
			},
			{
				Config:           droplet(`name = "web"`),
				ConfigPlanChecks: exampletest.Plans(address, plancheck.ResourceActionUpdate),
				Check: exampletest.Then(func() {
					exampletest.WantJournal(t, api, "create droplet-1",
						"tag droplet-1 us", "untag droplet-1 eu",
						"untag droplet-1 us", "untag droplet-1 prod", "untag droplet-1 web")
				}),
			},
		}
	})
}
