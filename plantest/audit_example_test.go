package plantest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

func ExampleAudit() {
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"cloud_disk": {Schema: map[string]*schema.Schema{
			"zone": {
				Type:     schema.TypeString,
				Optional: true,
				// Every text ends in "", so this also hides a deletion.
				DiffSuppressFunc: func(_, oldValue, newValue string, _ *schema.ResourceData) bool {
					return strings.HasSuffix(oldValue, newValue)
				},
			},
		}},
	}}
	for _, finding := range plantest.Audit(provider) {
		fmt.Println(finding)
	}
	// Output:
	// cloud_disk zone: hides a deletion
	//   When the argument is deleted, the plan preserves the prior value.
	//   State:  {"id":"id-1","zone":"alpha"}
	//   Config: no arguments
	//   Fix:    Use diffsuppress.By with a form from equiv, or Matching. If the API picks a value for an absent argument, make it Computed or declare it with diffsuppress.OmittedIs.
}

func ExampleAuditor_Report() {
	// For your own provider, use providerserver.NewProtocol6(yourProvider).
	server := fwtest.Schema(fwschema.Schema{Attributes: map[string]fwschema.Attribute{
		"note": fwschema.StringAttribute{Required: true},
		"zone": fwschema.StringAttribute{
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
	}})
	report, err := plantest.Auditor{Server6: server}.Report(context.Background())
	if err != nil {
		panic(err)
	}
	fmt.Println(report)
	// Output:
	// [destroys] RequiresReplace on a computed value that turns unknown in every update
	// test_resource zone: replaces for an unchanged attribute
	//   When only note changes, this attribute becomes unknown, and that replaces the resource.
	//   State:  {"note":"alpha","zone":"alpha"}
	//   Config: note = "bravo"
	//   Fix:    Put UseStateForUnknown before RequiresReplace, also on each computed attribute inside this one. Or use RequiresReplaceIfConfigured.
	//
	// Probed 1 of 1 resource and 2 of 2 arguments. 1 finding from 1 cause.
}

// The tests below are shown in docs/audit.md.

func newProvider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"cloud_disk":   resourceOf(fields{"zone": text(ifUnset)}),
		"cloud_report": resourceOf(fields{"title": text()}),
	}}
}

func TestProviderAudit(t *testing.T) {
	plantest.Auditor{
		Provider: newProvider(),
		Skip:     []string{"cloud_report"},
		Accepted: []plantest.Accepted{
			{Resource: "cloud_*", Path: "zone", Check: plantest.HidesDeletion},
		},
	}.Run(t)
}

func TestRunAudit(t *testing.T) {
	plantest.RunAudit(t, newProvider(), plantest.Accepted{Resource: "cloud_disk", Path: "zone", Check: plantest.HidesDeletion})
	if got := failureOf(t, func(t testing.TB) { plantest.RunAudit(withoutLogs{t}, newProvider()) }); !strings.Contains(got, "cloud_disk zone") {
		t.Errorf("with no acceptance, got %q", got)
	}
}
