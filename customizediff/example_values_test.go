package customizediff_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func ExampleComputedIf() {
	object := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"body": {Type: schema.TypeString, Required: true, DiffSuppressFunc: diffsuppress.JSON},
		"etag": {Type: schema.TypeString, Computed: true},
	}},
		customizediff.ComputedIf(customizediff.Changed("body"), "etag"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: object, Steps: []plantest.Step{
		{State: `{"body": "[1]", "etag": "e1"}`, Config: `body = "[ 1 ]"`, Want: plantest.NoChange()},
		{Config: `body = "[2]"`, Want: plantest.Update("body", "etag")},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleSetIf() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"keep_running": {Type: schema.TypeBool, Optional: true},
		"status":       {Type: schema.TypeString, Computed: true},
	}},
		customizediff.SetIf(customizediff.Equals("keep_running", true), "status", "running"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: server, Steps: []plantest.Step{
		{State: `{"keep_running": true, "status": "stopped"}`, Config: `keep_running = true`, Want: plantest.Update("status")},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleProviderDefault() {
	// A real provider reads its region from meta.
	region := func(any) (text string, known bool) { return "eu-west", true }
	bucket := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"region": {Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true},
	}},
		customizediff.ProviderDefault("region", region),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: bucket, Steps: []plantest.Step{
		{Config: `region = "eu-west"`, Want: plantest.Create()},
		{Config: ``, Want: plantest.NoChange()},
		{State: `{"region": "us-east"}`, Config: ``, Want: plantest.Replace("region")},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleDefaultLabels() {
	bucket := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"labels":     {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"all_labels": {Type: schema.TypeMap, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}},
		customizediff.DefaultLabels{
			Labels:   "labels",
			All:      "all_labels",
			Defaults: func(any) (map[string]string, bool) { return map[string]string{"env": "prod"}, true },
		},
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: bucket, Steps: []plantest.Step{
		{State: `{"labels": {"team": "a"}, "all_labels": {"team": "a", "env": "dev"}}`, Config: `labels = { team = "a" }`, Want: plantest.Update(`all_labels["env"]`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleMakes() {
	disk := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"size":       {Type: schema.TypeInt, Required: true},
		"resized_at": {Type: schema.TypeString, Computed: true},
	}},
		customizediff.ComputedIf(
			customizediff.Makes(customizediff.Custom(func(before, after int) bool { return after > before }), "size"),
			"resized_at",
		),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: disk, Steps: []plantest.Step{
		{State: `{"size": 10, "resized_at": "noon"}`, Config: `size = 5`, Want: plantest.Update("size")},
		{Config: `size = 20`, Want: plantest.Update("size", "resized_at")},
	}})
	fmt.Println(err)
	// Output: <nil>
}
