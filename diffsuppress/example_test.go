package diffsuppress_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func ExampleTrimSpace() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"user_data": {Type: schema.TypeString, Optional: true, ForceNew: true, DiffSuppressFunc: diffsuppress.TrimSpace},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: server, Steps: []plantest.Step{
		{State: `{"user_data": "echo hi"}`, Config: `user_data = "echo hi\n"`, Want: plantest.NoChange()},
		{Config: `user_data = "echo bye\n"`, Want: plantest.Replace()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleJSON() {
	// A unit test may pass nil for the ResourceData.
	fmt.Println(diffsuppress.JSON("doc", `{"a":1,"b":2}`, `{ "b": 2.0, "a": 1 }`, nil))
	fmt.Println(diffsuppress.JSON("doc", `{"id":9007199254740993}`, `{"id":9007199254740992}`, nil))
	// Output:
	// true
	// false
}

func ExampleBy() {
	queue := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"timeout": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.By(equiv.Duration)},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: queue, Steps: []plantest.Step{
		{State: `{"timeout": "120s"}`, Config: `timeout = "2m"`, Want: plantest.NoChange()},
		{Config: `timeout = "2ms"`, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleValid() {
	queue := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"timeout": {Type: schema.TypeString, Optional: true, ValidateDiagFunc: diffsuppress.Valid(equiv.Duration)},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: queue, Steps: []plantest.Step{
		{Config: `timeout = "2m"`, Want: plantest.Create()},
		{Config: `timeout = "soon"`, Want: plantest.Error(`Invalid value`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleMatching() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"disk": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.Matching(equiv.NameOrPath)},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: server, Steps: []plantest.Step{
		{State: `{"disk": "zones/a/disks/data"}`, Config: `disk = "data"`, Want: plantest.NoChange()},
		{Config: `disk = "zones/b/disks/data"`, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleMatchingWith() {
	record := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"zone": {Type: schema.TypeString, Required: true},
		"name": {Type: schema.TypeString, Required: true, DiffSuppressFunc: diffsuppress.MatchingWith("zone", equiv.NameInZone)},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: record, Steps: []plantest.Step{
		{State: `{"zone": "example.com", "name": "www.example.com."}`, Config: `
			zone = "example.com"
			name = "www"`, Want: plantest.NoChange()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleWhen() {
	listener := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"tls": {Type: schema.TypeBool, Optional: true},
		"port": {
			Type: schema.TypeInt, Optional: true,
			DiffSuppressFunc: diffsuppress.When(customizediff.Equals("tls", true), diffsuppress.OmittedIs(443)),
		},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: listener, Steps: []plantest.Step{
		{State: `{"tls": true, "port": 443}`, Config: `tls = true`, Want: plantest.NoChange()},
		{Config: `tls = false`, Want: plantest.Update("tls", "port")},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleOmittedIs() {
	pool := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"max_nodes": {Type: schema.TypeInt, Optional: true, DiffSuppressFunc: diffsuppress.OmittedIs(40)},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: pool, Steps: []plantest.Step{
		{State: `{"max_nodes": 40}`, Config: ``, Want: plantest.NoChange()},
		{Config: `max_nodes = 0`, Want: plantest.Update()},
		{Config: ``, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleOmittedKeeps() {
	pool := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"nodes": {Type: schema.TypeInt, Optional: true, DiffSuppressFunc: diffsuppress.OmittedKeeps},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: pool, Steps: []plantest.Step{
		{Config: `nodes = 3`, Want: plantest.Create()},
		{Config: ``, Want: plantest.NoChange()},
		{Config: `nodes = 0`, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleOmittedBlockIs() {
	backup := &schema.Resource{Schema: map[string]*schema.Schema{
		"days": {Type: schema.TypeInt, Optional: true, DiffSuppressFunc: diffsuppress.OmittedIs(7)},
	}}
	database := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"backup": {
			Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: backup,
			DiffSuppressFunc: diffsuppress.OmittedBlockIs(backup, nil),
		},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: database, Steps: []plantest.Step{
		{State: `{"backup": [{"days": 7}]}`, Config: ``, Want: plantest.NoChange()},
		{Config: `backup {}`, Want: plantest.NoChange()},
		{Config: `backup { days = 30 }`, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleOmittedBlockIsZero() {
	backup := &schema.Resource{Schema: map[string]*schema.Schema{
		"days": {Type: schema.TypeInt, Optional: true},
	}}
	database := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"backup": {
			Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: backup,
			DiffSuppressFunc: diffsuppress.OmittedBlockIsZero(backup),
		},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: database, Steps: []plantest.Step{
		{Config: ``, Want: plantest.Create()},
		{Config: `backup { days = 0 }`, Want: plantest.NoChange()},
		{Config: `backup { days = 1 }`, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleIgnoreOrder() {
	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"tags": {
			Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
			DiffSuppressFunc: diffsuppress.IgnoreOrder,
		},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: server, Steps: []plantest.Step{
		{Config: `tags = ["web", "prod"]`, Want: plantest.Create()},
		{Config: `tags = ["prod", "web"]`, Want: plantest.NoChange()},
		{Config: ``, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleIgnoreBlockOrder() {
	rule := &schema.Resource{Schema: map[string]*schema.Schema{
		"name":   {Type: schema.TypeString, Required: true},
		"source": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.By(equiv.CIDR)},
	}}
	firewall := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"rule": {
			Type: schema.TypeList, Optional: true, Elem: rule,
			DiffSuppressFunc: diffsuppress.IgnoreBlockOrder(rule, diffsuppress.Blocks{
				Key:         "name",
				IgnoreExtra: func(name string) bool { return name == "default-deny" },
			}),
		},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: firewall, Steps: []plantest.Step{
		{State: `{"rule": [{"name": "default-deny"}, {"name": "ssh", "source": "192.0.2.1/32"}]}`, Config: `
			rule {
			  name   = "ssh"
			  source = "192.0.2.1"
			}`, Want: plantest.NoChange()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleIgnoreKeyPrefixes() {
	bucket := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"labels": {
			Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
			DiffSuppressFunc: diffsuppress.Any(diffsuppress.IgnoreKeyPrefixes("sys/"), diffsuppress.FoldCase),
		},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: bucket, Steps: []plantest.Step{
		{State: `{"labels": {"team": "web", "sys/owner": "x"}}`, Config: `labels = { team = "Web" }`, Want: plantest.NoChange()},
		{Config: `labels = {}`, Want: plantest.Update()},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleIgnoreWhile() {
	pool := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"autoscale": {Type: schema.TypeBool, Optional: true},
		"nodes":     {Type: schema.TypeInt, Optional: true, DiffSuppressFunc: diffsuppress.IgnoreWhile("autoscale", true)},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: pool, Steps: []plantest.Step{
		{State: `{"autoscale": true, "nodes": 9}`, Config: "autoscale = true\nnodes = 3", Want: plantest.NoChange()},
		{Config: "autoscale = false\nnodes = 3", Want: plantest.Update("autoscale", "nodes")},
	}})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleIgnoreUnrecorded() {
	user := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"password": {Type: schema.TypeString, Optional: true, ForceNew: true, DiffSuppressFunc: diffsuppress.IgnoreUnrecorded},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: user, Steps: []plantest.Step{
		// The first plan after an import only records the value.
		{State: `{"id": "imported"}`, Config: `password = "example"`, Want: plantest.Update("password")},
		{Config: `password = "another"`, Want: plantest.Replace()},
	}})
	fmt.Println(err)
	// Output: <nil>
}
