package provider_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfschemakit/tfschemakit/examples/framework/provider"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
)

func TestAccStateOfTheSDKOpensWithAnEmptyPlan(t *testing.T) {
	for kind, c := range map[string]struct {
		written, respelled, changed string
		change                      plancheck.ResourceActionType
		others                      []string // the ways to configure nothing
	}{
		vm: {
			withKeys(`["<A>\n", "<B>\n"]`), withKeys(`["<A>\n<B>"]`), withKeys(`["<B>\n"]`), plancheck.ResourceActionReplace,
			[]string{bare, withKeys(`null`), withKeys(`[]`)},
		},
		droplet: {
			tagged(`["web", "prod", "eu"]`), tagged(`["eu", "web", "prod"]`), tagged(`["us", "web"]`), plancheck.ResourceActionUpdate,
			[]string{bare, tagged(`[]`)},
		},
	} {
		config := func(first string) (text string) {
			for i, body := range append([]string{first}, c.others...) {
				text += fmt.Sprintf("resource %q \"r%d\" {\n%s\n}\n", kind, i, body)
			}
			return text
		}
		empty := resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectEmptyPlan()}}

		t.Run(kind, func(t *testing.T) {
			exampletest.Accept(t, originals[kind], func(_ *testing.T, api *cloud.Client) []resource.TestStep {
				framework := map[string]func() (tfprotov6.ProviderServer, error){example.Name: providerserver.NewProtocol6WithError(provider.New(api))}
				return []resource.TestStep{
					{Config: config(c.written)},
					{ProtoV6ProviderFactories: framework, Config: config(c.written), ConfigPlanChecks: empty},
					{ProtoV6ProviderFactories: framework, Config: config(c.respelled), ConfigPlanChecks: empty},
					{ProtoV6ProviderFactories: framework, Config: config(c.changed), ConfigPlanChecks: exampletest.Plans(kind+".r0", c.change)},
				}
			})
		})
	}
}
