package customizediff_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func ExampleAttach() {
	volume := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"size":      {Type: schema.TypeInt, Required: true},
		"encrypted": {Type: schema.TypeBool, Optional: true},
	}},
		customizediff.ForceNewOn(customizediff.Decreased, "size"),
		customizediff.Forbid(customizediff.TurnedOff, "copy the data to a new volume", "encrypted"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: volume, Steps: []plantest.Step{
		{Config: `size = 10`, Want: plantest.Create()},
		{Config: `size = 20`, Want: plantest.Update()},
		{Config: "size = 5\nencrypted = true", Want: plantest.Replace()},
		{Config: `size = 5`, Want: plantest.Error(`copy the data`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleBuild() {
	cluster := &schema.Resource{
		Schema: map[string]*schema.Schema{"version": {Type: schema.TypeString, Required: true}},
		CustomizeDiff: customdiff.All(
			customizediff.Build(customizediff.ForceNewOn(customizediff.VersionDecreased, "version")),
		),
	}

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: cluster, Steps: []plantest.Step{
		{Config: `version = "6.9"`, Want: plantest.Create()},
		{Config: `version = "6.10"`, Want: plantest.Update()},
		{Config: `version = "6.2"`, Want: plantest.Replace()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleForceNewIf() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"user_data": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.TrimSpace},
		"immutable": {Type: schema.TypeBool, Optional: true, Default: true},
	}},
		customizediff.ForceNewIf(customizediff.Equals("immutable", true), "user_data"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: server, Steps: []plantest.Step{
		{Config: `user_data = "a"`, Want: plantest.Create()},
		{Config: `user_data = "a\n"`, Want: plantest.NoChange()},
		{Config: `user_data = "b"`, Want: plantest.Replace()},
		{Config: `
			user_data = "c"
			immutable = false`, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

// A small disk in front of a large one is no decrease.
func ExamplePairBy() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"disk": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true},
			"kind": {Type: schema.TypeString, Optional: true, Default: "local"},
			"size": {Type: schema.TypeInt, Required: true},
		}}},
	}},
		customizediff.PairBy("disk", "name", nil),
		customizediff.ForceNewOn(customizediff.Decreased.While(customizediff.Equals("disk.*.kind", "local")), "disk.*.size"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: server, Steps: []plantest.Step{
		{State: `{"disk": [{"name": "data", "kind": "local", "size": 500}]}`, Config: `
			disk {
			  name = "boot"
			  size = 10
			}
			disk {
			  name = "data"
			  size = 500
			}`, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleReinstall() {
	reinstall := customizediff.Reinstall{Enabled: "reinstall", On: []string{"os"}, Recompute: []string{"root_password"}}
	device := customizediff.Attach(&schema.Resource{
		Schema: map[string]*schema.Schema{
			"os":            {Type: schema.TypeString, Required: true},
			"reinstall":     {Type: schema.TypeBool, Optional: true},
			"root_password": {Type: schema.TypeString, Computed: true},
		},
		UpdateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			if reinstall.Needed(d) {
				fmt.Println("reinstalling with", d.Get("os"))
			}
			return nil
		},
	}, reinstall)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: device, Steps: []plantest.Step{
		{State: `{"os": "v1", "reinstall": true, "root_password": "x"}`, Config: `
			os = "v2"
			reinstall = true`, Want: plantest.Update("os", "root_password")},
		{Config: `os = "v3"`, Want: plantest.Replace()},
	}})
	fmt.Println(err)
	// Output:
	// reinstalling with v2
	// <nil>
}

func ExampleKeyAlias() {
	instance := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"script":   {Type: schema.TypeString, Optional: true},
		"metadata": {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}},
		customizediff.KeyAlias{Attribute: "script", Map: "metadata", Key: "startup-script"},
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: instance, Steps: []plantest.Step{
		{Config: `script = "a"`, Want: plantest.Create()},
		{Config: `metadata = { startup-script = "a" }`, Want: plantest.Update()},
		{Config: `script = "b"`, Want: plantest.Replace()},
		{Config: `
			script = "b"
			metadata = { startup-script = "b" }`, Want: plantest.Error(`cannot be set together`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

// Adding or removing the block replaces. An edit inside it does not.
func ExampleForceNewOn() {
	cluster := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"private": {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"peers": {Type: schema.TypeInt, Optional: true},
		}}},
	}},
		customizediff.ForceNewOn(customizediff.CountChanged, "private"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: cluster, Steps: []plantest.Step{
		{Config: `private { peers = 1 }`, Want: plantest.Create()},
		{Config: `private { peers = 2 }`, Want: plantest.Update()},
		{Config: ``, Want: plantest.Replace()},
	}})
	fmt.Println(err)
	// Output: <nil>
}
