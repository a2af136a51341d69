package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/rule"
)

// The attribute and the map key are one field of the API. Another script in the
// attribute replaces the instance; another in the map updates it.
var startupScript = rule.KeyAlias{
	Attribute: "metadata_startup_script",
	Map:       "metadata",
	Key:       "startup-script",
}

func instanceSchema() schema.Schema {
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"id":       idAttribute,
		"name":     schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"metadata": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		// No RequiresReplace: it would also replace when the same text moves to the map.
		"metadata_startup_script": schema.StringAttribute{Optional: true},
	}}
}

type instance struct {
	ID       types.String `tfsdk:"id"`
	Name     types.String `tfsdk:"name"`
	Metadata types.Map    `tfsdk:"metadata"`
	// Script is always null here. Attach moves the text into Metadata and back.
	Script types.String `tfsdk:"metadata_startup_script"`
}

func newInstance(api *cloud.Client) resource.Resource {
	return fwequiv.Attach(crud[instance]{
		name:   "instance",
		schema: instanceSchema,
		create: func(ctx context.Context, c change[instance]) (string, error) {
			return api.CreateInstance(ctx, cloud.Instance{Name: c.plan.Name.ValueString(), Metadata: texts(c.plan.Metadata)})
		},
		read: func(ctx context.Context, id string, m *instance) error {
			found, err := api.Instance(ctx, id)
			m.Name, m.Metadata = types.StringValue(found.Name), stringMap(ctx, found.Metadata)
			return err
		},
		update: func(ctx context.Context, id string, c change[instance]) error {
			return api.SetMetadata(ctx, id, texts(c.plan.Metadata))
		},
		delete: api.DeleteInstance,
	}, startupScript, fwequiv.NullEqualsEmpty())
}
