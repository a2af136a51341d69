// Command importer is a provider with one SDK resource and one framework
// resource behind a mux. Only the files named kit*.go import tfschemakit.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func main() {
	server, err := newServer(context.Background())
	if err == nil {
		err = tf5server.Serve("example.com/tfschemakit/importer", server)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func newServer(ctx context.Context) (func() tfprotov5.ProviderServer, error) {
	sdkProvider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"importer_sdk": sdkResource()}}
	mux, err := tf5muxserver.NewMuxServer(ctx, sdkProvider.GRPCProvider, providerserver.NewProtocol5(frameworkProvider{}))
	if err != nil {
		return nil, err
	}
	return mux.ProviderServer, nil
}

type frameworkProvider struct{}

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "importer"
}

func (frameworkProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (frameworkProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return frameworkResource{} }}
}
