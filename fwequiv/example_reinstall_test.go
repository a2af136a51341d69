package fwequiv_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

var reinstallRule = rule.Reinstall{Enabled: "reinstall", On: []string{"image"}}

type server struct{ resource.Resource }

func (s server) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	fmt.Println("reinstall:", fwequiv.ReinstallNeeded(ctx, reinstallRule))
	s.Resource.Update(ctx, req, resp)
}

func ExampleReinstallNeeded() {
	stub := fwtest.Stub(schema.Schema{Attributes: map[string]schema.Attribute{
		"image":     schema.StringAttribute{Required: true},
		"reinstall": schema.BoolAttribute{Optional: true},
	}})
	newResource := func() resource.Resource { return fwequiv.Attach(server{stub}, reinstallRule) }

	_, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{Config: `image = "debian_12"`},
		{Config: "image = \"debian_12\"\nreinstall = true"},
		{Config: "image = \"debian_13\"\nreinstall = true"},
	}})
	if err != nil {
		panic(err)
	}
	// Output:
	// reinstall: false
	// reinstall: true
}
