package terraform

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// terraformVersion is the release whose behaviour this package is tested against.
const terraformVersion = "1.15.5"

// Provider is a server and the schemas that it returned.
type Provider struct {
	Server         Server
	ProviderSchema *Block

	resources    map[string]*tfprotov6.Schema
	providerMeta *tfprotov6.DynamicValue // what a module without a provider_meta block sends
	plansDestroy bool
}

// Connect reads the schemas of server.
func Connect(ctx context.Context, server Server) (*Provider, error) {
	resp, err := server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err == nil {
		err = JoinErrors(resp.Diagnostics)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the provider's schema: %w", err)
	}
	p := &Provider{
		Server: server, ProviderSchema: ConvertSchema(resp.Provider), resources: resp.ResourceSchemas,
		plansDestroy: resp.ServerCapabilities != nil && resp.ServerCapabilities.PlanDestroy,
	}
	if resp.ProviderMeta != nil {
		schema := ConvertSchema(resp.ProviderMeta)
		p.providerMeta = encodeValue(schema, cty.NullVal(schema.Type))
	}
	return p, nil
}

// Types returns the names of the resource types, sorted.
func (p *Provider) Types() []string {
	return slices.Sorted(maps.Keys(p.resources))
}

// Resource returns one of the types that Types names.
func (p *Provider) Resource(typeName string) *Resource {
	schema := p.resources[typeName]
	return &Resource{Provider: p, Type: typeName, Schema: ConvertSchema(schema), Version: schema.Version}
}

// Configure validates the provider block and configures the provider with it.
func (p *Provider) Configure(ctx context.Context, config cty.Value) error {
	encoded := encodeValue(p.ProviderSchema, config)
	validated, err := p.Server.ValidateProviderConfig(ctx, &tfprotov6.ValidateProviderConfigRequest{Config: encoded})
	if err != nil {
		return err
	}
	if err := JoinErrors(validated.Diagnostics); err != nil {
		return err
	}
	configured, err := p.Server.ConfigureProvider(ctx, &tfprotov6.ConfigureProviderRequest{
		TerraformVersion:   terraformVersion,
		Config:             encoded,
		ClientCapabilities: &tfprotov6.ConfigureProviderClientCapabilities{},
	})
	if err != nil {
		return err
	}
	return JoinErrors(configured.Diagnostics)
}
