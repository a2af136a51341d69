// Package provider has five resources on terraform-plugin-framework. Each of
// their files shows a schema, its rules, and plain calls to the API. None has
// plan logic, or code to keep what the user wrote: fwequiv.Attach does that.
package provider

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// New returns the provider.
func New(api *cloud.Client) provider.Provider { return exampleProvider{api} }

type exampleProvider struct{ api *cloud.Client }

// settings is the provider's data, which rules get as meta.
type settings struct {
	DefaultLabels types.Map `tfsdk:"default_labels"`
}

func (exampleProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = example.Name
}

func (exampleProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"default_labels": schema.MapAttribute{Optional: true, ElementType: types.StringType},
	}}
}

func (exampleProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var configured settings
	resp.Diagnostics.Append(req.Config.Get(ctx, &configured)...)
	resp.ResourceData = configured
}

func (exampleProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p exampleProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return newCluster(p.api) },
		func() resource.Resource { return newDroplet(p.api) },
		func() resource.Resource { return newInstance(p.api) },
		func() resource.Resource { return newMachine(p.api) },
		func() resource.Resource { return newVM(p.api) },
	}
}

func defaultLabels(meta any) (labels map[string]string, known bool) {
	configured, _ := meta.(settings)
	entries := configured.DefaultLabels.Elements()
	unknown := configured.DefaultLabels.IsUnknown() || slices.ContainsFunc(slices.Collect(maps.Values(entries)), attr.Value.IsUnknown)
	return texts(configured.DefaultLabels), !unknown
}
