package provider_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/reinstall/provider"
)

const address = "example_machine.web"

func machine(body string) string { return "resource \"example_machine\" \"web\" {" + body + "}" }

func TestAccReinstall(t *testing.T) {
	exampletest.Accept(t, provider.New, func(t *testing.T, api *cloud.Client) []resource.TestStep {
		return []resource.TestStep{
			{Config: machine(base + flagOn)},
			{
				ProtoV5ProviderFactories: exampletest.Serve(provider.Unfixed, api),
				Config:                   machine(edited("debian_12", "debian_13") + flagOn),
				PlanOnly:                 true,
				ExpectNonEmptyPlan:       true,
				ConfigPlanChecks:         exampletest.PlansAfterApply(address, plancheck.ResourceActionReplace),
			},
			{
				Config:           machine(edited("debian_12", "debian_13", "one", "two") + flagOn),
				ConfigPlanChecks: exampletest.Plans(address, plancheck.ResourceActionUpdate),
				Check:            resource.TestCheckResourceAttr(address, "installs", "2"),
			},
			{
				Config:           machine(edited("debian_12", "debian_13", "one", "two", "com/a", "com/b") + flagOn),
				ConfigPlanChecks: exampletest.Plans(address, plancheck.ResourceActionUpdate),
			},
			{
				Config:           machine(base),
				ConfigPlanChecks: exampletest.Plans(address, plancheck.ResourceActionReplace),
				Check: exampletest.Then(func() {
					exampletest.WantJournal(t, api, "create machine-1", "reinstall machine-1 debian_13",
						"update machine-1", "delete machine-1", "create machine-2")
				}),
			},
		}
	})
}
