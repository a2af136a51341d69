package provider_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/examples/upgrade/provider"
	"github.com/tfschemakit/tfschemakit/internal/tfcli"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func newAPI(t *testing.T) *cloud.Client { return cloud.Open(filepath.Join(t.TempDir(), example.File)) }

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func TestEveryVersionOpens(t *testing.T) {
	t.Parallel()
	const config = "hostname = \"db\"\nimage { os = \"debian-13\" }"
	for _, c := range []struct {
		reason  string
		new     example.Constructor
		version int
		state   string
		want    plantest.Outcome
	}{
		{"version 0", provider.New, 0, `{"id": "machine-1", "name": "db", "rack": "", "os": "debian-13", "user_data": null}`, plantest.NoChange()},
		{"version 1", provider.New, 1, `{"id": "machine-1", "hostname": "db", "os": "debian-13"}`, plantest.NoChange()},
		{"version 2", provider.New, 2, `{"id": "machines/machine-1", "hostname": "db", "image": [{"os": "debian-13"}]}`, plantest.NoChange()},
		{"a rack that is no number", provider.New, 0, `{"id": "machine-1", "rack": "B12"}`, plantest.Error("version 0: ToInt at rack")},
		{"with no upgrades the machine is lost", provider.Unfixed, 0, `{"id": "machine-1"}`, plantest.Create()},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			api := newAPI(t)
			must(api.CreateMachine(t.Context(), cloud.Machine{Hostname: "db", OperatingSystem: "debian-13"}))(t)
			plantest.Run(t, plantest.Case{Provider: c.new(api), Steps: []plantest.Step{
				{State: c.state, StateVersion: c.version, Config: config, Want: c.want},
			}})
		})
	}
}

// release is one release of the provider, with its configuration, under a CLI.
type release struct{ *tfcli.Workspace }

func open(t *testing.T, cli plantest.Engine, server tfprotov5.ProviderServer, config string) release {
	w := must(tfcli.Open(string(cli), map[string]tfprotov5.ProviderServer{"example.com/tfschemakit/example": server}))(t)
	t.Cleanup(func() { _ = w.Close() })
	must(0, w.SetConfig(config))(t)
	return release{w}
}

func (r release) apply(t *testing.T) (changes bool, err error) {
	if changes, err = r.Plan(t.Context()); err != nil {
		return false, err
	}
	return changes, r.Apply(t.Context())
}

// upgraded applies version 0 with the given rack, and hands its state to version 2.
func upgraded(t *testing.T, cli plantest.Engine, api *cloud.Client, rack string) (v2 release, state []byte) {
	oldConfig := strings.Replace(string(must(os.ReadFile("../v0/main.tf"))(t)), "var.rack", rack, 1)
	v0 := open(t, cli, provider.V0(api).GRPCProvider(), oldConfig)
	must(v0.apply(t))(t)
	state = must(v0.State())(t)

	v2 = open(t, cli, provider.New(api).GRPCProvider(), string(must(os.ReadFile("../main.tf"))(t)))
	must(0, v2.SetState(state))(t)
	return v2, state
}

func TestAccStateOfVersion0OpensWithAnEmptyPlan(t *testing.T) {
	t.Parallel()
	for _, cli := range plantest.CLIs(t) {
		t.Run(string(cli), func(t *testing.T) {
			t.Parallel()
			api := newAPI(t)
			v2, _ := upgraded(t, cli, api, `"12"`)
			if must(v2.apply(t))(t) {
				t.Error("the plan is not empty")
			}
			if state := must(v2.State())(t); !bytes.Contains(state, []byte(`"machines/machine-1"`)) {
				t.Errorf("the upgraded state was not saved:\n%s", state)
			}
			if journal := must(api.Journal(t.Context()))(t); !slices.Equal(journal, []string{"create machine-1"}) {
				t.Errorf("the API made the changes %q", journal)
			}
		})
	}
}

func TestAccFailedUpgradeLeavesTheStateFileAlone(t *testing.T) {
	t.Parallel()
	for _, cli := range plantest.CLIs(t) {
		t.Run(string(cli), func(t *testing.T) {
			t.Parallel()
			v2, before := upgraded(t, cli, newAPI(t), `"B12"`)
			_, err := v2.apply(t)
			if err == nil || !strings.Contains(err.Error(), "version 0: ToInt at rack") || strings.Contains(err.Error(), "B12") {
				t.Errorf("got the error %v", err)
			}
			if after := must(v2.State())(t); !bytes.Equal(before, after) {
				t.Errorf("the state file became:\n%s", after)
			}
		})
	}
}

func TestAudit(t *testing.T) {
	t.Parallel()
	for _, finding := range plantest.Audit(provider.New(newAPI(t))) {
		t.Error(finding)
	}
}
