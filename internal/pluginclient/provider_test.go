//go:build unix

package pluginclient_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// TestMain makes the test binary a provider if it is run through linkProvider.
func TestMain(m *testing.M) {
	var err error
	switch filepath.Base(os.Args[0]) {
	case "protocol5":
		err = tf5server.Serve("test", func() tfprotov5.ProviderServer { return schema.NewGRPCProviderServer(newSDKProvider()) })
	case "protocol6":
		err = tf6server.Serve("test", func() tfprotov6.ProviderServer { return &testServer{} })
	default:
		m.Run()
	}
	if err != nil {
		panic(err)
	}
}

// linkProvider returns the path of a provider binary with the given name.
func linkProvider(t *testing.T, name string) string {
	t.Helper()
	executable, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.Symlink(executable, path); err != nil {
		t.Fatal(err)
	}
	return path
}

func newSDKProvider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_server": {Schema: map[string]*schema.Schema{
		"name":     {Type: schema.TypeString, Required: true, ForceNew: true},
		"password": {Type: schema.TypeString, Optional: true, WriteOnly: true},
	}}}}
}

// testSchema has every field that the client decodes.
var testSchema = &tfprotov6.Schema{Version: 3, Block: &tfprotov6.SchemaBlock{
	Version: 3, Description: "A server.", Deprecated: true,
	Attributes: []*tfprotov6.SchemaAttribute{
		// This exceeds gRPC's default message size limit.
		{Name: "name", Type: tftypes.String, Required: true, Description: strings.Repeat("x", 5<<20)},
		{Name: "tags", Type: tftypes.Map{ElementType: tftypes.Number}, Optional: true, Computed: true, Deprecated: true},
		{Name: "users", Optional: true, NestedType: &tfprotov6.SchemaObject{
			Nesting:    tfprotov6.SchemaObjectNestingModeMap,
			Attributes: []*tfprotov6.SchemaAttribute{{Name: "password", Type: tftypes.String, Optional: true, Sensitive: true, WriteOnly: true}},
		}},
	},
	BlockTypes: []*tfprotov6.SchemaNestedBlock{{
		TypeName: "disk", Nesting: tfprotov6.SchemaNestedBlockNestingModeSet, MinItems: 1, MaxItems: 2, Block: &tfprotov6.SchemaBlock{},
	}},
}}

// testServer echoes requests. In ValidateResourceConfig, the type name selects a behaviour.
type testServer struct {
	tfprotov6.ProviderServer
	initialized, corrupted bool
}

func (s *testServer) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	s.initialized = true
	empty := &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}}
	return &tfprotov6.GetProviderSchemaResponse{
		Provider: empty, ProviderMeta: empty, ResourceSchemas: map[string]*tfprotov6.Schema{"test_server": testSchema},
		ServerCapabilities: &tfprotov6.ServerCapabilities{PlanDestroy: true},
	}, nil
}

func (s *testServer) ValidateResourceConfig(_ context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	if !s.initialized || s.corrupted {
		panic("invalid process state")
	}
	var detail string
	switch req.TypeName {
	case "panic":
		fmt.Println(strings.Repeat("output\n", 1<<15))
		panic("test panic")
	case "exit":
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	case "slow":
		time.Sleep(200 * time.Millisecond)
	case "corrupt":
		s.corrupted = true
	case "environment":
		directory, err := os.Getwd()
		if err != nil {
			return nil, err
		}
		detail = strings.Join(append(os.Environ(), "working_directory="+directory), "\n")
	case "child":
		child := exec.Command("/bin/sleep", "3600")
		if err := child.Start(); err != nil {
			return nil, err
		}
		detail = fmt.Sprint(os.Getpid(), child.Process.Pid)
		if err := os.WriteFile("file", nil, 0o600); err != nil {
			return nil, err
		}
	}
	return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityWarning, Detail: detail}}}, nil
}

func (*testServer) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	path := tftypes.NewAttributePath().WithAttributeName("disk").WithElementKeyInt(0).WithElementKeyString("")
	return &tfprotov6.PlanResourceChangeResponse{
		PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate, PlannedIdentity: req.PriorIdentity,
		RequiresReplace: []*tftypes.AttributePath{path},
		Diagnostics: []*tfprotov6.Diagnostic{{
			Severity: tfprotov6.DiagnosticSeverityError, Summary: req.TypeName, Attribute: path,
			Detail: fmt.Sprint(*req.PriorState, *req.Config, *req.ProviderMeta),
		}},
	}, nil
}

func (*testServer) UpgradeResourceState(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: &tfprotov6.DynamicValue{JSON: fmt.Append(nil, req.TypeName, req.Version, *req.RawState)}}, nil
}
