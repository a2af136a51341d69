package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// The shape is the SDK resource's, so its state opens with no upgrader.
func dropletSchema() schema.Schema {
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   idAttribute,
		"name": schema.StringAttribute{Required: true},
		"tags": schema.ListAttribute{
			ElementType:   types.StringType,
			Optional:      true,
			Computed:      true,
			Default:       noStrings,
			Validators:    []validator.List{fwequiv.Valid(equiv.Exact)}, // no tag is null
			PlanModifiers: []planmodifier.List{fwequiv.IgnoreOrder(fwequiv.By(equiv.Exact))},
		},
	}}
}

type droplet struct {
	ID   types.String `tfsdk:"id"`
	Name types.String `tfsdk:"name"`
	Tags []string     `tfsdk:"tags"`
}

func newDroplet(api *cloud.Client) resource.Resource {
	return fwequiv.Attach(crud[droplet]{
		name:   "droplet",
		schema: dropletSchema,
		create: func(ctx context.Context, c change[droplet]) (string, error) {
			return api.CreateDroplet(ctx, cloud.Droplet{Name: c.plan.Name.ValueString(), Tags: c.plan.Tags})
		},
		read: func(ctx context.Context, id string, m *droplet) error {
			found, err := api.Droplet(ctx, id)
			m.Name, m.Tags = types.StringValue(found.Name), found.Tags
			return err
		},
		update: func(ctx context.Context, id string, c change[droplet]) error { return updateDroplet(ctx, api, id, c) },
		delete: api.DeleteDroplet,
	}, fwequiv.NullEqualsEmpty())
}

func updateDroplet(ctx context.Context, api *cloud.Client, id string, c change[droplet]) error {
	added, removed := setutil.Diff(c.state.Tags, c.plan.Tags, setutil.Key(equiv.Exact))
	for _, tag := range added {
		if err := api.Tag(ctx, id, tag); err != nil {
			return err
		}
	}
	for _, tag := range removed {
		if err := api.Untag(ctx, id, tag); err != nil {
			return err
		}
	}
	if !c.plan.Name.Equal(c.state.Name) {
		return api.RenameDroplet(ctx, id, c.plan.Name.ValueString())
	}
	return nil
}
