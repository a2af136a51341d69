package provider_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/sshkeys/provider"
)

const address = "example_vm.web"

func vm(keys string) string { return "resource \"example_vm\" \"web\" {" + withKeys(keys) + "\n}" }

func TestAccKeys(t *testing.T) {
	exampletest.Accept(t, provider.New, func(t *testing.T, api *cloud.Client) []resource.TestStep {
		return []resource.TestStep{
			{
				ProtoV5ProviderFactories: exampletest.Serve(provider.Unfixed, api),
				Config:                   vm(`["<A>\n", "<B>\n"]`),
				ExpectNonEmptyPlan:       true,
				ConfigPlanChecks:         exampletest.PlansAfterApply(address, plancheck.ResourceActionReplace),
			},
			// A PlanOnly step fails unless the plan is empty.
			{Config: vm(`["<A>\r\n", "<B>\r\n"]`), PlanOnly: true},
			{Config: vm("[<<-EOT\n  <A>\n  <B>\n  EOT\n]"), PlanOnly: true},
			{
				Config:           vm(`["<B>\n"]`),
				ConfigPlanChecks: exampletest.Plans(address, plancheck.ResourceActionReplace),
				Check:            exampletest.Then(func() { exampletest.WantJournal(t, api, "create vm-1", "delete vm-1", "create vm-2") }),
			},
		}
	})
}
