package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
)

// frameworkResource is only planned, so it leaves Create, Read, Update and Delete
// to a nil interface.
type frameworkResource struct{ resource.Resource }

func (frameworkResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "importer_framework"
}

func (frameworkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":     schema.StringAttribute{Optional: true},
		"policy": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{fwequiv.By(equiv.JSON)}},
	}
}
