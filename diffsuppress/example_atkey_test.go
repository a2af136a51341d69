package diffsuppress_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func ExampleAtKey() {
	hook := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"channel": {
			Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
			DiffSuppressFunc: diffsuppress.Any(
				diffsuppress.AtKey("host", diffsuppress.FoldCase),
				diffsuppress.AtKey("type", diffsuppress.OmittedIs("HTTP")),
			),
		},
	}})

	_, err := plantest.Play(context.Background(), plantest.Case{Resource: hook, Steps: []plantest.Step{
		{
			State:  `{"channel": {"host": "example.com", "path": "/in", "type": "HTTP"}}`,
			Config: `channel = { host = "Example.com", path = "/in" }`,
			Want:   plantest.NoChange(),
		},
		{Config: `channel = { host = "Example.com", path = "/IN" }`, Want: plantest.Update(`channel["path"]`)},
	}})
	fmt.Println(err)
	// Output: <nil>
}
