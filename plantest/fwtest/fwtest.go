// Package fwtest serves one terraform-plugin-framework resource to plantest, so
// that a test needs no provider. Put the result of [Server] or [Schema] in the
// Server6 field of a plantest.Case.
//
// It is a separate package so that SDKv2 providers do not link the framework.
package fwtest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Server returns a provider named "test" that has one resource. newResource is
// the function that your provider lists in its Resources method.
func Server(newResource func() resource.Resource, options ...Option) func() tfprotov6.ProviderServer {
	p := host{newResource: newResource}
	for _, option := range options {
		option(&p)
	}
	return func() tfprotov6.ProviderServer {
		server := providerserver.NewProtocol6(p)()
		if p.data != nil {
			// plantest configures no provider for a case that only plans.
			// This cannot fail: the provider has no arguments and no logic.
			_, _ = server.ConfigureProvider(context.Background(), &tfprotov6.ConfigureProviderRequest{})
		}
		return server
	}
}

// Schema returns a provider whose one resource is [Stub] of s. Use it to test
// plan modifiers, defaults and validators with no CRUD code.
func Schema(s schema.Schema) func() tfprotov6.ProviderServer {
	return func() tfprotov6.ProviderServer {
		r := Stub(s)
		return Server(func() resource.Resource { return r })()
	}
}

// Option changes the provider that [Server] returns.
type Option func(*host)

// ProviderData gives data, such as a fake API client, to the resource. Its
// Configure method receives it as req.ProviderData, even if the steps only plan.
func ProviderData(data any) Option {
	return func(p *host) { p.data = data }
}

type host struct {
	newResource func() resource.Resource
	data        any
}

func (host) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "test"
}

func (host) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (p host) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.ResourceData = p.data
}

func (host) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p host) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{p.newResource}
}
