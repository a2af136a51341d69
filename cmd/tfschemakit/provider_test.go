//go:build unix

package main

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// TestMain makes the test binary the command or a provider, according to the
// name of the link through which it is run.
func TestMain(m *testing.M) {
	var err error
	switch name := filepath.Base(os.Args[0]); name {
	case "tfschemakit":
		main()
	case "old", "new":
		err = tf5server.Serve("test", func() tfprotov5.ProviderServer { return schema.NewGRPCProviderServer(newSDKProvider(name == "new")) })
	case "port":
		err = tf6server.Serve("test", fwtest.Schema(portSchema))
	default:
		m.Run()
	}
	if err != nil {
		panic(err)
	}
}

// portSchema is test_resource on protocol 6. Unlike on SDKv2, note forces a replacement.
var portSchema = fwschema.Schema{Attributes: map[string]fwschema.Attribute{
	"id":   fwschema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
	"name": fwschema.StringAttribute{Required: true},
	"note": fwschema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
}}

// editFunc changes a resource and its attribute note.
type editFunc func(r *schema.Resource, note *schema.Schema)

func newResource(edit editFunc) *schema.Resource {
	r := &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Required: true},
		"note": {Type: schema.TypeString, Optional: true},
	}}
	if edit != nil {
		edit(r, r.Schema["note"])
	}
	return r
}

func addUpgrader(upgrade func(state map[string]any) error) editFunc {
	return func(r *schema.Resource, _ *schema.Schema) {
		r.SchemaVersion = 1
		r.StateUpgraders = []schema.StateUpgrader{{
			Type: r.CoreConfigSchema().ImpliedType(),
			Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
				return state, upgrade(state)
			},
		}}
	}
}

func addPlanHook(hook func(*schema.ResourceDiff)) editFunc {
	return func(r *schema.Resource, _ *schema.Schema) {
		r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			hook(d)
			return nil
		}
	}
}

func setForceNew(_ *schema.Resource, note *schema.Schema) { note.ForceNew = true }

// newSDKProvider has a resource test_KIND for each kind of finding.
func newSDKProvider(isNew bool) *schema.Provider {
	newEdits := map[string]editFunc{
		"test_resource":       nil,
		"test_state_rejected": addUpgrader(func(map[string]any) error { return errors.New("unsupported state") }),
		"test_value_lost": addUpgrader(func(state map[string]any) error {
			maps.DeleteFunc(state, func(name string, _ any) bool { return name == "note" })
			return nil
		}),
		"test_new_replacement": setForceNew,
		"test_suppressed_change": func(_ *schema.Resource, note *schema.Schema) {
			note.DiffSuppressFunc = func(_, prior, _ string, _ *schema.ResourceData) bool { return prior != "" }
		},
		"test_lost_replacement": nil,
		"test_config_rejected":  func(_ *schema.Resource, note *schema.Schema) { note.ConflictsWith = []string{"name"} },
		"test_schema_change":    func(r *schema.Resource, _ *schema.Schema) { delete(r.Schema, "note") },
		"test_new_update":       func(_ *schema.Resource, note *schema.Schema) { note.Default = "b" },
		"fault_panic": addPlanHook(func(d *schema.ResourceDiff) {
			// A panic in every plan would be attributed to the missing client.
			if d.Get("note") != "" {
				panic("test panic")
			}
		}),
		"fault_exit": addPlanHook(func(*schema.ResourceDiff) { os.Exit(3) }),
		"fault_hang": addPlanHook(func(*schema.ResourceDiff) {
			_ = os.WriteFile(os.Getenv("HANG_MARKER"), nil, 0o600) // fails unless the test waits for it
			time.Sleep(time.Hour)
		}),
	}
	oldEdits := map[string]editFunc{
		"test_lost_replacement": setForceNew,
		"test_new_update":       func(_ *schema.Resource, note *schema.Schema) { note.Default = "a" },
	}
	p := &schema.Provider{
		ResourcesMap:  map[string]*schema.Resource{},
		ConfigureFunc: func(*schema.ResourceData) (any, error) { panic("the provider was configured") },
	}
	for typeName, edit := range newEdits {
		if !isNew {
			edit = oldEdits[typeName]
		}
		p.ResourcesMap[typeName] = newResource(edit)
	}
	return p
}
