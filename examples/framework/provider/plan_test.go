package provider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

const (
	web     = `{name = "web", machine_type = "Small", nodes = 3}`
	batch   = `{name = "batch", machine_type = "large"}`
	ssh     = `{port = 22, source = "10.0.0.1", description = "ssh"}`
	dns     = `{protocol = "udp", port = 53, source = "10.0.0.0/8"}`
	cluster = `name = "prod"
pools = [` + web + `, ` + batch + `]
firewall = [` + dns + `, ` + ssh + `]
labels = {env = "prod"}
admin_password_wo = "one"
admin_password_version = 1
`
	machine = `hostname = "web"
operating_system = "debian_12"
custom_data = "{\"rack\":1}"
reinstall = {enabled = true}
`
	instance = "name = \"web\"\nmetadata_startup_script = \"echo one\"\n"
)

// edited returns config with each old text replaced by the new one that follows it.
func edited(config string, oldnew ...string) string {
	return strings.NewReplacer(oldnew...).Replace(config)
}

// edit is what follows the creation of a resource, and what the API must then have done.
type edit struct {
	reason, config string
	want           plantest.Outcome
	calls          []string
}

func subject(api *cloud.Client, kind string, steps ...plantest.Step) plantest.Case {
	return plantest.Case{Server6: ported(api), Type: kind, ProviderConfig: `default_labels = {team = "ops"}`, Steps: steps}
}

func runEdits(t *testing.T, kind, first string, created []string, edits []edit) {
	for _, e := range edits {
		t.Run(e.reason, func(t *testing.T) {
			t.Parallel()
			api := exampletest.API(t)
			plantest.Run(t, subject(api, kind, plantest.Step{Config: first, Want: plantest.Create()}, plantest.Step{Config: e.config, Want: e.want}))
			exampletest.WantJournal(t, api, slices.Concat(created, e.calls)...)
		})
	}
}

var clusterCreated = []string{"create cluster-1", "create pool batch", "create pool web", "set password"}

func TestCluster(t *testing.T) {
	t.Parallel()
	const updated = "update cluster-1"
	runEdits(t, "example_cluster", cluster, clusterCreated, []edit{
		{"reordered and respelled", edited(cluster, web, batch, batch, edited(web, "Small", "SMALL"), "udp", "UDP", `.1"`, `.1/32"`), plantest.NoChange(), nil},
		{"a default written out", edited(cluster, `"large"`, `"large", nodes = 1`, "port = 22", `port = 22, protocol = "TCP"`), plantest.NoChange(), nil},
		{"a pool added in front", edited(cluster, web, `{name = "gpu", machine_type = "gpu"}, `+web), plantest.Update("pools"), []string{updated, "create pool gpu"}},
		{"the first pool removed", edited(cluster, web+", ", ""), plantest.Update("pools"), []string{updated, "delete pool web"}},
		{"a pool moved and resized", edited(cluster, web, batch, batch, edited(web, "3", "unknown(5)")), plantest.Update("pools"), []string{updated}},
		{"another machine type", edited(cluster, "Small", "large"), plantest.Error("add a pool of the new type"), nil},
		{"two pools with one name", edited(cluster, "batch", "web"), plantest.Error("Duplicate value"), nil},
		{"a rule edited", edited(cluster, "53", "5353"), plantest.Update("firewall"), []string{updated}},
		{"a rule with an unknown source", edited(cluster, `"10.0.0.1"`, `unknown("10.0.0.2")`), plantest.Update("firewall"), []string{updated}},
		{"no rules", edited(cluster, dns+", "+ssh, ""), plantest.Update("firewall"), []string{updated}},
		{"not an address", edited(cluster, "10.0.0.1", "office"), plantest.Error("Invalid value"), nil},
		{"a default label overridden", edited(cluster, "env", "team"), plantest.Update("labels", "all_labels"), []string{updated}},
		{"a new password, not yet to be sent", edited(cluster, `"one"`, `unknown("two")`), plantest.NoChange(), nil},
		{"a new password", edited(cluster, `"one"`, `"two"`, "version = 1", "version = 2"), plantest.Update("admin_password_version"), []string{updated, "set password"}},
		{"a version with no password", edited(cluster, `"one"`, "null"), plantest.Error("admin_password_wo must be set"), nil},
	})
}

func TestClusterLifecycle(t *testing.T) {
	t.Parallel()
	api := exampletest.API(t)
	config := edited(cluster, "admin_password_version = 1", "")
	dropRules := func() {
		found, err := api.Cluster(t.Context(), "cluster-1")
		exampletest.Must(t, err)
		found.Firewall = nil
		exampletest.Must(t, api.UpdateCluster(t.Context(), "cluster-1", found))
	}
	plantest.Run(t, subject(api, "example_cluster",
		plantest.Step{Config: config, Want: plantest.Create()},
		plantest.Step{Import: "cluster-1", Want: plantest.NoChange()},
		plantest.Step{Drift: dropRules, Want: plantest.Update("firewall")},
	))
	found, err := api.Cluster(t.Context(), "cluster-1")
	if exampletest.Must(t, err); found.Labels["team"] != "ops" || found.Labels["env"] != "prod" || len(found.Firewall) != 2 {
		t.Errorf("the API has %+v", found)
	}
}

func TestUnknownDefaultLabels(t *testing.T) {
	t.Parallel()
	c := subject(exampletest.API(t), "example_cluster", plantest.Step{Config: cluster, PlanOnly: true, Check: func(t testing.TB, r plantest.Result) {
		if r.Planned.GetAttr("all_labels").IsKnown() {
			t.Error("all_labels is planned without the defaults")
		}
	}})
	c.ProviderConfig = `default_labels = {team = unknown("ops")}`
	plantest.Run(t, c)
}

func TestMachine(t *testing.T) {
	t.Parallel()
	updated, replaced := []string{"update machine-1"}, []string{"delete machine-1", "create machine-2"}
	runEdits(t, "example_machine", machine, []string{"create machine-1"}, []edit{
		{"OS, flag on", edited(machine, "_12", "_13"), plantest.Update("operating_system"), []string{"reinstall machine-1 debian_13"}},
		{"OS unknown", edited(machine, `"debian_12"`, `unknown("debian_13")`), plantest.Update("operating_system"), []string{"reinstall machine-1 debian_13"}},
		{"OS, flag off", edited(machine, "_12", "_13", "true", "false"), plantest.Replace("operating_system"), replaced},
		{"user data, allowed", machine + "user_data = \"x\"\nallow_changes = [\"user_data\"]", plantest.Update("user_data", "allow_changes"), updated},
		{"reformatted beside a new hostname", edited(machine, ":1", ": 1", "web", "db"), plantest.Update("hostname"), updated},
		{"iPXE", machine + `ipxe_script_url = "u"`, plantest.Update("ipxe_script_url"), updated},
		{"iPXE, asked for", edited(machine, "true", "true, on_ipxe_change = true") + `ipxe_script_url = "u"`, plantest.Update(), []string{"reinstall machine-1 debian_12"}},
	})
}

func TestInstance(t *testing.T) {
	t.Parallel()
	const inMap = "metadata = {startup-script = \"echo one\"}\n"
	runEdits(t, "example_instance", instance, []string{"create instance-1"}, []edit{
		{"another script", edited(instance, "one", "two"), plantest.Replace("metadata_startup_script"), []string{"delete instance-1", "create instance-2"}},
		{"moved to the map", "name = \"web\"\n" + inMap, plantest.Update("metadata", "metadata_startup_script"), []string{"update instance-1"}},
		{"another key beside it", instance + `metadata = {team = "ops"}`, plantest.Update("metadata"), []string{"update instance-1"}},
		{"written twice", instance + inMap, plantest.Error("Conflicting arguments"), nil},
	})
}

func TestUnderBothCLIs(t *testing.T) {
	t.Parallel()
	for _, engine := range plantest.CLIs(t) {
		for kind, configs := range map[string][2]string{
			"example_cluster":  {cluster, edited(cluster, web+", ", "", "udp", "UDP", "22", "unknown(2222)")},
			"example_machine":  {machine, edited(machine, "_12", "_13")},
			"example_instance": {instance, instance + `metadata = {team = "ops"}`},
		} {
			t.Run(string(engine)+"/"+kind, func(t *testing.T) {
				t.Parallel()
				c := subject(exampletest.API(t), kind, plantest.Step{Config: configs[0], Want: plantest.Create()}, plantest.Step{Config: configs[1], Want: plantest.Update()})
				c.Engine = engine
				plantest.Run(t, c)
			})
		}
	}
}
