package customizediff_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// printActions applies each configuration in turn, and prints the planned action.
func printActions(resource *schema.Resource, configs ...string) []plantest.Result {
	c := plantest.Case{Resource: resource}
	for _, config := range configs {
		c.Steps = append(c.Steps, plantest.Step{Config: config})
	}
	results, err := plantest.Play(context.Background(), c)
	for _, result := range results {
		fmt.Println(result.Action)
	}
	if err != nil {
		fmt.Println(err)
	}
	return results
}

func ExampleTrackWriteOnly() {
	database := customizediff.Attach(&schema.Resource{
		Schema: map[string]*schema.Schema{
			"password_wo":     {Type: schema.TypeString, Optional: true, WriteOnly: true},
			"password_digest": {Type: schema.TypeString, Computed: true, Sensitive: true},
		},
		Create: func(d *schema.ResourceData, _ any) error { d.SetId("1"); return nil },
		Update: func(d *schema.ResourceData, _ any) error {
			fmt.Println("send the password:", d.HasChange("password_digest"))
			return nil
		},
		Read: schema.Noop, Delete: schema.Noop,
	}, customizediff.TrackWriteOnly("password_wo", "password_digest"))

	printActions(database, `password_wo = "first"`, `password_wo = "second"`)
	// Output:
	// send the password: true
	// create
	// update
}

func ExampleRenamed() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"size":    {Type: schema.TypeInt, Optional: true},
		"size_gb": {Type: schema.TypeInt, Optional: true},
	}}, customizediff.Renamed{From: "size", To: "size_gb", ReplaceOn: customizediff.Decreased})

	results := printActions(server, `size = 20`, `size_gb = 20`, `size_gb = 10`)
	fmt.Println(results[0].Warnings[0])
	// Output:
	// create
	// update
	// replace
	// Deprecated attribute: size has been renamed. Use size_gb instead.
}

func ExampleWarn() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"tier": {Type: schema.TypeString, Required: true},
	}}, customizediff.Warn(customizediff.InvalidIf(customizediff.Equals("tier", "legacy"), "that tier will be retired", "tier")))

	results := printActions(server, `tier = "legacy"`)
	fmt.Println(results[0].Warnings[0])
	// Output:
	// create
	// Invalid value: tier is not valid: that tier will be retired
}

func ExampleSetFrom() {
	buildSlug := func(inputs []string) (slug string, isSet bool) {
		return strings.ToLower(strings.ReplaceAll(inputs[0], " ", "-")), true
	}
	team := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Required: true},
		"slug": {Type: schema.TypeString, Computed: true},
	}}, customizediff.SetFrom("slug", buildSlug, "name"))

	results := printActions(team, `name = "Site Reliability"`)
	fmt.Println(results[0].Planned.GetAttr("slug").AsString())
	// Output:
	// create
	// site-reliability
}

func ExampleTransition_anyChangeInsideJSON() {
	monitor := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"definition": {Type: schema.TypeString, Required: true, DiffSuppressFunc: diffsuppress.JSON},
	}}, customizediff.ForceNewOn(customizediff.AnyChange.At(equiv.JSONAt("type")), "definition"))

	printActions(monitor,
		`definition = jsonencode({ type = "http", interval = 60 })`,
		`definition = jsonencode({ type = "http", interval = 30 })`,
		`definition = jsonencode({ type = "tcp", interval = 30 })`,
	)
	// Output:
	// create
	// update
	// replace
}

func ExampleAttach_decisions() {
	volume := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"note":    {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.TrimSpace},
		"timeout": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.By(equiv.Duration)},
		"size":    {Type: schema.TypeInt, Required: true},
	}}, customizediff.ForceNewOn(customizediff.Decreased, "size"))

	results, _ := plantest.Play(context.Background(), plantest.Case{Resource: volume, Steps: []plantest.Step{{
		State:  `{"note": "logs", "timeout": "1m", "size": 20}`,
		Config: "note = \"logs\\n\"\ntimeout = \"one minute\"\nsize = 10",
	}}})
	for _, d := range results[0].Decisions {
		fmt.Printf("%s: %s (%s)\n", d.Path, d.Effect, d.Source)
	}
	// Output:
	// note: suppressed (diffsuppress.TrimSpace)
	// size: replaced (ForceNewOn(Decreased))
	// timeout: not suppressed: the value does not parse (diffsuppress.By(equiv.Duration))
}
