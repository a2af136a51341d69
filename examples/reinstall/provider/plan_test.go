package provider_test

import (
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/reinstall/provider"
	"github.com/tfschemakit/tfschemakit/plantest"
)

const (
	base = `
hostname         = "web"
operating_system = "debian_12"
user_data        = "echo one"
custom_data      = "{\"rack\":1}"
ipxe_script_url  = "https://boot.example.com/a"
`
	flagOn   = "reinstall { enabled = true }\n"
	flagOff  = "reinstall { enabled = false }\n"
	ipxeToo  = "reinstall {\nenabled = true\non_ipxe_change = true\n}\n"
	ipxeOnly = "reinstall { on_ipxe_change = true }\n"
	allowed  = "allow_changes = [\"user_data\"]\n"
)

// edited returns base with each old text replaced by the new one that follows it.
func edited(oldnew ...string) string { return strings.NewReplacer(oldnew...).Replace(base) }

func TestReplaceReinstallOrUpdate(t *testing.T) {
	t.Parallel()
	var (
		newOS, newUserData = edited("debian_12", "debian_13"), edited("one", "two")
		newCustom, newIPXE = edited(":1", ":2"), edited("com/a", "com/b")

		replaced    = []string{"delete machine-1", "create machine-2"}
		reinstalled = []string{"reinstall machine-1 debian_12"}
		upgraded    = []string{"reinstall machine-1 debian_13"}
		updated     = []string{"update machine-1"}
	)
	for _, tc := range []struct {
		reason, before, after string
		want                  plantest.Outcome
		calls                 []string
	}{
		{"OS, flag on", flagOn, newOS + flagOn, plantest.Update("operating_system"), upgraded},
		{"OS, flag off", flagOff, newOS + flagOff, plantest.Replace("operating_system"), replaced},
		{"OS, no block", "", newOS, plantest.Replace("operating_system"), replaced},
		{"OS, flag turned on with it", "", newOS + flagOn, plantest.Update("operating_system", "reinstall"), upgraded},
		{"OS, block deleted with it", flagOn, newOS, plantest.Replace("operating_system"), replaced},
		{"OS unknown, flag on", flagOn, edited(`"debian_12"`, `unknown("debian_13")`) + flagOn, plantest.Update("operating_system"), upgraded},
		{"user data, flag on", flagOn, newUserData + flagOn, plantest.Update("user_data"), reinstalled},
		{"user data, no block", "", newUserData, plantest.Replace("user_data"), replaced},
		{"user data deleted, flag on", flagOn, edited(`"echo one"`, "null") + flagOn, plantest.Update("user_data"), reinstalled},
		{"user data, allowed", allowed, newUserData + allowed, plantest.Update("user_data"), updated},
		{"user data, allowed with the flag on", allowed + flagOn, newUserData + allowed + flagOn, plantest.Update("user_data"), updated},
		{"custom data, flag on", flagOn, newCustom + flagOn, plantest.Update("custom_data"), reinstalled},
		{"custom data, no block", "", newCustom, plantest.Replace("custom_data"), replaced},
		{"custom data only reformatted", "", edited(":1", ": 1"), plantest.NoChange(), nil},
		{"reformatted beside a new hostname", flagOn, edited(":1", ": 1", "web", "db") + flagOn, plantest.Update("hostname"), updated},
		{"all three reinstall once", flagOn, edited("debian_12", "debian_13", "one", "two", ":1", ":2") + flagOn, plantest.Update(), upgraded},
		{"iPXE, no block", "", newIPXE, plantest.Update("ipxe_script_url"), updated},
		{"iPXE, flag on", flagOn, newIPXE + flagOn, plantest.Update("ipxe_script_url"), updated},
		{"iPXE, asked for", ipxeToo, newIPXE + ipxeToo, plantest.Update("ipxe_script_url"), reinstalled},
		{"iPXE, asked for with the flag off", ipxeOnly, newIPXE + ipxeOnly, plantest.Update("ipxe_script_url"), updated},
		{"only the flag", flagOn, base + flagOff, plantest.Update("reinstall"), updated},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			t.Parallel()
			api := exampletest.API(t)
			plantest.Run(t, plantest.Case{Provider: provider.New(api), Steps: []plantest.Step{
				{Config: base + tc.before, Want: plantest.Create()},
				{Config: tc.after, Want: tc.want},
			}})
			exampletest.WantJournal(t, api, append([]string{"create machine-1"}, tc.calls...)...)
		})
	}
}

func TestUnfixedReplacesDespiteTheFlag(t *testing.T) {
	t.Parallel()
	plantest.Run(t, plantest.Case{Provider: provider.Unfixed(exampletest.API(t)), Steps: []plantest.Step{
		{Config: base + flagOn, Want: plantest.Create()},
		{Config: edited("debian_12", "debian_13") + flagOn, Want: plantest.Replace("operating_system")},
	}})
}

func TestLifecycle(t *testing.T) {
	t.Parallel()
	exampletest.Lifecycle{
		Variant: provider.New,
		Config:  base,
		Edited:  edited("debian_12", "debian_13") + flagOn,
		ID:      "machine-1",
		Delete:  (*cloud.Client).DeleteMachine,
	}.Run(t)
}

func TestAudit(t *testing.T) {
	t.Parallel()
	for _, finding := range plantest.Audit(provider.New(nil)) {
		t.Error(finding)
	}
}
