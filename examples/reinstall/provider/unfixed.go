package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// Unfixed returns the provider with the bug. Do not copy it. Its
// CustomizeDiff asks for a replacement only while the flag is off, but a
// ForceNew left on operating_system replaces the machine regardless.
func Unfixed(api *cloud.Client) *schema.Provider {
	attributes := machineSchema()
	attributes["operating_system"].ForceNew = true

	flagOff := func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
		return !d.Get("reinstall.0.enabled").(bool)
	}
	return example.Provider(api, "example_machine", &schema.Resource{
		CreateContext: createMachine,
		ReadContext:   readMachine,
		UpdateContext: updateMachine,
		DeleteContext: deleteMachine,
		Schema:        attributes,
		CustomizeDiff: customdiff.All(
			customdiff.ForceNewIf("operating_system", flagOff),
			customdiff.ForceNewIf("user_data", flagOff),
			customdiff.ForceNewIf("custom_data", flagOff),
		),
	})
}
