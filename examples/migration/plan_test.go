package migration_test

import (
	"fmt"
	"strings"
	"testing"

	ctyjson "github.com/hashicorp/go-cty/cty/json"

	"github.com/tfschemakit/tfschemakit/examples/migration"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// completeConfig sets every argument, so SDKv2 stores no zero value for it.
const completeConfig = `
name      = "orders"
encrypted = true
replicas  = 2
port      = "5432"
zone      = "eu-1"
tags      = ["prod", "eu"]
labels    = { team = "sales" }
network {
  subnet = "private"
  vlan   = 7
  public = false
}
firewall_rule {
  source   = "10.0.0.0/8"
  priority = 1
}
firewall_rule {
  source   = "0.0.0.0/0"
  action   = "deny"
  priority = 2
}
backup {
  bucket         = "archive"
  retention_days = 30
}
maintenance {
  day  = "sunday"
  hour = 4
}
`

// editConfig returns completeConfig with oldText replaced by newText.
func editConfig(oldText, newText string) string {
	return strings.Replace(completeConfig, oldText, newText, 1)
}

// createSDKState applies config to the SDKv2 resource, and returns its state instance as JSON.
func createSDKState(t *testing.T, config string) string {
	t.Helper()
	results, err := plantest.Play(t.Context(), plantest.Case{
		Resource: migration.NewSDKDatabase(),
		Steps:    []plantest.Step{{Config: config}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if results[0].Err != nil {
		t.Fatal(results[0].Err)
	}
	state, err := ctyjson.Marshal(results[0].State, results[0].State.Type())
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf(`{"schema_version": 0, "attributes": %s}`, state)
}

func TestPlanFromSDKState(t *testing.T) {
	t.Parallel()
	const nameOnly = `name = "orders"`
	noChange := plantest.NoChange()
	withoutVLAN := editConfig("vlan   = 7", "")
	withoutHour := editConfig("hour = 4", "")

	for _, test := range []struct {
		name, priorConfig, config string
		sdk, framework            plantest.Outcome
	}{
		{"unchanged", completeConfig, completeConfig, noChange, noChange},
		{"only required arguments", nameOnly, nameOnly, noChange, noChange},
		{"zone emptied", completeConfig, editConfig(`"eu-1"`, `""`), noChange, noChange},
		{"empty zone unchanged", nameOnly + "\nzone = \"\"", nameOnly + "\nzone = \"\"", noChange, noChange},
		{"zone changed", completeConfig, editConfig("eu-1", "eu-2"), plantest.Replace("zone"), plantest.Replace("zone")},
		{"network added", nameOnly, nameOnly + "\nnetwork {\nsubnet = \"private\"\n}", plantest.Replace(), plantest.Replace()},
		{"network removed", nameOnly + "\nnetwork {\nsubnet = \"private\"\n}", nameOnly, plantest.Replace(), plantest.Replace()},
		{"network edited", completeConfig, editConfig("false", "true"), plantest.Update("network.0.public"), plantest.Update("network.0.public")},
		{"maintenance removed", completeConfig, editConfig("maintenance {\n  day  = \"sunday\"\n  hour = 4\n}", ""), noChange, noChange},
		{"omitted maintenance field", withoutHour, withoutHour, noChange, noChange},
		{"maintenance edited", completeConfig, editConfig("sunday", "monday"), plantest.Update("maintenance.0.day"), plantest.Update("maintenance.0.day")},

		// The comparison does not report these differences, because they only turn a zero value into null.
		{"omitted ForceNew field", withoutVLAN, withoutVLAN, noChange, plantest.Update("network.0.vlan")},
		{"explicit false added", nameOnly, nameOnly + "\nencrypted = false", noChange, plantest.Update("encrypted")},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			state := createSDKState(t, test.priorConfig)
			plantest.Run(t, plantest.Case{
				Resource: migration.NewSDKDatabase(),
				Steps:    []plantest.Step{{State: state, Config: test.config, PlanOnly: true, Want: test.sdk}},
			})
			// This step is applied, so it fails unless the next plan is empty.
			plantest.Run(t, plantest.Case{
				Server6: fwtest.Server(migration.NewDatabase),
				Steps:   []plantest.Step{{State: state, Config: test.config, Want: test.framework}},
			})
		})
	}
}
