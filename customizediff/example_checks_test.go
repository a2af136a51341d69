package customizediff_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func ExampleConflicts() {
	service := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"port": {Type: schema.TypeInt, Optional: true},
		"env":  {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}},
		customizediff.Conflicts("port", `env["PORT"]`),
		customizediff.ReservedPrefixes("SYS_").In("env"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: service, Steps: []plantest.Step{
		{Config: "port = 80\nenv = { PORT = 80 }", Want: plantest.Error(`env["PORT"] cannot be set together with port`)},
		{Config: `env = { SYS_ID = 1 }`, Want: plantest.Error(`keys that start with "SYS_" are reserved`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleExactlyOneOf() {
	router := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"route": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"port":   {Type: schema.TypeInt, Optional: true},
			"socket": {Type: schema.TypeString, Optional: true},
		}}},
	}},
		customizediff.ExactlyOneOf("route.*.port", "route.*.socket"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: router, Steps: []plantest.Step{
		{Config: `route { port = 80 }`, Want: plantest.Create()},
		{Config: "route { port = 80 }\nroute {}", Want: plantest.Error(`One of these must be set: route.1.port, route.1.socket`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleAtLeastOneOf() {
	service := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"port": {Type: schema.TypeInt, Optional: true},
		"env":  {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}},
		customizediff.AtLeastOneOf("port", `env["PORT"]`),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: service, Steps: []plantest.Step{
		{Config: `env = { PORT = 80 }`, Want: plantest.Create()},
		{Config: `env = { HOST = "a" }`, Want: plantest.Error(`One of these must be set`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleInvalidIf() {
	above := func(least, most int) bool { return least > most }
	pool := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"min": {Type: schema.TypeInt, Optional: true, Default: 1},
		"max": {Type: schema.TypeInt, Optional: true},
	}},
		customizediff.InvalidIf(customizediff.Compare("min", "max", above), "it is below min", "max"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: pool, Steps: []plantest.Step{
		{Config: `max = 3`, Want: plantest.Create()},
		{Config: `max = 0`, Want: plantest.Error(`max is not valid: it is below min`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleIsConfigured() {
	disk := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"throttle": {Type: schema.TypeInt, Optional: true},
		"burst":    {Type: schema.TypeInt, Optional: true},
	}},
		customizediff.RequiredIf(customizediff.IsConfigured("throttle"), "throttle is set", "burst"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: disk, Steps: []plantest.Step{
		{Config: ``, Want: plantest.Create()},
		{Config: `throttle = 0`, Want: plantest.Error(`burst must be set`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleMatches() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"type": {Type: schema.TypeString, Required: true},
		"gpus": {Type: schema.TypeInt, Optional: true},
	}},
		customizediff.ForbiddenIf(customizediff.Matches("type", `^micro-`), "a micro server has none", "gpus"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: server, Steps: []plantest.Step{
		{Config: `
			type = "micro-1"
			gpus = 1`, Want: plantest.Error(`a micro server has none`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleRequiredIf() {
	user := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"password": {Type: schema.TypeString, Optional: true},
	}},
		customizediff.RequiredIf(customizediff.Creating, "a new user needs one", "password"),
	)

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: user, Steps: []plantest.Step{
		{Config: ``, Want: plantest.Error(`a new user needs one`)},
		{State: `{"id": "imported"}`, Config: ``, Want: plantest.NoChange()},
	}})
	fmt.Println(err)
	// Output: <nil>
}
